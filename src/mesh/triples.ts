/** Small sums on flat arrays of x, y, z triples, for loops that must not allocate. */
import { scaled, type Box, type Vector3 } from '../math/vector.ts';

// Each takes one type of array, since V8 would otherwise test the type at every element.
export function dotAt(a: Float32Array, first: number, b: Float32Array, second: number): number {
  return a[3 * first] * b[3 * second] + a[3 * first + 1] * b[3 * second + 1] + a[3 * first + 2] * b[3 * second + 2];
}

export function dotWith(vector: Float64Array, triples: Float32Array, at: number): number {
  return vector[0] * triples[3 * at] + vector[1] * triples[3 * at + 1] + vector[2] * triples[3 * at + 2];
}

export function copyAt(from: Float32Array, source: number, to: Float32Array, target: number): void {
  to[3 * target] = from[3 * source];
  to[3 * target + 1] = from[3 * source + 1];
  to[3 * target + 2] = from[3 * source + 2];
}

/** The triples at some places, in that order. */
export function gather(triples: Float32Array, places: ArrayLike<number>): Float32Array {
  const gathered = new Float32Array(3 * places.length);
  for (let at = 0; at < places.length; at++) copyAt(triples, places[at], gathered, at);
  return gathered;
}

export function boxOfPoints(points: Float32Array): Box {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = axis; at < points.length; at += 3) {
      low = Math.min(low, points[at]);
      high = Math.max(high, points[at]);
    }
    [min[axis], max[axis]] = [low, high];
  }
  return { min, max };
}

/** Moves every point, in place. An offset of zero changes no bit. */
export function translatePoints(points: Float32Array, offset: Vector3): Float32Array {
  offset.forEach((step, axis) => {
    for (let at = axis; step !== 0 && at < points.length; at += 3) points[at] += step;
  });
  return points;
}

/** The distance from `center` to the furthest of some points. */
export function furthestFrom(center: Vector3, points: Float32Array): number {
  const offsets = translatePoints(points.slice(), scaled(center, -1));
  let squared = 0;
  for (let index = 0; index < offsets.length / 3; index++)
    squared = Math.max(squared, dotAt(offsets, index, offsets, index));
  return Math.sqrt(squared);
}
