/** Finds where a ray first enters a field's solid, by sampling along it. */
import { addScaled, type Box, type Vector3 } from '../../math/vector.ts';
import type { Field } from '../field.ts';
import { VALUE } from '../program/kernel-specs.ts';

export interface March {
  readonly origin: Vector3;
  /** Of unit length. */
  readonly direction: Vector3;
  /** No longer than the field's finest feature is wide. */
  readonly step: number;
  /** How near the answer must be, along the ray. */
  readonly tolerance: number;
  /** A box that holds all that is searched, so that an endless field is packed only once. */
  readonly region?: Box;
}

/** Steps in one batch, and the parts into which a doubtful step is cut. */
const BATCH = 63;
const PARTS = 7;

/**
 * A crest can rise through the ray between two samples that are both in the air. A step is looked into if a
 * slope this steep could do so, and so are its parts, down to `GRAZING_DEPTH` cuts.
 */
const STEEPEST = 4;
const GRAZING_DEPTH = 3;

function search(field: Field, ray: March, from: number, to: number, steps: number, depth: number): number | undefined {
  const stride = (to - from) / steps;
  const points = new Float32Array(3 * (steps + 1));
  for (let at = 0; at <= steps; at++) {
    points.set(addScaled(ray.origin, ray.direction, at === steps ? to : from + at * stride), 3 * at);
  }
  const values = new Float32Array(steps + 1);
  field.program.run(VALUE, 0, [points], [values], ray.region);
  if (values[0] <= 0) return from;
  for (let at = 1; at <= steps; at++) {
    const end = at === steps ? to : from + at * stride;
    const enters = values[at] <= 0;
    if (enters && stride <= ray.tolerance) return end;
    const mayGraze = depth < GRAZING_DEPTH && values[at - 1] + values[at] < STEEPEST * stride;
    const hit = enters || mayGraze ? search(field, ray, from + (at - 1) * stride, end, PARTS, depth + 1) : undefined;
    if (hit !== undefined) return hit;
  }
  return undefined;
}

/** The least distance between `from` and `to` at which the ray is inside, if there is one. */
export function march(field: Field, ray: March, from: number, to: number): number | undefined {
  const batches = Math.max(1, Math.ceil((to - from) / (BATCH * ray.step)));
  const boundary = (batch: number): number => from + ((to - from) * batch) / batches;
  for (let batch = 0; batch < batches; batch++) {
    const hit = search(field, ray, boundary(batch), boundary(batch + 1), BATCH, 0);
    if (hit !== undefined) return hit;
  }
  return undefined;
}
