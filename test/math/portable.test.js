import { expect, test } from 'vitest';
import * as portable from '../../src/math/portable.ts';
import { Random } from '../../src/math/random.ts';
import { correlation, largest, mean, stream } from '../support/points.js';

const random = stream();
const draws = (low, high) => Array.from({ length: 5000 }, () => low + (high - low) * random());

test.each([
  ['sin', draws(-1000, 1000)],
  ['cos', draws(-1000, 1000)],
  ['exp', draws(-700, 700)],
  ['log', draws(-690, 690).map(Math.exp)],
])('%s agrees with the engine to a few last bits', (name, inputs) => {
  const errors = inputs.map((x) => Math.abs(portable[name](x) - Math[name](x)) / Math.max(1, Math.abs(Math[name](x))));
  expect(largest(errors)).toBeLessThan(1e-15);
});

test('atan2 agrees with the engine in every quadrant, on the axes, and at any size', () => {
  const sizes = [0, 1e-300, 1e-170, 1e-9, 1, 3, 1e170, 1e300].flatMap((size) => (size ? [size, -size] : [0]));
  const pairs = [...draws(-5, 5).map((y) => [y, 10 * random() - 5]), ...sizes.flatMap((y) => sizes.map((x) => [y, x]))];
  const errors = pairs.map(([y, x]) => Math.abs(portable.atan2(y, x) - Math.atan2(y, x)));
  expect(largest(errors)).toBeLessThan(1e-15);
  expect(portable.atan2(1e-12, 1) / 1e-12).toBeCloseTo(1, 14);
});

test('a stream is uniform', () => {
  const source = new Random(1, 'test');
  const values = Array.from({ length: 20000 }, () => source.between(0, 1));
  expect(mean(values)).toBeCloseTo(0.5, 2);
  expect(Math.abs(correlation(values.slice(1), values.slice(0, -1)))).toBeLessThan(0.03);
});

test('seeds that differ in any bit, and purposes, give unrelated streams', () => {
  const seeds = [0, -1, 'a', 'b', '\0', ...Array.from({ length: 53 }, (_, bit) => [2 ** bit, -(2 ** bit) - 1]).flat()];
  const words = seeds.flatMap((seed) => ['a', 'b'].map((purpose) => new Random(seed, purpose).word()));
  expect(new Set(words).size).toBe(words.length);
  const first = (offset, purpose) =>
    Array.from({ length: 9000 }, (_, seed) => new Random(seed + offset, purpose).word());
  expect(Math.abs(correlation(first(0, 'a'), first(1, 'a')))).toBeLessThan(0.04);
  expect(Math.abs(correlation(first(0, 'a'), first(0, 'b')))).toBeLessThan(0.04);
});
