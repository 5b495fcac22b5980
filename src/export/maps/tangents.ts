/**
 * Tangents by the rule of MikkTSpace (Mikkelsen 2008). Blender ignores a file's tangents and works out its own by
 * that rule, so a normal map is right everywhere only if the two agree.
 */
import { addScaled, angleBetween, dot, normalized, scaled, vectorAt, type Vector3 } from '../../math/vector.ts';
import { unitVectors } from '../../mesh/nets/normals.ts';
import type { Chart } from './charts.ts';
import type { SmoothMesh } from './smooth.ts';

function flattened(vector: Vector3, normal: Vector3): Vector3 {
  return normalized(addScaled(vector, normal, -dot(vector, normal)));
}

/**
 * x, y, z for each vertex that the chart touches: the way in which columns grow, averaged over its triangles by
 * their angles there. A vertex of the chart's own triangles counts those alone, as an importer would.
 */
export function chartTangents({ positions, normals }: SmoothMesh, { projected, indices, ownEnd }: Chart): Float32Array {
  const sums = new Float64Array(positions.length);
  const owned = new Uint8Array(positions.length / 3);
  for (let at = 0; at < indices.length; at++) {
    const a = indices[at];
    if (at < ownEnd) owned[a] = 1;
    else if (owned[a]) continue;
    const b = indices[at % 3 === 2 ? at - 2 : at + 1];
    const c = indices[at % 3 === 0 ? at + 2 : at - 1];
    const corner = vectorAt(positions, a);
    const normal = vectorAt(normals, a);
    const toB = addScaled(vectorAt(positions, b), corner, -1);
    const toC = addScaled(vectorAt(positions, c), corner, -1);
    // Rows count downwards, so a triangle's area in the chart is negative, and this is ∂position/∂column times its size.
    const alongRow = addScaled(
      scaled(toB, projected[3 * a + 1] - projected[3 * c + 1]),
      toC,
      projected[3 * b + 1] - projected[3 * a + 1],
    );
    const tangent = flattened(alongRow, normal);
    const angle = angleBetween(flattened(toB, normal), flattened(toC, normal));
    for (let axis = 0; axis < 3; axis++) sums[3 * a + axis] += angle * tangent[axis];
  }
  const tangents = new Float32Array(positions.length);
  unitVectors(sums, tangents);
  return tangents;
}
