/** Moves a sphere through a world. It reads the field, so it holds where no mesh has been built. */
import { addScaled, clamp, dot, length, scaled, type Vector3 } from '../../math/vector.ts';
import type { World } from '../world.ts';

/** Enough to follow a wall into a corner. */
const SLIDES = 4;
/** Kept from the rock, in metres, so that a slide does not meet the same wall at once. */
const GAP = 0.01;

/** Where a sphere ends after `step`, sliding along any rock. From inside rock it moves freely. */
export function slide(world: World, start: Vector3, step: Vector3, radius: number): Vector3 {
  let [position, left] = [start, step];
  const isBuried = world.field.sample(start)[0] <= 0;
  for (let slides = 0; slides < SLIDES && length(left) > 1e-4; slides++) {
    const maxDistance = length(left);
    const hit = isBuried ? undefined : world.sweepSphere(position, left, radius, { maxDistance });
    if (!hit) return addScaled(position, left, 1);
    const clearance = dot(addScaled(hit.center, hit.position, -1), hit.normal);
    position = addScaled(hit.center, hit.normal, clamp(radius + GAP - clearance, 0, radius));
    left = scaled(left, 1 - hit.distance / maxDistance);
    left = addScaled(left, hit.normal, Math.max(-dot(left, hit.normal), 0));
  }
  return position;
}
