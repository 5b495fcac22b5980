/** Draws from a random stream. */
import type { Range } from '../input/parameter.ts';
import type { Random } from '../math/random.ts';
import { sum } from './measure.ts';
import type { Point } from './types.ts';

export const chance = (random: Random, probability: number): boolean => random.between(0, 1) < probability;

export const within = (random: Random, [least, greatest]: Range): number => random.between(least, greatest);

export const angle = (random: Random): number => random.between(0, 2 * Math.PI);

export const pick = <Item>(random: Random, items: readonly Item[]): Item =>
  items[Math.floor(random.between(0, items.length))];

/** A whole number, either end included. */
export const wholeWithin = (random: Random, [least, greatest]: Range): number =>
  Math.floor(random.between(least, greatest + 1));

/** Stochastic rounding: one of the two nearest integers, so that the mean is kept. */
export const wholeNear = (random: Random, mean: number): number => Math.floor(mean + random.between(0, 1));

/** An index, with odds in proportion to its weight. At least one weight must be positive. */
export function weighted(random: Random, weights: readonly number[]): number {
  let left = random.between(0, sum(weights));
  const index = weights.findIndex((weight) => (left -= weight) < 0);
  return index >= 0 ? index : weights.findLastIndex((weight) => weight > 0);
}

/** Fisher and Yates's shuffle, of a copy. */
export function shuffled<Item>(random: Random, items: readonly Item[]): Item[] {
  const order = [...items];
  for (let last = order.length - 1; last > 0; last--) {
    const other = wholeWithin(random, [0, last]);
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

/** Uniform in a disc around the origin. */
export function inDisc(random: Random, radius: number): Point {
  for (;;) {
    const x = random.between(-1, 1);
    const y = random.between(-1, 1);
    if (x * x + y * y < 1) return [x * radius, y * radius];
  }
}

/** 48 bits: no two zones or planets of a galaxy are likely to share one. */
export const newSeed = (random: Random): number => (random.word() >>> 16) * 4294967296 + (random.word() >>> 0);
