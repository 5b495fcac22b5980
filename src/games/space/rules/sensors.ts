/** What a player's ship notices. */
import { craftName } from '../names.ts';
import { distance, type Craft, type Pilot } from '../state.ts';
import { COMBAT, MINING } from '../tuning.ts';
import { threatens } from './hostility.ts';
import type { Turn } from './turn.ts';

export function scan(turn: Turn, ship: Craft, pilot: Pilot): void {
  const { run, zone, place } = turn;
  const contacts: number[] = [];
  for (const craft of zone.crafts) {
    // Hysteresis: a contact is lost further out than it is made, so one at the edge does not flicker.
    const isKnown = pilot.contacts.includes(craft.id);
    if (distance(ship, craft) > (isKnown ? COMBAT.disengage : COMBAT.sensors) || !threatens(turn, craft, ship))
      continue;
    contacts.push(craft.id);
    if (!isKnown) turn.tell(ship, 'contact', `Hostile contact: ${craftName(run, craft)}`);
  }
  pilot.contacts = contacts;

  for (const deposit of place.deposits) {
    if (distance(ship, deposit) > COMBAT.sensors || deposit.id in zone.ore) continue;
    zone.ore[deposit.id] = MINING.ore;
    turn.tell(ship, 'resourceFound', `Found a deposit of ${MINING.ore} ore`);
  }
}
