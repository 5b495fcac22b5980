/**
 * Finds the point of a solid that a moving sphere meets first. A field is not a distance, so its value at the centre
 * cannot say. Instead the swept space is cut into ever smaller cubes, dropping those that are clear or behind the best
 * point so far, and Newton's method carries the middles of the rest onto the surface.
 */
import { number } from '../../input/parameter.ts';
import { addScaled, clamp, cross, dot, length, normalized, vectorAt, type Vector3 } from '../../math/vector.ts';
import { notFinite } from '../finite.ts';
import { LIMITS } from '../node.ts';
import { GRADIENT, QUICK_BOUND } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { areBacked, type Footing } from './backing.ts';
import { slopeAt, startClearance, type Clearance } from './clearance.ts';
import { hitAt, type SweepHit } from './hit.ts';
import { isJump, sampleAt } from './jumps.ts';
import { probeIn, type Probe } from './probe.ts';
import { boxAlong, pointAlong, type Ray } from './ray.ts';
import { unprovenStretches, type Stretch } from './stretches.ts';

export const SWEEP_RADIUS = number({ meaning: "The sphere's radius", min: 1e-6, max: LIMITS.magnitude });

/** How finely a sweep looks. */
export interface SweepSizes {
  /** The gap at which the sphere stops, so that it is free to move on from there. */
  readonly skin: number;
  /** The sides of the first cubes, and the most that the last may have. */
  readonly largest: number;
  readonly least: number;
  /** The nearest cubes go on down to this side. */
  readonly finest: number;
  /** How much of the way is searched at once, and how far around that bounds must show air for it to be skipped. */
  readonly stretch: number;
  readonly girth: number;
}

/** In a field's own units, which for a world are metres. A small sphere keeps a fiftieth of its radius instead. */
export const SKIN = 0.005;
/** How much steeper than at its middle the field may be elsewhere in a cube. */
const STEEPENING = 1.5;
const NEWTON_STEPS = 4;
const HALF_DIAGONAL = Math.sqrt(3) / 2;

/** The value and gradient at its middle can speak for a cube of up to this many of the field's finest features. */
const TRUSTED_FEATURES = 4;
/** Cubes below the sweep's least size are only to find what is thinner still, so just this many of the nearest go on. */
const FINEST_CUBES = 256;

interface Sweep extends Ray, SweepSizes {
  readonly program: Program;
  readonly radius: number;
  /** Of unit length, square to the direction and to each other. */
  readonly across: readonly [Vector3, Vector3];
  /** A point this near the surface is on it. It grows with the spacing of float32 positions. */
  readonly tolerance: number;
  readonly clearance: Clearance;
}

interface Contact {
  distance: number;
  position?: Vector3;
}

/** How far a sphere goes before it holds a point. It may leave one that it only just holds at the start. */
function distanceTo({ origin, direction, skin }: Sweep, radius: number, point: Vector3): number {
  const offset = addScaled(point, origin, -1);
  const [along, squared] = [dot(offset, direction), dot(offset, offset)];
  if (along <= 0) return Math.sqrt(squared) < radius - skin ? 0 : Infinity;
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
        if (mayBeMet(sweep, u, v, w, largest, to + sweep.skin)) cubes.push(u, v, w);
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

/** Improves `best` with the points that are solid. Gives one Newton step, of at most `stride`, from each that may yet. */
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
  const stepFrom = (at: number): Footing => {
    const gradient: Vector3 = [samples[4 * at], samples[4 * at + 1], samples[4 * at + 2]];
    const slope = slopeAt(samples, at);
    const position = addScaled(vectorAt(points, at), gradient, -samples[4 * at + 3] / (slope * slope));
    return { position, normal: normalized(gradient) };
  };
  // A step from the air shows only that the field falls towards zero, and not that it gets there.
  const fromAir: number[] = [];
  for (let at = 0; 3 * at < points.length; at++) {
    const isNear = samples[4 * at + 3] > 0 && samples[4 * at + 3] <= sweep.tolerance * slopeAt(samples, at);
    if (isNear && distanceTo(sweep, sweep.radius, stepFrom(at).position) < best.distance) fromAir.push(at);
  }
  const isBacked = areBacked(sweep.program, fromAir.map(stepFrom), sweep.skin / 5);
  const hollow = new Set(fromAir.filter((_, index) => !isBacked[index]));
  for (let at = 0; 3 * at < points.length; at++) {
    const value = samples[4 * at + 3];
    const slope = slopeAt(samples, at);
    if (Number.isNaN(value)) throw notFinite(value, vectorAt(points, at));
    if (value <= 0) offer(vectorAt(points, at));
    if (Math.abs(value) >= stride * slope || hollow.has(at)) continue;
    const onSurface = stepFrom(at).position;
    if (Math.abs(value) <= sweep.tolerance * slope) offer(onSurface);
    else if (distanceTo(sweep, sweep.radius, onSurface) < best.distance) next.push(...onSurface);
  }
  return Float32Array.from(next);
}

/** The axis-aligned box around each of some cubes that are turned with the sweep. */
function boxesAround({ direction, across: [first, second] }: Sweep, middles: Float32Array, side: number): Float32Array {
  const boxes = new Float32Array(2 * middles.length);
  for (let axis = 0; axis < 3; axis++) {
    const reach = (side / 2) * (Math.abs(direction[axis]) + Math.abs(first[axis]) + Math.abs(second[axis]));
    for (let at = axis; at < middles.length; at += 3) {
      boxes[2 * at - axis] = middles[at] - reach;
      boxes[2 * at - axis + 3] = middles[at] + reach;
    }
  }
  return boxes;
}

interface Cubes {
  readonly side: number;
  readonly middles: Float32Array;
  /** The gradient and the value at each middle. */
  readonly samples: Float32Array;
}

