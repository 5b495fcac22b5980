/** Packs circles into a zone. */
import type { Random } from '../../math/random.ts';
import { highest } from '../curve.ts';
import { angle, inDisc, wholeWithin, within } from '../draw.ts';
import { best, distance, indices, polar } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Point } from '../types.ts';

export interface Circle {
  readonly center: Point;
  readonly radius: number;
}

/**
 * The largest circle comes first and touches the rim. Each later one is the largest that fits at any of a few candidate
 * positions.
 */
export function packSubzones(random: Random, zoneRadius: number, { zone, bodies, systems }: Settings): Circle[] {
  const room = zoneRadius * (1 - zone.rim);
  const [wanted, first] = [wholeWithin(random, zone.subzones), room * within(random, zone.firstSubzone)];
  const circles: Circle[] = [{ center: polar(room - first, angle(random)), radius: first }];
  const least = Math.max(zone.leastSubzone, highest(bodies.radius) + systems.gap);
  while (circles.length < wanted) {
    const tried = indices(zone.packingTries).map((): Circle => {
      const center = inDisc(random, room);
      const gaps = circles.map((other) => distance(center, other.center) - other.radius);
      return { center, radius: Math.min(first, room - distance(center, [0, 0]), ...gaps) };
    });
    const widest = best(tried, ({ radius }) => radius);
    if (!widest || widest.radius < least) break;
    circles.push(widest);
  }
  return circles;
}
