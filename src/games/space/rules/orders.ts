/** What each ship is trying to do in a step, and what happens when it gets there. */
import { landmarkName } from '../names.ts';
import { copyMotion, goalOf, landmarkIn, type Landmark } from '../places.ts';
import { craftIn, distance, HOLD, isDocked, type Craft, type Errand, type Moving } from '../state.ts';
import { COMBAT, FLIGHT } from '../tuning.ts';
import { fitOf } from './fit.ts';
import { shunsPlayers } from './hostility.ts';
import type { Course } from './steering.ts';
import type { Locale, Turn } from './turn.ts';

export type Target = Craft | Landmark | (Moving & { readonly radius: number });

const still = ({ x, y }: { readonly x: number; readonly y: number }): Moving => ({ x, y, vx: 0, vy: 0 });
const toward = (goal: Moving, standOff: number, pace = 1): Course => ({ goal, standOff, pace, circling: 0 });

export function targetIn({ zone, place }: Locale, id: number): Target | undefined {
  const [craft, crate] = [craftIn(zone, id), zone.crates.find((other) => other.id === id)];
  if (craft) return isDocked(craft) ? undefined : craft;
  return crate ? { ...still(crate), radius: 0 } : landmarkIn(place, id);
}

/** Why a ship cannot run an errand, if it cannot. */
export function obstacleTo(
  locale: Locale,
  ship: Craft,
  errand: Errand,
  target: Target | undefined,
): string | undefined {
  if (!target) return 'the target is not in this zone';
  if (target === ship) return 'that is your own ship';
  const landmark = 'kind' in target ? target : undefined;
  if (errand === 'attack' && !('role' in target)) return 'only a ship or a turret can be attacked';
  if (errand === 'jump' && landmark?.kind !== 'wormhole') return 'that is no wormhole';
  if (errand === 'dock') {
    if (landmark?.kind !== 'station') return 'that is no station';
    if (shunsPlayers(locale, locale.place.zone.stations[landmark.index].faction)) return 'the station refuses you';
  }
  if (errand === 'mine') {
    if (landmark?.kind !== 'deposit') return 'that is no deposit';
    if (locale.zone.ore[landmark.id] === 0) return 'the deposit is worked out';
    if (ship.cargo >= fitOf(ship).hold.capacity) return 'the hold is full';
  }
  return undefined;
}

function fight(craft: Craft, enemy: Moving): Course {
  return { goal: enemy, standOff: COMBAT.circle * fitOf(craft).shortestRange, pace: 1, circling: COMBAT.circlePace };
}

function hasArrived(craft: Craft, { goal, standOff }: Course): boolean {
  const [vx, vy] = [craft.vx - goal.vx, craft.vy - goal.vy];
  const isSlow = vx * vx + vy * vy < FLIGHT.arrivalSpeed * FLIGHT.arrivalSpeed;
  return isSlow && distance(craft, goal) < standOff + FLIGHT.arrival;
}

/** A fight leaves `stop` alone, so the circuit goes on where it was broken off. */
export function patrol({ zone, place }: Turn, craft: Craft): Course {
  const enemy = craftIn(zone, craft.enemy);
  if (enemy) return fight(craft, enemy);
  const stops = place.zone.ships[craft.index].patrol;
  const orbit = stops[craft.stop];
  const room = place.bodies.find((body) => body.orbit === orbit)?.berth ?? 0;
  if (distance(craft, place.points[orbit]) < room + FLIGHT.patrolStandOff) craft.stop = (craft.stop + 1) % stops.length;
  return toward(place.points[orbit], room, FLIGHT.patrolPace);
}

function dock(turn: Turn, ship: Craft, station: Landmark): void {
  const { run, zone } = turn;
  Object.assign(ship, { order: { kind: 'docked', target: station.id }, enemy: null, firing: false });
  copyMotion(ship, station);
  if (run.kind === 'tutorial' && zone.id === goalOf(run)) run.outcome ??= 'won';
  turn.tell(ship, 'docking', `Docked at ${landmarkName(turn, station)}`);
}

function finish(turn: Turn, ship: Craft, kind: 'arrival' | 'pickup' | 'failedOrder', text: string): Course {
  ship.order = HOLD;
  turn.tell(ship, kind, text);
  return toward(still(ship), 0);
}

/** Where a ship waits while it runs an errand. */
function courseTo(errand: Errand, target: Target): Course {
  if (errand === 'jump' || target.radius === 0) return toward(target, 0);
  if (errand === 'dock') return toward(target, target.radius);
  return toward(target, ('berth' in target ? target.berth : target.radius) + FLIGHT.standOff);
}

function runErrand(turn: Turn, ship: Craft, errand: Errand, id: number): Course {
  const target = targetIn(turn, id);
  const obstacle = obstacleTo(turn, ship, errand, target);
  if (obstacle !== undefined || !target) return finish(turn, ship, 'failedOrder', `Cannot ${errand}: ${obstacle}`);
  if (errand === 'attack') return fight(ship, target);
  const [course, landmark] = [courseTo(errand, target), target as Landmark];
  if (errand === 'jump') {
    if (turn.physics.overlaps(ship, target)) turn.departures.push({ ship, wormhole: landmark });
  } else if (hasArrived(ship, course)) {
    if (errand === 'approach') return finish(turn, ship, 'arrival', 'Arrived');
    const news = errand === 'dock' ? dock(turn, ship, landmark) : turn.edition.mine(turn, ship, landmark);
    if (news) return finish(turn, ship, 'pickup', news);
  }
  return course;
}

/** The course that a player's order asks for. Ships that are docked or flown by hand have none. */
export function obey(turn: Turn, ship: Craft): Course | undefined {
  const { order } = ship;
  if (order.kind === 'docked' || order.kind === 'helm') return undefined;
  if (order.kind === 'hold') return toward(still(ship), 0);
  if (order.kind !== 'fly') return runErrand(turn, ship, order.kind, order.target);
  const course = toward(still(order), 0);
  if (hasArrived(ship, course)) return finish(turn, ship, 'arrival', 'Arrived');
  // A point within a body's berth cannot be reached, so its edge will do.
  const cover = turn.place.bodies.find((body) => distance(body, order) < body.berth + ship.radius);
  const isBeside = cover && distance(ship, cover) < cover.berth + FLIGHT.standOff;
  return isBeside ? finish(turn, ship, 'failedOrder', `Cannot fly into ${landmarkName(turn, cover)}`) : course;
}