/** For each cube, whether it holds no solid. */
function clearCubes(sweep: Sweep, probe: Probe, { side, middles, samples }: Cubes, distance: number): boolean[] {
  const { featureSize, nearDistance } = sweep.program.root.traits;
  const isTrusted = side <= TRUSTED_FEATURES * featureSize;
  const isByValue = isTrusted && nearDistance !== undefined;
  const leastSlope = isByValue ? 1 : 0;
  const looksClear: boolean[] = [];
  for (let at = 0; 3 * at < middles.length; at++) {
    const slope = Math.max(leastSlope, slopeAt(samples, at));
    looksClear.push(isTrusted && samples[4 * at + 3] > STEEPENING * slope * (side * HALF_DIAGONAL));
  }
  if (isByValue) return looksClear;
  return sweep.clearance(probe(QUICK_BOUND, boxesAround(sweep, middles, side))[0], looksClear, distance);
}

/** The cube that would be met first, and those around it: behind it too, since it may turn out to be clear. */
function nearestCubes({ radius }: Sweep, cubes: readonly number[]): number[] {
  if (cubes.length === 0) return [];
  const middles = Array.from({ length: cubes.length / 3 }, (_, index) => vectorAt(cubes, index));
  const ahead = ([u, v, w]: Vector3): number => u - Math.sqrt(Math.max(0, radius * radius - v * v - w * w));
  const first = middles.reduce((a, b) => (ahead(b) < ahead(a) ? b : a));
  return middles
    .map((middle) => ({ middle, apart: length(addScaled(middle, first, -1)) }))
    .sort((a, b) => a.apart - b.apart)
    .slice(0, FINEST_CUBES)
    .flatMap(({ middle }) => middle);
}

function searchStretch(sweep: Sweep, stretch: Stretch): Contact {
  // This holds the corners of the outermost cubes, and every Newton step from them.
  const probe = probeIn(sweep.program, boxAlong(sweep, stretch.from, stretch.to, sweep.radius + 3 * sweep.largest));
  const sample = (points: Float32Array): Float32Array => probe(GRADIENT, points)[0];
  const best: Contact = { distance: stretch.to + 1e-9 };
  for (let side = sweep.largest, cubes = firstCubes(sweep, stretch); cubes.length > 0; side /= 2) {
    const middles = middlesOf(sweep, cubes);
    const [samples, reach] = [sample(middles), side * HALF_DIAGONAL];
    let points = approach(sweep, middles, samples, reach, best);
    for (let step = 1; step < NEWTON_STEPS && points.length > 0; step++)
      points = approach(sweep, points, sample(points), reach / (1 << step), best);
    if (side <= sweep.finest || best.distance === 0) break;

    const isClear = clearCubes(sweep, probe, { side, middles, samples }, stretch.from);
    const parts: number[] = [];
    for (let at = 0; 3 * at < cubes.length; at++) {
      if (isClear[at]) continue;
      for (let octant = 0; octant < 8; octant++) {
        const u = cubes[3 * at] + (octant & 1 ? side : -side) / 4;
        const v = cubes[3 * at + 1] + (octant & 2 ? side : -side) / 4;
        const w = cubes[3 * at + 2] + (octant & 4 ? side : -side) / 4;
        if (mayBeMet(sweep, u, v, w, side / 2, best.distance)) parts.push(u, v, w);
      }
    }
    cubes = side <= sweep.least ? nearestCubes(sweep, parts) : parts;
  }
  return best;
}

/** The first contact of a sphere, and how far the sphere goes before that. */
function firstContact(program: Program, ray: Ray, radius: number, sizes: SweepSizes): Required<Contact> | undefined {
  const { origin, direction } = ray;
  const sideways = normalized(cross(direction, Math.abs(direction[1]) < 0.7 ? [0, 1, 0] : [1, 0, 0]));
  const sweep: Sweep = {
    ...ray,
    ...sizes,
    program,
    radius,
    across: [sideways, cross(direction, sideways)],
    tolerance: Math.max(sizes.skin / 5, 1e-7 * Math.max(...origin.map(Math.abs))),
    clearance: startClearance(),
  };
  for (const stretch of unprovenStretches(program, ray, sizes.stretch, sizes.girth)) {
    const { distance: touching, position } = searchStretch(sweep, stretch);
    if (position) return { position, distance: Math.min(touching, distanceTo(sweep, radius + sizes.skin, position)) };
  }
  return undefined;
}

export function sweepWithSizes(program: Program, ray: Ray, radius: number, sizes: SweepSizes): SweepHit | undefined {
  const contact = firstContact(program, ray, radius, sizes);
  return (
    contact && { ...hitAt(program, contact.distance, contact.position), center: pointAlong(ray, contact.distance) }
  );
}

/** Its sizes follow the sphere's, so that a sweep is as good at any scale. */
export function sweepSphere(program: Program, ray: Ray, radius: number): SweepHit | undefined {
  const [skin, least] = [Math.min(SKIN, radius / 50), radius / 32];
  // A sphere that rests on the ground gives up its skin, or it could not slide.
  const start = sampleAt(program, ray.origin);
  const slack = start[3] < (radius + skin / 2) * slopeAt(start, 0) ? skin : 0;
  const finest = clamp(program.root.traits.featureSize, least / 1024, least);
  const sizes = { skin: skin + slack, largest: radius, least, finest, stretch: 16 * radius, girth: radius - slack };
  const hit = sweepWithSizes(program, ray, radius - slack, sizes);
  if (!hit || hit.distance === 0 || !isJump(program, hit.position, 2 * least)) return hit;
  return { ...hit, normal: normalized(addScaled(hit.center, hit.position, -1)) };
}
