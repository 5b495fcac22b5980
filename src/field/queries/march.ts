/** Ray marching, for a field that is close to a distance: its values alone say where a surface could lie. */
import { VALUE } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { probeIn } from './probe.ts';
import { boxAlong, stepsAlong, type Ray } from './ray.ts';
import type { Stretch } from './stretches.ts';

/** Steps in one batch, and the parts into which a doubtful step is cut. */
export const MARCH_BATCH = 63;
const PARTS = 7;

/**
 * A crest can rise through the ray between two samples that are both in the air. A step is looked into if a
 * slope this steep could do so, and so are its parts, down to `GRAZING_DEPTH` cuts.
 */
const STEEPEST = 4;
const GRAZING_DEPTH = 3;

/** The least distance between `start` and `end` at which the ray is inside, to within `tolerance`, if there is one. */
export function march(
  program: Program,
  ray: Pick<Ray, 'origin' | 'direction'>,
  { from: start, to: end }: Stretch,
  tolerance: number,
): number | undefined {
  const probe = probeIn(program, boxAlong(ray, start, end));
  const search = (from: number, to: number, steps: number, depth: number): number | undefined => {
    const [stride, { distances, points }] = [(to - from) / steps, stepsAlong(ray, from, to, steps)];
    const [values] = probe(VALUE, points);
    if (values[0] <= 0) return from;
    for (let step = 1; step <= steps; step++) {
      const enters = values[step] <= 0;
      if (enters && stride <= tolerance) return distances[step];
      const mayGraze = depth < GRAZING_DEPTH && values[step - 1] + values[step] < STEEPEST * stride;
      const hit = enters || mayGraze ? search(distances[step - 1], distances[step], PARTS, depth + 1) : undefined;
      if (hit !== undefined) return hit;
    }
    return undefined;
  };

  const batches = Math.max(1, Math.ceil((end - start) / (MARCH_BATCH * program.root.traits.featureSize)));
  const boundary = (batch: number): number => start + ((end - start) * batch) / batches;
  for (let batch = 0; batch < batches; batch++) {
    const hit = search(boundary(batch), boundary(batch + 1), MARCH_BATCH, 0);
    if (hit !== undefined) return hit;
  }
  return undefined;
}
