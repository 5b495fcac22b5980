/** Cast shadows from a distant sun, by a shadow map (Williams 1978). */
import type { Vector3 } from '../../math/vector.ts';
import { copyAt } from '../../mesh/triples.ts';
import type { SmoothMesh } from '../maps/smooth.ts';
import type { Memory } from './memory.ts';
import { project, viewAround, viewAxes, type Raster, type Rasterizing } from './raster.ts';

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

/** The corners of every triangle that shows. Shadows must be sharp on these. */
function visiblePoints(positions: Float32Array, { triangles, indices }: Raster): Float32Array {
  const seen = new Uint8Array(positions.length / 3);
  for (let pixel = 0, last = -1; pixel < triangles.length; pixel++) {
    const triangle = triangles[pixel];
    if (triangle < 0 || triangle === last) continue;
    seen[indices[triangle]] = seen[indices[triangle + 1]] = seen[indices[triangle + 2]] = 1;
    last = triangle;
  }
  const points = new Float32Array(positions.length);
  let end = 0;
  for (let vertex = 0; vertex < seen.length; vertex++) if (seen[vertex]) copyAt(positions, vertex, points, end++);
  return points.subarray(0, 3 * end);
}

function lifted({ positions, normals }: SmoothMesh, lift: number): Float32Array {
  const points = new Float32Array(positions.length);
  for (let at = 0; at < points.length; at++) points[at] = positions[at] + lift * normals[at];
  return points;
}

/**
 * Gives the shadows on what a raster shows, and the pass that fills them in. They take over the raster's `nearness`,
 * which has done its work.
 */
export function planShadows(mesh: SmoothMesh, seen: Raster, sun: Vector3, memory: Memory): [Shadows, Rasterizing] {
  const { indices, pixels, nearness } = seen;
  const view = viewAround(visiblePoints(mesh.positions, seen), viewAxes(sun), pixels, 1.02);
  const raster = { projected: project(mesh.positions, view, memory), indices, pixels, nearness };
  const projected = project(lifted(mesh, (LIFT * view.width) / pixels), view, memory);
  // Render back faces: a closed mesh casts the same shadows with them, and lit ground gets no shadow acne.
  return [
    { projected, nearness, pixels },
    { raster, faces: 'back' },
  ];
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
