/** Welds the vertices that a mesh duplicates along its creases. */
import { gather } from '../../mesh/triples.ts';
import type { BareMesh } from './meshes.ts';

/** For each vertex, the index of the first vertex with a bit-identical position. */
export function firstAlike(positions: Float32Array): Uint32Array {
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

/** The same triangles, with one vertex for each position. */
export function welded({ positions, indices }: BareMesh): BareMesh {
  const kept: number[] = [];
  const remap = firstAlike(positions);
  remap.forEach((first, vertex) => {
    remap[vertex] = first === vertex ? kept.push(vertex) - 1 : remap[first];
  });
  return { positions: gather(positions, kept), indices: indices.map((vertex) => remap[vertex]) };
}
