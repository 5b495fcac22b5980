/** The rules of version 1, which are kept for the logs of the saves that were played under them. */
import { distance, type Run, type SpaceState } from '../state.ts';
import { fitOf } from './fit.ts';
import type { Edition } from './turn.ts';

const LOG_LINES = 4;

export const FIRST: Edition = {
  aim(craft, enemy, { shotSpeed, range }) {
    const ahead = { x: enemy.x, y: enemy.y };
    for (let round = 0; round < 2; round++) {
      const seconds = distance(craft, ahead) / shotSpeed;
      ahead.x = enemy.x + enemy.vx * seconds;
      ahead.y = enemy.y + enemy.vy * seconds;
    }
    const gap = distance(craft, ahead) || 1;
    return { x: (ahead.x - craft.x) / gap, y: (ahead.y - craft.y) / gap, seconds: range / shotSpeed };
  },
  mine({ zone, seconds }, ship, { id }) {
    const { capacity, miningRate } = fitOf(ship).hold;
    const taken = Math.min(miningRate * seconds, zone.ore[id]);
    zone.ore[id] -= Math.min(taken, capacity - ship.cargo);
    ship.cargo = Math.min(ship.cargo + taken, capacity);
  },
  note({ log }, text) {
    if (!log.slice(-2).includes(text)) log.push(text);
    if (log.length > LOG_LINES) log.shift();
  },
  tellsOutcomes: false,
  nextSeed: ({ seed }) => seed,
  resetsClock: false,
};

/** Far more than the rounding errors of mining add up to. */
const DUST = 1e-6;

/** Version 1 mined ore in fractions. A unit that a ship has part of is left in the deposit, and counts as drilled. */
function withWholeOre({ zones }: Run): void {
  for (const { crafts, ore } of Object.values(zones)) {
    for (const [id, left] of Object.entries(ore)) ore[Number(id)] = Math.max(Math.ceil(left - DUST), 0);
    for (const craft of crafts) {
      const whole = Math.floor(craft.cargo + DUST);
      if (craft.cargo - whole > DUST) craft.drilled = craft.cargo - whole;
      craft.cargo = whole;
    }
  }
}

export function migrate(state: SpaceState): SpaceState {
  if (state.run) withWholeOre(state.run);
  return state;
}
