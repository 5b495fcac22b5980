/**
 * Finds the point of rock that a moving sphere meets first. The field is not a distance, so its value at the centre
 * cannot say. Instead the swept space is cut into ever smaller cubes, dropping those far from rock or behind the best
 * point so far, and Newton's method carries the middles of the rest onto the surface.
 */
import type { Field } from '../field/field.ts';
import { GRADIENT } from '../field/program/kernel-specs.ts';
import type { Ray } from '../field/queries/ray.ts';
import { number } from '../input/parameter.ts';
import { addScaled, clamp, cross, dot, normalized, vectorAt, type Vector3 } from '../math/vector.ts';
import { doubtfulStretches, evaluateIn, hitAt, type CaveHit, type Stretch } from './probe.ts';
import type { StackedCaves } from './stacked.ts';

export interface SphereHit extends CaveHit {
  /** Where the sphere's centre stops. */
  readonly center: Vector3;
}

export const SPHERE_RADIUS = number({ meaning: "The sphere's radius", unit: 'metres', min: 0.01, max: 4 });

/** The gap at which a sphere stops, in metres, so that it is free to move on from there. */
const SKIN = 0.005;
/** How much steeper than at its middle the field may be elsewhere in a cube. */
const STEEPENING = 1.5;
const NEWTON_STEPS = 4;
const HALF_DIAGONAL = Math.sqrt(3) / 2;

interface Sweep extends Ray {
  readonly field: Field;
  readonly radius: number;
  /** Of unit length, square to the direction and to each other. */
  readonly across: readonly [Vector3, Vector3];
  /** The sides of the first cubes, and the most that the last may have. */
  readonly largest: number;
  readonly least: number;
  /** A point this near the surface is on it. It grows with the spacing of float32 positions. */
  readonly tolerance: number;
}

interface Contact {
  distance: number;
  position?: Vector3;
}

/** How far a sphere goes before it holds a point. It may leave one that it only just holds at the start. */
function distanceTo({ origin, direction }: Ray, radius: number, point: Vector3): number {
  const offset = addScaled(point, origin, -1);
  const [along, squared] = [dot(offset, direction), dot(offset, offset)];
  if (along <= 0) return Math.sqrt(squared) < radius - SKIN ? 0 : Infinity;
  const chord = radius * radius - (squared - along * along);
  return chord < 0 ? Infinity : Math.max(0, along - Math.sqrt(chord));
}

/** Whether any of a cube could be met before `limit`. Its middle is `u` along the sweep, and `v` and `w` across. */
function mayBeMet({ radius }: Sweep, u: number, v: number, w: number, side: number, limit: number): boolean {
  const nearV = Math.max(0, Math.abs(v) - side / 2);
  const nearW = Math.max(0, Math.abs(w) - side / 2);
  // NaN for a cube that lies to one side.
  const chord = Math.sqrt(radius * radius - nearV * nearV - nearW * nearW);
  return u + side / 2 >= -chord && u - side / 2 - chord < limit;
}

function firstCubes(sweep: Sweep, { from, to }: Stretch): number[] {
  const { radius, largest } = sweep;
  const edge = ((Math.ceil((2 * radius) / largest) - 1) * largest) / 2;
  const cubes: number[] = [];
  for (let u = (from || -radius) + largest / 2; u - largest / 2 <= to + radius; u += largest) {
    for (let v = -edge; v < radius; v += largest) {
      for (let w = -edge; w < radius; w += largest)
        if (mayBeMet(sweep, u, v, w, largest, to + SKIN)) cubes.push(u, v, w);
    }
  }
  return cubes;
}

function middlesOf({ origin, direction, across: [first, second] }: Sweep, cubes: readonly number[]): Float32Array {
  const points = new Float32Array(cubes.length);
  for (let at = 0; at < cubes.length; at += 3) {
    for (let axis = 0; axis < 3; axis++)
      points[at + axis] =
        origin[axis] + cubes[at] * direction[axis] + cubes[at + 1] * first[axis] + cubes[at + 2] * second[axis];
  }
  return points;
}

