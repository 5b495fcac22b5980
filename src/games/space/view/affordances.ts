/** The orders that rows offer. */
import { z } from 'zod';
import type { Affordance } from '../../../contract/rows.ts';
import { capitalised } from '../../../contract/words.ts';
import { goalOf, wayFrom, type Landmark } from '../places.ts';
import { fitOf } from '../rules/fit.ts';
import { obstacleTo, targetIn } from '../rules/orders.ts';
import type { Seat } from '../rules/run.ts';
import { distance, isDocked, type Errand, type Point } from '../state.ts';

export const choice = z.object({ operation: z.string(), label: z.string(), payload: z.looseObject({}).optional() });

export function offer(seat: Seat, target: number, ...errands: Errand[]): Affordance[] {
  const { ship } = seat;
  if (!ship) return [];
  return errands.map((errand) => {
    const disabled = obstacleTo(seat, ship, errand, targetIn(seat, target));
    return { operation: errand, label: capitalised(errand), payload: { target }, disabled };
  });
}

/** The next wormhole on the way to the goal, or at the end of the tutorial, the station. */
export function signpost({ run, zone, place }: Seat): Landmark | undefined {
  if (run.outcome !== null) return undefined;
  const [next] = wayFrom(run, zone.id);
  return place.landmarks.find(({ kind, index }) =>
    zone.id === goalOf(run) ? kind === 'station' : kind === 'wormhole' && place.zone.exits[index].to === next,
  );
}

/** An order for the nearest thing of each kind that the ship can deal with now, since most are too small to find. */
export function shortcuts(seat: Seat): Affordance[] {
  const { ship, zone, place, pilot } = seat;
  if (!ship) return [];
  const nearest = (label: string, errand: Errand, things: readonly (Point & { id: number })[]): Affordance[] =>
    things
      .toSorted((a, b) => distance(ship, a) - distance(ship, b))
      .flatMap(({ id }) => offer(seat, id, errand))
      .filter(({ disabled }) => disabled === undefined)
      .slice(0, 1)
      .map((affordance) => ({ ...affordance, label }));
  const hasRoom = ship.cargo < fitOf(ship).hold.capacity;
  return [
    ...nearest('Mine ore', 'mine', place.deposits),
    ...nearest('Dock', 'dock', isDocked(ship) ? [] : place.landmarks.filter(({ kind }) => kind === 'station')),
    ...nearest(
      'Attack',
      'attack',
      zone.crafts.filter(({ id }) => pilot.contacts.includes(id)),
    ),
    ...nearest('Collect cargo', 'approach', hasRoom ? zone.crates : []),
  ];
}
