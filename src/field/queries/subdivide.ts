/**
 * Finds where a ray enters any field, however steep or flat, by cutting it into ever shorter segments and dropping
 * those that are clear (after Mitchell 1990). Multiplying the field by a number changes none of its choices.
 */
import { dot, vectorAt, type Vector3 } from '../../math/vector.ts';
import { notFinite } from '../finite.ts';
import { GRADIENT, QUICK_BOUND } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { slopeAt, startClearance } from './clearance.ts';
import { probeIn } from './probe.ts';
import { boxAlong, stepsAlong, type Ray } from './ray.ts';

const PARTS = 8;
/** The spacing of float32 numbers, as a share of their size. */
const FLOAT32_STEP = 1.2e-7;
/** Gradients are trusted over at most this share of the way so far, since a field of planes has no finest feature. */
const TRUSTED_SHARE = 1 / 64;

/** How closely a ray can find a surface around a point. */
export function resolutionAt(program: Program, point: ArrayLike<number>): number {
  const largest = Math.max(Math.abs(point[0]), Math.abs(point[1]), Math.abs(point[2]));
  return FLOAT32_STEP * Math.max(Math.min(program.root.traits.featureSize, 1), largest);
}

/** The least corner of each segment between some points, and then its greatest. */
function segmentBoxes(points: Float32Array): Float32Array {
  const boxes = new Float32Array(2 * (points.length - 3));
  for (let at = 0; at < points.length - 3; at++) {
    const low = 2 * at - (at % 3);
    boxes[low] = Math.min(points[at], points[at + 3]);
    boxes[low + 3] = Math.max(points[at], points[at + 3]);
  }
  return boxes;
}

/** Whether the field would stay above zero between two samples even if it fell twice as fast as they suggest. */
function looksClear(samples: Float32Array, first: number, direction: Vector3, length: number, turn: number): boolean {
  const fallAt = (index: number): number =>
    Math.abs(dot([samples[4 * index], samples[4 * index + 1], samples[4 * index + 2]], direction)) +
    turn * slopeAt(samples, index);
  const [before, after] = [samples[4 * first + 3], samples[4 * first + 7]];
  return before > 0 && after > 0 && before + after > 2 * length * Math.max(fallAt(first), fallAt(first + 1));
}

/** The least distance at which the ray is inside, as closely as float32 can tell, if there is one. */
export function subdivide(program: Program, ray: Ray): number | undefined {
  const { featureSize, fall } = program.root.traits;
  const scale = Math.min(featureSize, 1);
  const clearance = startClearance();

  const search = (from: number, to: number): number | undefined => {
    const [length, { distances, points }] = [(to - from) / PARTS, stepsAlong(ray, from, to, PARTS)];
    const probe = probeIn(program, boxAlong(ray, from, to));
    const [samples] = probe(GRADIENT, points);
    const valueAt = (index: number): number => {
      const value = samples[4 * index + 3];
      if (Number.isNaN(value)) throw notFinite(value, points.subarray(3 * index, 3 * index + 3));
      return value;
    };
    if (valueAt(0) <= 0) return from;

    // Below a feature, gradients do better.
    const staysAbove = distances.slice(1).map((_, part) => {
      if (!fall || length < featureSize) return false;
      const [before, after] = [samples[4 * part + 3], samples[4 * part + 7]];
      return (
        Math.min(before, after) > 0 && before + after > 2 * fall(vectorAt(points, part), vectorAt(points, part + 1))
      );
    });
    if (!staysAbove.includes(false)) return undefined;

    const [ranges] = probe(QUICK_BOUND, segmentBoxes(points));
    const isTrusted = length <= Math.min(featureSize, TRUSTED_SHARE * (to + scale));
    // Over one feature, the gradient may turn right round.
    const looks = distances
      .slice(1)
      .map((_, part) => isTrusted && looksClear(samples, part, ray.direction, length, length / featureSize));
    const isClear = clearance(ranges, looks, from);
    // The second term stops the cutting where a far origin leaves distances coarser than positions.
    const isFinest = length <= Math.max(resolutionAt(program, points), 1e-14 * to);
    for (let part = 0; part < PARTS; part++) {
      if (isClear[part] || staysAbove[part]) continue;
      if (isFinest && valueAt(part + 1) <= 0) return distances[part + 1];
      const hit = isFinest ? undefined : search(distances[part], distances[part + 1]);
      if (hit !== undefined) return hit;
    }
    return undefined;
  };

  // Near things are found without a look at far ones, which a regional field would have to pack.
  for (let from = 0, to = PARTS * PARTS * scale; ; from = to, to *= PARTS) {
    const hit = search(from, Math.min(to, ray.maxDistance));
    if (hit !== undefined || to >= ray.maxDistance) return hit;
  }
}
