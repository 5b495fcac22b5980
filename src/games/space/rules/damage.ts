/** Hits, wrecks, and what wrecks leave behind. */
import { craftName } from '../names.ts';
import { craftIn, distance, HOLD, isDocked, type Craft, type Pilot, type Shot } from '../state.ts';
import { COMBAT, TOLERANCE, TRADE } from '../tuning.ts';
import { fitOf } from './fit.ts';
import { engage, threatens } from './hostility.ts';
import type { Turn } from './turn.ts';

/** `cause` is what a pilot is told has destroyed their ship, if this does. */
export function hurt(turn: Turn, craft: Craft, damage: number, text: string, cause: string): void {
  craft.health -= damage;
  if (craft.health <= 0 && craft.pilot !== null && turn.edition.tellsOutcomes)
    turn.run.pilots[craft.pilot].fate ??= `Your ship was destroyed by ${cause}`;
  turn.tell(craft, 'damage', text);
}

function payBounty({ run, edition }: Turn, pilot: Pilot, victim: Craft): void {
  const bounty = Math.round(TRADE.bounty * fitOf(victim).hull.health);
  pilot.credits += bounty;
  if (edition.tellsOutcomes) edition.note(pilot, `Earned a bounty of ${bounty} credits for ${craftName(run, victim)}`);
}

export function strike(turn: Turn, victim: Craft, { shooter: id, byPlayer, damage, source }: Shot): void {
  const { run, zone } = turn;
  if (victim.health <= 0) return;
  const shooter = craftIn(zone, id);
  if (victim.role === 'player') {
    const name = source ?? (shooter && craftName(run, shooter));
    const text = `${name ?? 'A shot'} has hit you`;
    return hurt(turn, victim, byPlayer ? damage : COMBAT.mercy * damage, text, name ?? 'a shot');
  }
  victim.health -= byPlayer ? damage : COMBAT.skirmish * damage;
  if (!shooter) return;
  if (shooter.pilot !== null) {
    if (!threatens(turn, victim, shooter) && victim.faction !== null)
      run.standing[victim.faction] = Math.max(run.standing[victim.faction] - TOLERANCE.offence, -1);
    if (victim.health <= 0) payBounty(turn, run.pilots[shooter.pilot], victim);
  }
  if (victim.enemy === null && victim.health > 0 && !isDocked(shooter)) engage(turn, victim, shooter);
}

function wreck(turn: Turn, craft: Craft): void {
  const [{ run, zone }, { x, y }, { hull }] = [turn, craft, fitOf(craft)];
  zone.crates.push({ x, y, id: run.nextId++, ore: Math.floor(craft.cargo + TRADE.scrap * hull.mass) });
  zone.blasts.push({ x, y, id: run.nextId++, radius: 4 * hull.length, secondsLeft: COMBAT.blastSeconds });
  const fate = craft.pilot === null ? undefined : run.pilots[craft.pilot].fate;
  for (const witness of zone.crafts) {
    const wasQuarry = witness.order.kind === 'attack' && witness.order.target === craft.id;
    if (wasQuarry) witness.order = HOLD;
    if (witness === craft) turn.tell(craft, 'destruction', fate ?? 'Your ship is destroyed');
    else if (wasQuarry || distance(witness, craft) < COMBAT.sensors)
      turn.tell(witness, 'destruction', `${craftName(run, craft)} is destroyed`);
  }
}

export function clearWrecks(turn: Turn): void {
  const { zone, seconds } = turn;
  if (zone.blasts.length > 0) zone.blasts = zone.blasts.filter((blast) => (blast.secondsLeft -= seconds) > 0);
  if (zone.crafts.every(({ health }) => health > 0)) return;
  for (const craft of zone.crafts) if (craft.health <= 0) wreck(turn, craft);
  zone.crafts = zone.crafts.filter(({ health }) => health > 0);
}

export function pickUp(turn: Turn, ship: Craft): void {
  const { zone, physics } = turn;
  for (const crate of zone.crates) {
    const taken = Math.min(crate.ore, Math.floor(fitOf(ship).hold.capacity - ship.cargo));
    if (taken < 1 || !physics.overlaps(ship, { x: crate.x, y: crate.y, radius: TRADE.pickupReach })) continue;
    crate.ore -= taken;
    ship.cargo += taken;
    if (crate.ore === 0) {
      zone.crates = zone.crates.filter((other) => other !== crate);
      if (ship.order.kind === 'approach' && ship.order.target === crate.id) ship.order = HOLD;
    }
    turn.tell(ship, 'pickup', `Picked up ${taken} ore`);
  }
}