function slopeAt(samples: Float32Array, at: number): number {
  const x = samples[4 * at],
    y = samples[4 * at + 1],
    z = samples[4 * at + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** Improves `best` with the points that are rock. Gives one Newton step, of at most `stride`, from each that may yet. */
function approach(
  sweep: Sweep,
  points: Float32Array,
  samples: Float32Array,
  stride: number,
  best: Contact,
): Float32Array {
  const next: number[] = [];
  const offer = (position: Vector3): void => {
    const distance = distanceTo(sweep, sweep.radius, position);
    if (distance < best.distance) Object.assign(best, { distance, position });
  };
  for (let at = 0; 3 * at < points.length; at++) {
    const value = samples[4 * at + 3];
    const slope = slopeAt(samples, at);
    if (value <= 0) offer(vectorAt(points, at));
    if (Math.abs(value) >= stride * slope) continue;
    const gradient: Vector3 = [samples[4 * at], samples[4 * at + 1], samples[4 * at + 2]];
    const onSurface = addScaled(vectorAt(points, at), gradient, -value / (slope * slope));
    if (Math.abs(value) <= sweep.tolerance * slope) offer(onSurface);
    else if (distanceTo(sweep, sweep.radius, onSurface) < best.distance) next.push(...onSurface);
  }
  return Float32Array.from(next);
}

function searchStretch(sweep: Sweep, stretch: Stretch): Contact {
  const sample = (points: Float32Array): Float32Array => evaluateIn(sweep.field, stretch.region, GRADIENT, points)[0];
  const best: Contact = { distance: stretch.to + 1e-9 };
  for (let side = sweep.largest, cubes = firstCubes(sweep, stretch); cubes.length > 0; side /= 2) {
    const middles = middlesOf(sweep, cubes);
    const [samples, reach] = [sample(middles), side * HALF_DIAGONAL];
    let points = approach(sweep, middles, samples, reach, best);
    for (let step = 1; step < NEWTON_STEPS && points.length > 0; step++)
      points = approach(sweep, points, sample(points), reach / (1 << step), best);
    if (side <= sweep.least || best.distance === 0) break;

    const parts: number[] = [];
    for (let at = 0; 3 * at < cubes.length; at++) {
      if (samples[4 * at + 3] > STEEPENING * Math.max(1, slopeAt(samples, at)) * reach) continue;
      for (let octant = 0; octant < 8; octant++) {
        const u = cubes[3 * at] + (octant & 1 ? side : -side) / 4;
        const v = cubes[3 * at + 1] + (octant & 2 ? side : -side) / 4;
        const w = cubes[3 * at + 2] + (octant & 4 ? side : -side) / 4;
        if (mayBeMet(sweep, u, v, w, side / 2, best.distance)) parts.push(u, v, w);
      }
    }
    cubes = parts;
  }
  return best;
}

export function sweepSphere(world: StackedCaves, ray: Ray, radius: number): SphereHit | undefined {
  const { origin, direction } = ray;
  const sideways = normalized(cross(direction, Math.abs(direction[1]) < 0.7 ? [0, 1, 0] : [1, 0, 0]));
  const sweep: Sweep = {
    ...ray,
    field: world.field,
    radius,
    across: [sideways, cross(direction, sideways)],
    largest: clamp(radius, 0.25, 0.5),
    least: clamp(radius / 7, 0.016, 0.07),
    tolerance: Math.max(1e-3, 1e-7 * Math.max(...origin.map(Math.abs))),
  };
  // The girth holds the corners of the outermost cubes, and every Newton step from them.
  for (const stretch of doubtfulStretches(world, ray, radius + 3 * sweep.largest)) {
    const { distance: touching, position } = searchStretch(sweep, stretch);
    if (!position) continue;
    const distance = Math.min(touching, distanceTo(ray, radius + SKIN, position));
    return {
      ...hitAt(world.field, stretch.region, distance, position),
      center: addScaled(origin, direction, distance),
    };
  }
  return undefined;
}
