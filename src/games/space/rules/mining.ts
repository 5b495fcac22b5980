import type { Landmark } from '../places.ts';
import type { Craft } from '../state.ts';
import { fitOf } from './fit.ts';
import type { Turn } from './turn.ts';

/** Ore moves in whole units, so that what the hold gains is exactly what the deposit loses. */
export function mine({ zone, seconds }: Turn, ship: Craft, { id }: Landmark): string | void {
  const { capacity, miningRate } = fitOf(ship).hold;
  const drilled = (ship.drilled ?? 0) + miningRate * seconds;
  const taken = Math.min(Math.floor(drilled), zone.ore[id], capacity - ship.cargo);
  ship.drilled = drilled % 1;
  ship.cargo += taken;
  zone.ore[id] -= taken;
  if (ship.cargo >= capacity) return `The hold is full, with ${ship.cargo} ore to sell at a station`;
  if (zone.ore[id] === 0) return `The deposit is mined out, and you have ${ship.cargo} ore`;
}
