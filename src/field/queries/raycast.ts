/** Casts a ray at any field, in the quickest way that its traits allow. */
import { addScaled, dot, type Vector3 } from '../../math/vector.ts';
import type { Program } from '../program/program.ts';
import { hitAt, type Hit } from './hit.ts';
import { isJump, normalOfJump } from './jumps.ts';
import { march, MARCH_BATCH } from './march.ts';
import { pointAlong, type Ray } from './ray.ts';
import { unprovenStretches } from './stretches.ts';
import { resolutionAt, subdivide } from './subdivide.ts';

/** A value that is further below zero than this many steps of float32 can explain has jumped there. */
const JUMP_RESOLUTIONS = 256;

type Entry = Pick<Hit, 'distance' | 'position'>;

function entryAt(ray: Ray, distance: number | undefined): Entry | undefined {
  return distance === undefined ? undefined : { distance, position: pointAlong(ray, distance) };
}

/** Marches only inside a ball that holds all of the solid. */
function marchInBall(
  program: Program,
  ray: Ray,
  center: Vector3,
  radius: number,
  tolerance: number,
): Entry | undefined {
  // Measuring from the ray's nearest point to the centre keeps its precision, however far off the origin is.
  const lead = -dot(addScaled(ray.origin, center, -1), ray.direction);
  const fromNearest = { ...ray, origin: pointAlong(ray, lead) };
  const miss = addScaled(fromNearest.origin, center, -1);
  const halfChord = Math.sqrt(radius * radius - dot(miss, miss));
  const [from, to] = [Math.max(-lead, -halfChord), Math.min(ray.maxDistance - lead, halfChord)];
  const entry = from <= to ? entryAt(fromNearest, march(program, fromNearest, { from, to }, tolerance)) : undefined;
  return entry && { ...entry, distance: lead + entry.distance };
}

/** Marches one batch of steps at a time, wherever bounds leave room for a surface. */
function marchUnproven(program: Program, ray: Ray, tolerance: number): Entry | undefined {
  const longest = MARCH_BATCH * program.root.traits.featureSize;
  // A power of two adds up without rounding, so where a stretch starts does not depend on which were skipped.
  let length = 1;
  while (length < longest) length *= 2;
  while (length > longest) length /= 2;
  for (const stretch of unprovenStretches(program, ray, length, 0)) {
    const entry = entryAt(ray, march(program, ray, stretch, tolerance));
    if (entry) return entry;
  }
  return undefined;
}

/** Where a ray first enters the solid, if it does. */
export function firstEntry(program: Program, ray: Ray): Entry | undefined {
  const { nearDistance, globe } = program.root.traits;
  if (!nearDistance) return entryAt(ray, subdivide(program, ray));
  const { tolerance, outerRadius } = nearDistance;
  return globe && outerRadius
    ? marchInBall(program, ray, globe.center, outerRadius(), tolerance)
    : marchUnproven(program, ray, tolerance);
}

export function raycast(program: Program, ray: Ray): Hit | undefined {
  const entry = firstEntry(program, ray);
  const hit = entry && hitAt(program, entry.distance, entry.position);
  if (!hit || hit.distance === 0 || program.root.traits.nearDistance) return hit;
  const reach = JUMP_RESOLUTIONS * resolutionAt(program, hit.position);
  const normal = isJump(program, hit.position, reach) ? normalOfJump(program, hit.position, reach) : undefined;
  return normal ? { ...hit, normal } : hit;
}
