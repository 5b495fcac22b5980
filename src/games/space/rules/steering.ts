/** The autopilot. It chooses a velocity, bends it around what is in the way, and spends the drive on reaching it. */
import { sinOfTurns } from '../../../math/turn.ts';
import { clamp } from '../../../math/vector.ts';
import type { Place } from '../places.ts';
import { distance, isDocked, type Craft, type Moving, type Point } from '../state.ts';
import { FLIGHT } from '../tuning.ts';
import { detour } from './detour.ts';
import { fitOf } from './fit.ts';
import type { Turn } from './turn.ts';

/** Below this speed a ship does not turn to face its way. */
const DRIFT = 4;

const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);

export function gravityAt({ wells }: Place, { x, y }: Point): Point {
  const pull = { x: 0, y: 0 };
  for (const { body, peak, reach } of wells) {
    const dx = body.x - x;
    const dy = body.y - y;
    const share = 1 - (dx * dx + dy * dy) / (reach * reach);
    if (share <= 0) continue;
    const strength = (peak * share * share) / (lengthOf(dx, dy) || 1);
    pull.x += dx * strength;
    pull.y += dy * strength;
  }
  return pull;
}

/** The speed from which a ship can stop within `gap`. It is linear near zero, so that the ship does not oscillate. */
function stoppingSpeed(craft: Craft, gap: number): number {
  const speed = Math.sqrt(2 * FLIGHT.braking * fitOf(craft).acceleration * Math.abs(gap));
  return clamp(gap, -speed, speed);
}

/** Collision avoidance: removes any part of `velocity` that closes faster than the ship could stop, and sidesteps. */
function giveWay(craft: Craft, velocity: Point, other: Moving, berth: number, lookout: number): void {
  const dx = other.x - craft.x;
  const dy = other.y - craft.y;
  if (dx * dx + dy * dy > (berth + lookout) * (berth + lookout)) return;
  const gap = lengthOf(dx, dy) || 1;
  const [x, y] = [dx / gap, dy / gap];
  const closing = (velocity.x - other.vx) * x + (velocity.y - other.vy) * y;
  const excess = closing - stoppingSpeed(craft, gap - berth - craft.radius);
  if (excess <= 0) return;
  const slip = (velocity.y * x - velocity.x * y < 0 ? -0.25 : 0.25) * excess;
  velocity.x -= excess * x + slip * y;
  velocity.y -= excess * y - slip * x;
}

/** Whether the lines that two ships are on pass within `room` of each other. */
function wouldMeet(craft: Craft, other: Craft, room: number): boolean {
  const vx = craft.vx - other.vx;
  const vy = craft.vy - other.vy;
  const aside = (other.x - craft.x) * vy - (other.y - craft.y) * vx;
  return aside * aside <= room * room * (vx * vx + vy * vy);
}

function turnBy(craft: Craft, radians: number): void {
  const turns = radians / (2 * Math.PI);
  const [cosine, sine] = [sinOfTurns(turns + 0.25), sinOfTurns(turns)];
  const [x, y] = [craft.hx * cosine - craft.hy * sine, craft.hx * sine + craft.hy * cosine];
  craft.hx = x / lengthOf(x, y);
  craft.hy = y / lengthOf(x, y);
}

/** Swings a craft toward a direction, no faster than its drive allows. */
export function face(craft: Craft, x: number, y: number, seconds: number): void {
  const sine = (craft.hx * y - craft.hy * x) / (lengthOf(x, y) || 1);
  const wanted = craft.hx * x + craft.hy * y > 0 ? sine : sine < 0 ? -1 : 1;
  const most = fitOf(craft).drive.turnRate * seconds;
  turnBy(craft, clamp(wanted, -most, most));
}

/** The nearest to a wanted acceleration that the drive and the thrusters can give. */
function burn(craft: Craft, x: number, y: number): Point {
  const { hx, hy } = craft;
  const { acceleration } = fitOf(craft);
  const weak = FLIGHT.thrusters * acceleration;
  const forward = clamp(x * hx + y * hy, -weak, acceleration);
  const sideways = clamp(y * hx - x * hy, -weak, weak);
  return { x: forward * hx - sideways * hy, y: forward * hy + sideways * hx };
}

export interface Course {
  readonly goal: Moving;
  /** The distance to keep from it. */
  readonly standOff: number;
  /** The share of the top speed to go at, and to circle the goal at. */
  readonly pace: number;
  readonly circling: number;
}

/** The thrust that follows a course. It also turns the ship. */
export function steer({ place, zone, seconds }: Turn, craft: Craft, course: Course, gravity: Point): Point {
  const { goal, standOff, pace, circling } = course;
  const { drive, acceleration } = fitOf(craft);
  const gap = distance(craft, goal);
  const direct = gap > 0 ? { x: (goal.x - craft.x) / gap, y: (goal.y - craft.y) / gap } : { x: craft.hx, y: craft.hy };
  const speed = clamp(stoppingSpeed(craft, gap - standOff), -drive.topSpeed, pace * drive.topSpeed);
  const way = speed > 0 ? detour(place.bodies, craft, direct, gap - standOff) : direct;
  // Two that circle each other each match only part of the other's velocity, or the pair would run away.
  const [match, around] = circling > 0 ? [0.5, gap < 1.5 * standOff ? circling * drive.topSpeed : 0] : [1, 0];
  const velocity = {
    x: match * goal.vx + way.x * speed - way.y * around,
    y: match * goal.vy + way.y * speed + way.x * around,
  };

  const lookout = (drive.topSpeed * drive.topSpeed) / (FLIGHT.braking * acceleration);
  for (const other of zone.crafts) {
    if (other === craft || other.role === 'turret' || isDocked(other)) continue;
    const berth = other.radius + FLIGHT.shipBerth;
    if (wouldMeet(craft, other, 2 * (berth + craft.radius))) giveWay(craft, velocity, other, berth, lookout);
  }
  for (const body of place.bodies) giveWay(craft, velocity, body, body.berth, lookout / 2);

  const wanted = lengthOf(velocity.x, velocity.y);
  if (Math.abs(speed) + around > DRIFT) face(craft, velocity.x, velocity.y, seconds);
  const scale = wanted > drive.topSpeed ? drive.topSpeed / wanted : 1;
  return burn(
    craft,
    (scale * velocity.x - craft.vx) * FLIGHT.eagerness - gravity.x,
    (scale * velocity.y - craft.vy) * FLIGHT.eagerness - gravity.y,
  );
}

/** The thrust of a ship flown by hand. Under power its thrusters trim the skid; with none it falls freely. */
export function steerByHand(craft: Craft, thrust: number, turn: number, seconds: number): Point {
  const { drive } = fitOf(craft);
  turnBy(craft, turn * drive.turnRate * seconds);
  if (thrust === 0) return { x: 0, y: 0 };
  const speed = thrust * drive.topSpeed * (thrust < 0 ? FLIGHT.thrusters : 1);
  const [x, y] = [craft.hx * speed - craft.vx, craft.hy * speed - craft.vy];
  return burn(craft, x * FLIGHT.eagerness, y * FLIGHT.eagerness);
}
