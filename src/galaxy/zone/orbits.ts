import { InputError, refusal } from '../../input/error.ts';
import { sinOfTurns } from '../../math/turn.ts';
import type { Orbit } from '../types.ts';

const TURNS_PER_RADIAN = 1 / (2 * Math.PI);

/**
 * Where every orbit is at a time in seconds, as x, y pairs. It depends on nothing but the time, so steps
 * never drift, and with `out` it allocates nothing.
 */
export function orbitPositions(orbits: readonly Orbit[], time: number, out?: Float64Array): Float64Array {
  if (!(orbits?.length >= 0)) throw refusal(['orbitPositions: orbits'], orbits, "a zone's list of orbits");
  if (!Number.isFinite(time)) throw refusal(['orbitPositions: time'], time, 'a finite number of seconds');
  const positions = out ?? new Float64Array(2 * orbits.length);
  if (!(positions instanceof Float64Array && positions.length >= 2 * orbits.length))
    throw new InputError(`orbitPositions: out must be a Float64Array of at least ${2 * orbits.length} numbers`);
  for (let index = 0; index < orbits.length; index++) {
    const { parent, distance, period, phase } = orbits[index];
    const turns = phase * TURNS_PER_RADIAN + (period === 0 ? 0 : time / period);
    positions[2 * index] = (parent === null ? 0 : positions[2 * parent]) + distance * sinOfTurns(turns + 0.25);
    positions[2 * index + 1] = (parent === null ? 0 : positions[2 * parent + 1]) + distance * sinOfTurns(turns);
  }
  return positions;
}
