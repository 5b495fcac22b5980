/** The base under a normal map: one vertex for each position, with the normal of the triangles around it. */
import type { Mesh } from '../mesh/body.ts';
import { unitVectors } from '../mesh/normals.ts';
import type { BareMesh } from './meshes.ts';

export type SmoothMesh = Pick<Mesh, 'positions' | 'normals' | 'indices'>;

/** For each vertex, the first that has the same bits of position. */
function firstAlike(positions: Float32Array): Uint32Array {
  const words = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  const firsts = new Uint32Array(positions.length / 3);
  const shift = Math.clz32(firsts.length) - 1;
  const slots = new Int32Array(1 << (32 - shift)).fill(-1);
  for (let vertex = 0; vertex < firsts.length; vertex++) {
    let hash = 0;
    for (let axis = 0; axis < 3; axis++) hash = Math.imul(hash ^ (hash >>> 15) ^ words[3 * vertex + axis], 0x9e3779b1);
    for (let slot = hash >>> shift; ; slot = (slot + 1) % slots.length) {
      if (slots[slot] < 0) slots[slot] = vertex;
      const mine = 3 * vertex;
      const other = 3 * slots[slot];
      if (words[mine] !== words[other] || words[mine + 1] !== words[other + 1] || words[mine + 2] !== words[other + 2])
        continue;
      firsts[vertex] = slots[slot];
      break;
    }
  }
  return firsts;
}

/**
 * The field's own normals swing from one vertex to the next, and a texture that had to undo those swings would
 * show the triangles. Repeated vertices are left in the arrays, unused.
 */
export function smoothed({ positions, indices: given }: BareMesh): SmoothMesh {
  const firsts = firstAlike(positions);
  const indices = given.map((vertex) => firsts[vertex]);
  const sums = new Float64Array(positions.length);
  for (let triangle = 0; triangle < indices.length; triangle += 3) {
    const a = 3 * indices[triangle];
    const b = 3 * indices[triangle + 1];
    const c = 3 * indices[triangle + 2];
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      const area =
        (positions[b + next] - positions[a + next]) * (positions[c + last] - positions[a + last]) -
        (positions[b + last] - positions[a + last]) * (positions[c + next] - positions[a + next]);
      sums[a + axis] += area;
      sums[b + axis] += area;
      sums[c + axis] += area;
    }
  }
  const normals = new Float32Array(positions.length);
  unitVectors(sums, normals);
  return { positions, normals, indices };
}
