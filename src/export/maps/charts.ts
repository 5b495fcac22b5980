/**
 * Flattens a radial body into six charts, one for each face of a cube. A triangle belongs whole to one chart, so
 * none spans a seam. Each chart is a stereographic projection: it keeps angles, has no pole, and stays finite
 * for a large triangle that hangs far over its face.
 */
import { dot, vectorAt, type Matrix3 } from '../../math/vector.ts';
import type { BareMesh } from '../gltf/meshes.ts';
import { viewAxes } from '../preview/raster.ts';

/** Each chart's right, up and outward axes, in the order +X, −X, +Y, −Y, +Z, −Z. */
export const CHART_AXES: readonly Matrix3[] = [0, 1, 2, 3, 4, 5].map((chart) => {
  const along = (axis: number): number => (axis === chart >> 1 ? 1 - 2 * (chart & 1) : 0);
  return viewAxes([along(0), along(1), along(2)]);
});

export interface Chart {
  /** For each vertex of the mesh: its column and row in the chart's square, and the cosine from its middle. */
  readonly projected: Float32Array;
  /** The chart's own triangles, and then the neighbours' that fill the rest of its square. */
  readonly indices: Uint32Array;
  /** Where in `indices` its own triangles end. */
  readonly ownEnd: number;
}

/** For each triangle, the chart whose face its middle lies in. */
export function assignCharts({ positions, indices }: BareMesh): Uint8Array {
  const owners = new Uint8Array(indices.length / 3);
  for (let at = 0; at < indices.length; at += 3) {
    for (let axis = 0, furthest = 0; axis < 3; axis++) {
      let middle = 0;
      for (let corner = at; corner < at + 3; corner++) middle += positions[3 * indices[corner] + axis];
      if (Math.abs(middle) <= furthest) continue;
      furthest = Math.abs(middle);
      owners[at / 3] = 2 * axis + +(middle < 0);
    }
  }
  return owners;
}

function stereographic(positions: Float32Array, [right, up, outward]: Matrix3): Float32Array {
  const projected = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 3) {
    const point = vectorAt(positions, at / 3);
    const radius = Math.sqrt(dot(point, point));
    const depth = dot(point, outward);
    // The antipode would go to infinity.
    const scale = 1 / Math.max(radius + depth, 1e-6 * radius);
    projected[at] = scale * dot(point, right);
    projected[at + 1] = -scale * dot(point, up);
    projected[at + 2] = depth / radius;
  }
  return projected;
}

function touchesSquare(projected: Float32Array, indices: Uint32Array, triangle: number, size: number): boolean {
  for (let axis = 0; axis < 2; axis++) {
    const a = projected[3 * indices[triangle] + axis];
    const b = projected[3 * indices[triangle + 1] + axis];
    const c = projected[3 * indices[triangle + 2] + axis];
    if (Math.max(a, b, c) < 0 || Math.min(a, b, c) > size) return false;
  }
  return true;
}

/** Fits a chart into a square of `size` texels, with a gutter all round for filtering and mipmaps. */
export function layChart({ positions, indices }: BareMesh, owners: Uint8Array, chart: number, size: number): Chart {
  const projected = stereographic(positions, CHART_AXES[chart]);
  const kept = new Uint32Array(indices.length);
  let end = 0;
  let reach = 0;
  for (let at = 0; at < indices.length; at++) {
    if (owners[(at / 3) | 0] !== chart) continue;
    kept[end++] = indices[at];
    reach = Math.max(reach, Math.abs(projected[3 * indices[at]]), Math.abs(projected[3 * indices[at] + 1]));
  }
  const ownEnd = end;

  const gutter = Math.max(2, size / 64);
  const scale = (size / 2 - gutter) / reach;
  for (let at = 0; at < projected.length; at++) if (at % 3 < 2) projected[at] = size / 2 + scale * projected[at];
  for (let at = 0; at < indices.length; at += 3) {
    if (owners[at / 3] === chart || !touchesSquare(projected, indices, at, size)) continue;
    for (let corner = at; corner < at + 3; corner++) kept[end++] = indices[corner];
  }
  return { projected, indices: kept.slice(0, end), ownEnd };
}
