/** Lets a ray or a sweep start outside the cube that a world fills, by carrying it to where it enters. */
import { vector } from '../../input/parameter.ts';
import { clamp, type Vector3 } from '../../math/vector.ts';
import { exitDistance, pointAlong, readHeading, type Ray } from './ray.ts';

const ORIGIN = vector({ meaning: 'Where the ray starts', min: -Number.MAX_VALUE, max: Number.MAX_VALUE });
/** How far before a first hit a second cast starts, in the field's own units. */
const RUN_UP = 1;

/** The part of a ray that lies within `reach` of the origin along each axis, and how far along the ray that starts. */
function clipped(ray: Ray, reach: number): { inside: Ray; lead: number } | undefined {
  const { origin, direction, maxDistance } = ray;
  const leads = origin.map((part, axis) => {
    if (Math.abs(part) <= reach) return 0;
    return part * direction[axis] < 0 ? (Math.abs(part) - reach) / Math.abs(direction[axis]) : Infinity;
  });
  const lead = Math.max(...leads);
  if (lead === Infinity || lead > maxDistance) return undefined;
  const reached = lead > 0 ? pointAlong(ray, lead) : origin;
  if (reached.some((part, axis) => leads[axis] < lead && part * Math.sign(direction[axis]) > reach)) return undefined;
  // The face is given exactly, since a far origin would round it away.
  const along = (axis: number): number =>
    lead > 0 && leads[axis] === lead ? Math.sign(origin[axis]) * reach : clamp(reached[axis], -reach, reach);
  const start: Vector3 = [along(0), along(1), along(2)];
  const length = Math.min(maxDistance - lead, exitDistance(start, direction, reach)) + 0;
  return { inside: { origin: start, direction, maxDistance: length }, lead };
}

/** A ray from any finite origin, with no end but its own. */
export function readFarRay(start: unknown, heading: unknown, options: unknown): Ray {
  return { origin: ORIGIN.read(start, [], 'origin'), ...readHeading(heading, options) };
}

/** Casts the part of a ray that is within `reach`. The distance is from the ray's own origin. */
export function castWithin<Found extends { readonly distance: number }>(
  ray: Ray,
  reach: number,
  cast: (inside: Ray) => Found | undefined,
): Found | undefined {
  const part = clipped(ray, reach);
  if (!part) return undefined;
  const { inside, lead } = part;
  const first = cast(inside);
  if (!first || lead === 0) return first;
  // A sweep is only as fine as float32 is where it starts, which is coarse at the edge of a world.
  const skipped = Math.max(0, first.distance - RUN_UP);
  const near = { ...inside, origin: pointAlong(inside, skipped), maxDistance: inside.maxDistance - skipped };
  const found = skipped > 0 ? cast(near) : first;
  return found && { ...found, distance: lead + (skipped + found.distance) };
}
