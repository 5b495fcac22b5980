/**
 * Where two cutters touch, the field is zero on the face that they share, with air on both sides. That film has no
 * thickness, but a sample that lands on it counts as solid and would raise a wall.
 */
import type { Work } from '../../field/program/work.ts';
import type { Vector3 } from '../../math/vector.ts';
import type { Sampled } from '../nets/sample-grid.ts';
import type { Gauge } from './gauge.ts';

/** In cells: a value that may be zero but for rounding, and a step off a film that lies in no likely plane. */
const ROUNDING = 1e-4;
const ASIDE = [0.00173, 0.00131, 0.00097];
/** As a share of the air beside it. */
const DEPTH = 0.125;

function nearZero(samples: Float32Array, reach: number): number[] {
  const places: number[] = [];
  for (let at = 0; at < samples.length; at++) if (Math.abs(samples[at]) <= reach) places.push(at);
  return places;
}

/**
 * A face that lies on a plane of samples may have real solid behind it that is thinner than a cell. The cells on its two
 * sides would put their vertices in one spot, so the sample is given some depth.
 */
function deepen(samples: Float32Array, at: number, [nx, ny]: Vector3): void {
  for (const stride of [1, nx, nx * ny]) {
    const air = Math.min(samples[at - stride], samples[at + stride]);
    if (air > 0) samples[at] = Math.min(samples[at], -DEPTH * air);
  }
}

/** Gives each sample that lies on a film the value beside it. Modifies the samples. */
export function* clearFilms(gauge: Gauge, { grid: { axes, size, cellSize }, samples }: Sampled): Work<void> {
  const [suspects, points] = [nearZero(samples, ROUNDING * cellSize), [] as number[]];
  for (const at of suspects) {
    const steps = [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / (size[0] * size[1]))];
    for (const side of [-cellSize, cellSize])
      points.push(...steps.map((step, axis) => axes[axis][step] + side * ASIDE[axis]));
  }
  const beside = yield* gauge.values(Float32Array.from(points));
  suspects.forEach((at, index) => {
    const isInside = samples[at] <= 0;
    if (beside[2 * index] <= 0 !== isInside && beside[2 * index + 1] <= 0 !== isInside) samples[at] = beside[2 * index];
  });
  for (const at of suspects) if (samples[at] <= 0) deepen(samples, at, size);
}
