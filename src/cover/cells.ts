/** The draws of square cells on level ground. Nothing that varies within a cell enters them. */
import type { Seed } from '../input/seed.ts';
import { select } from '../kernel/language/functions.ts';
import type { Int } from '../kernel/language/values.ts';
import { Random } from '../math/random.ts';
import { rehash } from '../noise/lattice.ts';
import type { Draws } from './rule.ts';

/** How many cells wide a lead is. */
export const LEAD_WIDTH = 3;

/** A cell's whole coordinates along x and z. */
export type Place = readonly [i: Int, j: Int];

export function coverSalt(seed: Seed, body: Seed): number {
  return new Random(seed, `cover ${JSON.stringify(body)}`).word();
}

/** Each coordinate is mixed in on its own, so no cell has a twin across an axis. */
function draw(salt: Int, use: number, [i, j]: Place): Int {
  const mixed = (word: Int): Int => rehash(rehash(word));
  return mixed(mixed(mixed(salt.add(use)).add(i)).add(j)).shiftRight(17);
}

/** The draw of a run of four wide cells along j. Each row's runs start at a place of their own. */
function runDraw(salt: Int, use: number, [i, j]: Place): Int {
  return draw(salt, use, [i, j.add(draw(salt, use + 1, [i, i])).shiftRight(2)]);
}

export function squareDraws(salt: Int, cell: Place, [i, j]: Place): Draws {
  const [down, across] = [runDraw(salt, 1, [i, j]), runDraw(salt, 3, [j, i])];
  // Leads run both ways and cross. The square of the greater of two uniform draws is uniform again.
  const greater = select(down.lt(across), across, down);
  return { cell: draw(salt, 0, cell), lead: greater.mul(greater).shiftRight(15) };
}
