/** Where a camera may go in a cave world. It all reads the field, so it holds where no mesh has been built yet. */
import { MathUtils, Vector3 } from 'three';
import type { CaveWorld } from '../../caves/world.ts';
import { cos, sin } from '../../math/portable.ts';

/** In metres. */
export const BODY_RADIUS = 0.45;
/** Enough to follow a wall into a corner. */
const SLIDES = 3;

/** Moves `position` by `step`, sliding along any rock. From inside rock, where a URL may put it, it moves freely. */
export function slide(world: CaveWorld, position: Vector3, step: Vector3): void {
  const left = step.clone();
  const isBuried = world.field.sample(position.toArray())[0] <= 0;
  for (let slides = 0; slides < SLIDES && left.length() > 1e-4; slides++) {
    const maxDistance = left.length();
    const hit = isBuried ? undefined : world.sweepSphere(position.toArray(), left.toArray(), BODY_RADIUS, { maxDistance });
    if (!hit) return void position.add(left);
    position.set(...hit.center);
    const away = new Vector3(...hit.position).sub(position).negate();
    const overlap = BODY_RADIUS - away.length();
    if (away.lengthSq() === 0) away.set(...hit.normal);
    away.normalize();
    if (overlap > 0) position.addScaledVector(away, overlap);
    left.multiplyScalar(1 - hit.distance / maxDistance);
    left.addScaledVector(away, Math.max(-left.dot(away), 0));
  }
}

const HEADINGS = 24;
const SIGHT = 40;

/** A pose over the first stratum's spawn point that faces the most open space. */
export function openingPose(world: CaveWorld): number[] {
  const [{ water = -Infinity }, { roofed }] = [world.strata[0], world.values.strata[0]];
  const eye = new Vector3(...world.spawnPoint());
  eye.y += 1;
  const rise = Math.max(water - eye.y, 0) + (roofed ? 3 : 28);
  eye.y += (world.raycast(eye.toArray(), [0, 1, 0], { maxDistance: rise })?.distance ?? rise) / 2;

  const sights = Array.from({ length: HEADINGS }, (_, place) => {
    const angle = (2 * Math.PI * place) / HEADINGS;
    const hit = world.raycast(eye.toArray(), [-sin(angle), roofed ? 0 : -0.3, -cos(angle)], { maxDistance: SIGHT });
    // Under the sky, land is a better sight than open air.
    return roofed ? (hit?.distance ?? SIGHT) + (hit?.material === 'crystal' ? SIGHT : 0) : (hit?.distance ?? 0);
  });
  const scores = sights.map((sight, place) => 2 * sight + sights[(place + 1) % HEADINGS] + (sights.at(place - 1) ?? 0));
  const heading = MathUtils.radToDeg((2 * Math.PI * scores.indexOf(Math.max(...scores))) / HEADINGS);
  return [...eye.toArray(), heading, roofed ? 0 : -12];
}
