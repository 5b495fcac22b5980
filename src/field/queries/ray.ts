import { direction as anyDirection, number, vector } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';
import { addScaled, grown, hull, normalized, type Box, type Vector3 } from '../../math/vector.ts';
import { LIMITS } from '../node.ts';

export interface RaycastOptions {
  /** Nothing further along the ray is hit. */
  readonly maxDistance?: number;
}

export interface Ray {
  readonly origin: Vector3;
  /** Of unit length. */
  readonly direction: Vector3;
  readonly maxDistance: number;
}

const DIRECTION = anyDirection({ meaning: 'Which way it goes' });
const OPTIONS = { maxDistance: number({ meaning: 'How far it goes', default: Infinity, min: 0, max: Infinity }) };

export function readHeading(heading: unknown, options: unknown): Omit<Ray, 'origin'> {
  const direction = normalized(DIRECTION.read(heading, [], 'direction'));
  return { direction, maxDistance: readRecord(OPTIONS, options).maxDistance };
}

/** How far a ray goes before it leaves the cube that lies within `reach` of the origin along each axis. */
export function exitDistance(origin: Vector3, direction: Vector3, reach: number): number {
  return Math.min(
    ...direction.map((part, axis) => (part ? (Math.sign(part) * reach - origin[axis]) / part : Infinity)),
  );
}

/** The ray must start where a field has values, and ends where it leaves that cube. */
export function readRay(start: unknown, heading: unknown, options: unknown): Ray {
  const reach = LIMITS.magnitude;
  const origin = vector({ meaning: 'Where the ray starts', min: -reach, max: reach }).read(start, [], 'origin');
  const { direction, maxDistance } = readHeading(heading, options);
  return { origin, direction, maxDistance: Math.min(maxDistance, exitDistance(origin, direction, reach)) + 0 };
}

export function pointAlong({ origin, direction }: Pick<Ray, 'origin' | 'direction'>, distance: number): Vector3 {
  return addScaled(origin, direction, distance);
}

/** The axis-aligned bounding box (AABB) of a stretch of a ray, and of all that lies within `girth` of it. */
export function boxAlong(ray: Pick<Ray, 'origin' | 'direction'>, from: number, to: number, girth = 0): Box {
  const [start, end] = [pointAlong(ray, from), pointAlong(ray, to)];
  return grown(hull({ min: start, max: start }, { min: end, max: end }), girth);
}

/** The points at some distances along a ray, as triples. */
export function pointsAlong(
  { origin, direction }: Pick<Ray, 'origin' | 'direction'>,
  distances: readonly number[],
): Float32Array {
  const points = new Float32Array(3 * distances.length);
  for (let axis = 0; axis < 3; axis++) {
    for (let at = 0; at < distances.length; at++)
      points[3 * at + axis] = origin[axis] + direction[axis] * distances[at];
  }
  return points;
}

/** The ends of some equal steps along a ray: their distances, and their points as triples. */
export function stepsAlong(
  ray: Pick<Ray, 'origin' | 'direction'>,
  from: number,
  to: number,
  steps: number,
): { distances: number[]; points: Float32Array } {
  const [stride, distances] = [(to - from) / steps, [] as number[]];
  for (let step = 0; step <= steps; step++) distances.push(step === steps ? to : from + step * stride);
  return { distances, points: pointsAlong(ray, distances) };
}
