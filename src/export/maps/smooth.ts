/** The base under a normal map: one vertex for each position, with the normal of the triangles around it. */
import type { Mesh } from '../../mesh/body/mesh.ts';
import { unitVectors } from '../../mesh/nets/normals.ts';
import type { BareMesh } from '../gltf/meshes.ts';
import { welded } from '../gltf/weld.ts';

export type SmoothMesh = Pick<Mesh, 'positions' | 'normals' | 'indices'>;

/**
 * The field's own normals swing from one vertex to the next, and a texture that had to undo those swings would
 * show the triangles.
 */
export function smoothed(mesh: BareMesh): SmoothMesh {
  const { positions, indices } = welded(mesh);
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
