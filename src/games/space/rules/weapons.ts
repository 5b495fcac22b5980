/** Firing, heat, and the flight of shots. */
import type { Weapon } from '../../../galaxy/catalogue.ts';
import { nameAmong } from '../names.ts';
import { craftIn, distance, isDocked, type Craft, type Shot } from '../state.ts';
import { COMBAT } from '../tuning.ts';
import { hurt, strike } from './damage.ts';
import { fitOf } from './fit.ts';
import type { Aim, Turn } from './turn.ts';

/** A shot counts as wider than a point, or small ships would be all but untouchable. */
const SHOT_RADIUS = 1.5;

/** The share by which an aimed shot outlasts its flight to the enemy, who may speed up meanwhile. */
const OVERSHOOT = 0.25;

/**
 * Aims where a shot meets an enemy that keeps its velocity. Range is measured as the shot is fired, so one at an enemy
 * that backs away flies on past it.
 */
export function aim(craft: Craft, enemy: Craft, { shotSpeed, range }: Weapon): Aim {
  const [x, y, { vx, vy }] = [enemy.x - craft.x, enemy.y - craft.y, enemy];
  // The positive root of |offset + velocity · t| = shotSpeed · t. Only a collision can throw a ship faster than a shot.
  const [margin, away] = [
    Math.max(shotSpeed * shotSpeed - vx * vx - vy * vy, (shotSpeed * shotSpeed) / 4),
    x * vx + y * vy,
  ];
  const seconds = (away + Math.sqrt(away * away + margin * (x * x + y * y))) / margin;
  const ahead = { x: enemy.x + vx * seconds, y: enemy.y + vy * seconds };
  const gap = distance(craft, ahead) || 1;
  const flight = Math.max(range / shotSpeed, (1 + OVERSHOOT) * seconds);
  return { x: (ahead.x - craft.x) / gap, y: (ahead.y - craft.y) / gap, seconds: flight };
}

function launch(turn: Turn, craft: Craft, weapon: Weapon, enemy: Craft | undefined): void {
  const [{ run, zone, edition }, { shotSpeed, range, damage }] = [turn, weapon];
  const straight = { x: craft.hx, y: craft.hy, seconds: range / shotSpeed };
  const { x, y, seconds } = enemy ? edition.aim(craft, enemy, weapon) : straight;
  // prettier-ignore
  zone.shots.push({
    x: craft.x + x * craft.radius, y: craft.y + y * craft.radius, vx: x * shotSpeed, vy: y * shotSpeed,
    id: run.nextId++, shooter: craft.id, target: enemy?.id ?? null, byPlayer: craft.role === 'player',
    damage, secondsLeft: seconds, source: edition.tellsOutcomes ? nameAmong(turn.players, run, craft) : undefined,
  });
}

/** A player's guns return fire automatically while they are cool. An order or the trigger fires them even when hot. */
function fire(turn: Turn, craft: Craft): void {
  const { weapons, hull } = fitOf(craft);
  const enemy = craftIn(turn.zone, craft.enemy);
  const isAllOut = craft.firing || craft.order.kind === 'attack';
  weapons.forEach((weapon, mount) => {
    craft.reloads[mount] = Math.max(craft.reloads[mount] - turn.seconds, 0);
    if (craft.reloads[mount] > 0 || craft.jammed || isDocked(craft)) return;
    const target = enemy && distance(craft, enemy) <= weapon.range ? enemy : undefined;
    if (!target && !craft.firing) return;
    if (!isAllOut && craft.heat + weapon.heat >= COMBAT.hot * hull.heatCapacity) return;
    launch(turn, craft, weapon, target);
    craft.reloads[mount] = weapon.reload;
    craft.heat += weapon.heat;
  });
}

function sunHeat({ place }: Turn, craft: Craft): number {
  let heat = 0;
  for (const sun of place.suns) heat += Math.max(1 - (distance(craft, sun) - sun.radius) / COMBAT.corona, 0);
  return heat * COMBAT.coronaHeat;
}

export function workWeapons(turn: Turn, craft: Craft): void {
  const { heatCapacity, cooling } = fitOf(craft).hull;
  const [before, fromSuns] = [craft.heat, sunHeat(turn, craft)];
  craft.heat = Math.max(craft.heat + (fromSuns - cooling) * turn.seconds, 0);
  fire(turn, craft);

  const hot = COMBAT.hot * heatCapacity;
  if (before < hot && craft.heat >= hot && !craft.jammed) turn.tell(craft, 'thermalRisk', 'The ship is running hot');
  if (craft.heat >= heatCapacity) {
    if (!craft.jammed) turn.tell(craft, 'weaponFailure', 'Heat has jammed the weapons');
    [craft.heat, craft.jammed] = [heatCapacity, true];
    if (fromSuns > cooling) hurt(turn, craft, COMBAT.burning * turn.seconds, 'The hull is burning', "a sun's heat");
  } else if (craft.jammed && craft.heat < COMBAT.cool * heatCapacity) {
    craft.jammed = false;
    turn.tell(craft, 'weaponReady', 'The weapons are ready');
  }
}

/** Returns whether it flies on. */
function flyShot(turn: Turn, shot: Shot): boolean {
  const { zone, place, physics, seconds } = turn;
  const [dx, dy] = [shot.vx * seconds, shot.vy * seconds];
  let [victim, first]: [Craft | undefined, number] = [undefined, Infinity];
  for (const body of place.bodies) first = Math.min(first, physics.cast(shot, dx, dy, body));
  for (const craft of zone.crafts) {
    if ((shot.target === null ? craft.id === shot.shooter : craft.id !== shot.target) || isDocked(craft)) continue;
    const share = physics.cast(shot, dx, dy, { x: craft.x, y: craft.y, radius: craft.radius + SHOT_RADIUS });
    if (share < first) [victim, first] = [craft, share];
  }
  if (victim) strike(turn, victim, shot);
  shot.x += dx;
  shot.y += dy;
  shot.secondsLeft -= seconds;
  return first === Infinity && shot.secondsLeft > 0;
}

export function flyShots(turn: Turn): void {
  turn.zone.shots = turn.zone.shots.filter((shot) => flyShot(turn, shot));
}
