/** Where a camera may go in a cave world. It all reads the field, so it holds where no mesh has been built yet. */
import { Vector3 } from 'three';
import type { CaveWorld } from '../../caves/world.ts';
import { clamp } from '../../math/vector.ts';

/** In metres. */
export const BODY_RADIUS = 0.45;
/** Enough to follow a wall into a corner. */
const SLIDES = 4;
/** Kept from the rock, in metres, so that a slide does not meet the same wall at once. */
const GAP = 0.01;

/** Moves `position` by `step`, sliding along any rock. From inside rock, where a URL may put it, it moves freely. */
export function slide(world: CaveWorld, position: Vector3, step: Vector3): void {
  const left = step.clone();
  const isBuried = world.field.sample(position.toArray())[0] <= 0;
  for (let slides = 0; slides < SLIDES && left.length() > 1e-4; slides++) {
    const maxDistance = left.length();
    const hit = isBuried
      ? undefined
      : world.sweepSphere(position.toArray(), left.toArray(), BODY_RADIUS, { maxDistance });
    if (!hit) return void position.add(left);
    position.set(...hit.center);
    const away = new Vector3(...hit.normal);
    const clearance = position
      .clone()
      .sub(new Vector3(...hit.position))
      .dot(away);
    position.addScaledVector(away, clamp(BODY_RADIUS + GAP - clearance, 0, BODY_RADIUS));
    left.multiplyScalar(1 - hit.distance / maxDistance);
    left.addScaledVector(away, Math.max(-left.dot(away), 0));
  }
}
