/** Wormholes, which are derived from the links and never stored. */
import { atan2 } from '../../math/portable.ts';
import { neighboursOf } from '../map/graph.ts';
import { polar } from '../measure.ts';
import type { Exit, Galaxy } from '../types.ts';

const TURN = 2 * Math.PI;

/** Each lies in the clear rim, on the bearing that its zone has on the map, or just past an exit that is in the way. */
export function placeExits({ zones, links, settings }: Galaxy, id: number, zoneRadius: number): Exit[] {
  const [x, y] = zones[id].position;
  const bearings = neighboursOf(links, id)
    .map((to) => ({ to, bearing: atan2(zones[to].position[1] - y, zones[to].position[0] - x) }))
    .sort((a, b) => a.bearing - b.bearing);
  const rim = zoneRadius * settings.zone.rim;
  const [distance, radius] = [zoneRadius - rim / 2, rim / 5];
  const apart = Math.min((3 * radius) / distance, TURN / bearings.length);
  let previous = -Infinity;
  return bearings
    .map(({ to, bearing }, index): Exit => {
      // The last ones must leave room before the circle closes on the first.
      const latest = bearings[0].bearing + TURN - (bearings.length - index) * apart;
      previous = Math.min(Math.max(bearing, previous + apart), latest);
      return { to, position: polar(distance, previous), radius };
    })
    .sort((a, b) => a.to - b.to);
}
