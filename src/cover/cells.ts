/** Random draws for square cells on flat ground. Each is constant over its cell. */
import type { Seed } from '../input/seed.ts';
import { select } from '../kernel/language/functions.ts';
import type { Int } from '../kernel/language/values.ts';
import { Random } from '../math/random.ts';
import { rehash } from '../noise/lattice.ts';
import type { Draws } from './rule.ts';

/** The width in cells of a lead: a channel of open water in sea ice. */
export const LEAD_WIDTH = 3;

/** A cell's integer coordinates along x and z. */
export type CellCoordinates = readonly [i: Int, j: Int];

export function coverSalt(seed: Seed, body: Seed): number {
  return new Random(seed, `cover ${JSON.stringify(body)}`).word();
}

/** Each coordinate is hashed in separately, so the pattern has no mirror symmetry about an axis. */
function draw(salt: Int, use: number, [i, j]: CellCoordinates): Int {
  const mixed = (word: Int): Int => rehash(rehash(word));
  return mixed(mixed(mixed(salt.add(use)).add(i)).add(j)).shiftRight(17);
}

/** One draw shared by a run of four wide cells along j. Each row's runs start at a random offset. */
function runDraw(salt: Int, use: number, [i, j]: CellCoordinates): Int {
  return draw(salt, use, [i, j.add(draw(salt, use + 1, [i, i])).shiftRight(2)]);
}

export function squareDraws(salt: Int, cell: CellCoordinates, [i, j]: CellCoordinates): Draws {
  const [down, across] = [runDraw(salt, 1, [i, j]), runDraw(salt, 3, [j, i])];
  // Leads run both ways and cross. The square of the greater of two uniform draws is uniform again.
  const greater = select(down.lt(across), across, down);
  return { cell: draw(salt, 0, cell), lead: greater.mul(greater).shiftRight(15) };
}
