/** Surface nets cut across a sharp crest. This moves their vertices onto the surface, by Newton's method. */
import { clamp } from '../../math/vector.ts';
import { gather } from '../triples.ts';
import { STEPS } from './net.ts';
import type { Vertices } from './shading.ts';

/** In cells. A vertex whose step was longer than this may have crossed a crease, and takes another. */
const SHORT_STEP = 1 / 8;
const MOST_STEPS = 3;

/** Moves a vertex by at most a cell along each axis, and tells whether it went far. Its sample starts at `at`. */
function step({ positions, unit, cellWidth }: Vertices, vertex: number, samples: Float32Array, at: number): boolean {
  const squared = samples[at] * samples[at] + samples[at + 1] * samples[at + 1] + samples[at + 2] * samples[at + 2];
  const share = samples[at + 3] / (squared * cellWidth);
  if (!Number.isFinite(share * squared)) return false;
  const notch = cellWidth / unit / STEPS;
  for (let axis = 0; axis < 3; axis++)
    positions[3 * vertex + axis] -= notch * Math.floor(STEPS * clamp(share * samples[at + axis], -1, 1) + 0.5);
  return share * share * squared > SHORT_STEP * SHORT_STEP;
}

/**
 * `samples` has gx, gy, gz and the value at each vertex, and `sample` gives those at other positions. No vertex depends
 * on another, so chunks that share one move it alike.
 */
export function projectVertices(
  vertices: Vertices,
  samples: Float32Array,
  sample: (positions: Float32Array) => Float32Array,
): void {
  let unsettled: number[] = [];
  for (let vertex = 0; 4 * vertex < samples.length; vertex++)
    if (step(vertices, vertex, samples, 4 * vertex)) unsettled.push(vertex);
  for (let count = 1; count < MOST_STEPS && unsettled.length > 0; count++) {
    const again = sample(gather(vertices.positions, unsettled));
    unsettled = unsettled.filter((vertex, index) => step(vertices, vertex, again, 4 * index));
  }
}
