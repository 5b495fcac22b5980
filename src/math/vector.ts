/** Single vectors and rotations in float64. Bulk data lives in flat typed arrays instead. */
import type { Vector3 } from '../input/parameter.ts';
import { atan2, cos, sin } from './portable.ts';

export type { Vector3 };

/** Three rows. */
export type Matrix3 = readonly [Vector3, Vector3, Vector3];

/** An axis-aligned box, its faces included. */
export interface Box {
  readonly min: Vector3;
  readonly max: Vector3;
}

export function clamp(x: number, low: number, high: number): number {
  return Math.min(Math.max(x, low), high);
}

export function dot(a: Vector3, b: Vector3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function scaled(a: Vector3, factor: number): Vector3 {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

/** a + b·factor. */
export function addScaled(a: Vector3, b: Vector3, factor: number): Vector3 {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function length(a: Vector3): number {
  return Math.sqrt(dot(a, a));
}

/** The zero vector stays zero. */
export function normalized(a: Vector3): Vector3 {
  const size = length(a) || 1;
  return [a[0] / size, a[1] / size, a[2] / size];
}

/** In radians, from 0 to π. */
export function angleBetween(a: Vector3, b: Vector3): number {
  return atan2(length(cross(a, b)), dot(a, b));
}

/** The least box that holds both. */
export function hull(a: Box, b: Box): Box {
  return {
    min: [Math.min(a.min[0], b.min[0]), Math.min(a.min[1], b.min[1]), Math.min(a.min[2], b.min[2])],
    max: [Math.max(a.max[0], b.max[0]), Math.max(a.max[1], b.max[1]), Math.max(a.max[2], b.max[2])],
  };
}

/** The box that reaches `reach` along each axis to either side of a point. */
export function boxAround(center: Vector3, reach: Vector3): Box {
  return { min: addScaled(center, reach, -1), max: addScaled(center, reach, 1) };
}

/** The box with each face moved out by `margin`. */
export function grown({ min, max }: Box, margin: number): Box {
  return { min: addScaled(min, [1, 1, 1], -margin), max: addScaled(max, [1, 1, 1], margin) };
}

export function overlaps(a: Box, b: Box): boolean {
  return (
    a.min[0] <= b.max[0] &&
    b.min[0] <= a.max[0] &&
    a.min[2] <= b.max[2] &&
    b.min[2] <= a.max[2] &&
    a.min[1] <= b.max[1] &&
    b.min[1] <= a.max[1]
  );
}

/** The vector at `index` in a flat array of xyz triples. */
export function vectorAt(triples: ArrayLike<number>, index: number): Vector3 {
  return [triples[3 * index], triples[3 * index + 1], triples[3 * index + 2]];
}

/** The rotation of a unit quaternion (x, y, z, w). */
export function quaternionRotation([x, y, z, w]: readonly number[]): Matrix3 {
  return [
    [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
    [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
    [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
  ];
}

/** Counter-clockwise by `angle` radians, seen from the tip of `axis`. */
export function axisRotation(axis: Vector3, angle: number): Matrix3 {
  return quaternionRotation([...scaled(normalized(axis), sin(angle / 2)), cos(angle / 2)]);
}

/** Its dot product with an offset from a segment's start is the share of the way along `axis`. */
export function perLengthOf(axis: Vector3): Vector3 {
  return scaled(axis, 1 / Math.max(dot(axis, axis), 1e-12));
}
