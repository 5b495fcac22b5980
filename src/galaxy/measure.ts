/** Arithmetic on points of the plane and on lists. */
import { cos, sin } from '../math/portable.ts';
import type { Point } from './types.ts';

export function distance(a: Point, b: Point): number {
  const [x, y] = [a[0] - b[0], a[1] - b[1]];
  return Math.sqrt(x * x + y * y);
}

export const polar = (radius: number, angle: number): Point => [radius * cos(angle), radius * sin(angle)];

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const indices = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** To the nearest `1 / steps`, for numbers that people read. Adding zero clears a negative zero, which JSON would lose. */
export const rounded = (value: number, steps: number): number => Math.round(value * steps) / steps + 0;

/** The first item with the highest score. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item | undefined {
  let [winner, record]: [Item | undefined, number] = [undefined, -Infinity];
  for (const item of items) {
    const value = score(item);
    if (winner === undefined || value > record) [winner, record] = [item, value];
  }
  return winner;
}
