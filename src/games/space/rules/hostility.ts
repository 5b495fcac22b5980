/** Who attacks whom. */
import { craftName } from '../names.ts';
import { galaxyOf } from '../places.ts';
import { craftIn, distance, isDocked, type Craft } from '../state.ts';
import { COMBAT, TOLERANCE } from '../tuning.ts';
import { fitOf } from './fit.ts';
import type { Locale, Turn } from './turn.ts';

/** The higher a zone's security, the less its owner tolerates, and the more its visitors do. */
function isIntolerable({ place: { zone } }: Locale, faction: number, regard: number): boolean {
  return regard < TOLERANCE[faction === zone.owner ? 'owner' : 'visitor'][zone.security];
}

export function shunsPlayers(locale: Locale, faction: number | null): boolean {
  return faction !== null && isIntolerable(locale, faction, locale.run.standing[faction]);
}

/** Whether one would attack the other unprovoked. */
function hates(locale: Locale, craft: Craft, other: Craft): boolean {
  if (craft === other || craft.role === 'player') return false;
  if (craft.role === 'boss' || other.role === 'boss') return true;
  // A free port's turrets defend its customers.
  if (craft.faction === null) return other.role === 'patrol' && craftIn(locale.zone, other.enemy)?.role === 'player';
  if (other.role === 'player') return shunsPlayers(locale, craft.faction);
  if (other.faction === null || other.faction === craft.faction) return false;
  return isIntolerable(locale, craft.faction, galaxyOf(locale.run).factions[craft.faction].relations[other.faction]);
}

export function threatens(locale: Locale, craft: Craft, other: Craft): boolean {
  return craft.enemy === other.id || hates(locale, craft, other);
}

function nearest(
  crafts: readonly Craft[],
  to: Craft,
  reach: number,
  test: (other: Craft) => boolean,
): Craft | undefined {
  let [found, least]: [Craft | undefined, number] = [undefined, reach];
  for (const other of crafts) {
    const gap = distance(to, other);
    if (gap < least && !isDocked(other) && test(other)) [found, least] = [other, gap];
  }
  return found;
}

export function engage(turn: Turn, craft: Craft, enemy: Craft): void {
  craft.enemy = enemy.id;
  turn.tell(enemy, 'targeted', `${craftName(turn.run, craft)} is targeting you`);
}

/** Keeps a fight going while the enemy is near, and otherwise looks for one from time to time. */
export function chooseEnemy(turn: Turn, craft: Craft): void {
  const { zone } = turn;
  const isTurret = craft.role === 'turret';
  const enemy = craftIn(zone, craft.enemy);
  if (enemy && !isDocked(enemy) && distance(craft, enemy) < (isTurret ? COMBAT.sensors : COMBAT.disengage)) return;
  craft.enemy = null;
  if ((zone.age + craft.id) % COMBAT.scanSteps !== 0) return;
  const reach = isTurret ? fitOf(craft).longestRange : COMBAT.sensors;
  // Ships leave turrets alone until they are fired on.
  const found = nearest(zone.crafts, craft, reach, (other) => other.role !== 'turret' && hates(turn, craft, other));
  if (found) engage(turn, craft, found);
}

/** A player's guns bear on the ordered target, or else on the nearest craft that is after it. */
export function aimPlayer(turn: Turn, ship: Craft): void {
  const { order } = ship;
  const isAfterIt = (other: Craft): boolean => (ship.firing ? threatens(turn, other, ship) : other.enemy === ship.id);
  if (order.kind === 'attack') ship.enemy = order.target;
  else ship.enemy = nearest(turn.zone.crafts, ship, fitOf(ship).longestRange, isAfterIt)?.id ?? null;
}
