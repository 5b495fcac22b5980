/** Cast shadows from a distant sun, by a shadow map (Williams 1978). */
import type { Vector3 } from '../../math/vector.ts';
import { project, rasterize, viewAround, viewAxes } from './raster.ts';

export interface Shadows {
  /** Each vertex in light space: a column, a row and a nearness. */
  readonly projected: Float32Array;
  /** For each texel, the nearness of what casts a shadow there. */
  readonly nearness: Float32Array;
  /** The map's width and height. */
  readonly pixels: number;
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
  const lifted = new Float32Array(positions.length);
  for (let at = 0; at < lifted.length; at++) lifted[at] = positions[at] + lift * normals[at];
  return { projected: project(lifted, view), nearness, pixels };
}

/** Given a point in light space, writes after it how much sunlight reaches it, from 0 to 1. */
export function findSunlight({ nearness, pixels }: Shadows, point: Float64Array): void {
  const column = point[0];
  const row = point[1];
  const near = point[2];
  point[3] = 1;
  if (!(column >= 1 && row >= 1 && column < pixels - 1 && row < pixels - 1)) return;
  const u = column - (column | 0);
  const v = row - (row | 0);
  // Percentage-closer filtering: a box filter two texels wide, which overlaps three.
  let shade = 0;
  for (let j = 0, at = ((row | 0) - 1) * pixels + (column | 0) - 1; j < 3; j++, at += pixels) {
    if (nearness[at] <= near && nearness[at + 1] <= near && nearness[at + 2] <= near) continue;
    for (let i = 0; i < 3; i++) {
      const behind = nearness[at + i] - near;
      if (behind <= 0) continue;
      shade += Math.min(1, behind / ONSET) * (i === 1 ? 1 : i === 0 ? 1 - u : u) * (j === 1 ? 1 : j === 0 ? 1 - v : v);
    }
  }
  point[3] = 1 - shade / 4;
}
