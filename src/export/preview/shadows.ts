/** Cast shadows from a distant sun, by a shadow map (Williams 1978). */
import type { Vector3 } from '../../math/vector.ts';
import { project, rasterize, viewAround, viewAxes } from './raster.ts';

export interface Shadows {
  /** Each vertex in light space: a column, a row and a nearness. */
  readonly projected: Float32Array;
  /** How much sunlight reaches a point in light space, from 0 to 1. */
  sunlight(column: number, row: number, near: number): number;
}

/** In texels: the bias that lifts a receiver off the surface, and the depth over which a shadow fades in. */
const LIFT = 1.2;
const ONSET = 2;

/** `lit` holds the points on which shadows must be sharp, as x, y, z triples. */
export function castShadows(
  { positions, normals, indices }: Record<'positions' | 'normals', Float32Array> & { indices: Uint32Array },
  lit: Float32Array,
  sun: Vector3,
  pixels: number,
): Shadows {
  const view = viewAround(lit, viewAxes(sun), pixels, 1.02);
  // Render back faces: a closed mesh casts the same shadows with them, and lit ground gets no shadow acne.
  const { nearness } = rasterize(project(positions, view), indices, pixels, 'back');
  const lift = (LIFT * view.width) / pixels;
  const lifted = positions.map((coordinate, at) => coordinate + lift * normals[at]);

  const sunlight = (column: number, row: number, near: number): number => {
    const left = Math.floor(column) - 1;
    const top = Math.floor(row) - 1;
    if (!(left >= 0 && top >= 0 && left + 2 < pixels && top + 2 < pixels)) return 1;
    const u = column - left - 1;
    const v = row - top - 1;
    // Percentage-closer filtering: a box filter two texels wide, which overlaps three.
    let shade = 0;
    for (let j = 0; j < 3; j++) {
      for (let i = 0; i < 3; i++) {
        const behind = nearness[(top + j) * pixels + left + i] - near;
        if (behind <= 0) continue;
        shade +=
          Math.min(1, behind / ONSET) * (i === 1 ? 1 : i === 0 ? 1 - u : u) * (j === 1 ? 1 : j === 0 ? 1 - v : v);
      }
    }
    return 1 - shade / 4;
  };
  return { projected: project(lifted, view), sunlight };
}
