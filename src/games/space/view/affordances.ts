/** The orders that rows offer. */
import type { Affordance } from '../../../contract/rows.ts';
import { capitalised } from '../names.ts';
import { goalOf, wayFrom, type Landmark } from '../places.ts';
import { obstacleTo, targetIn } from '../rules/orders.ts';
import type { Seat } from '../rules/run.ts';
import type { Errand } from '../state.ts';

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
