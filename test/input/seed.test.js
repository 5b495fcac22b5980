import { InputError } from 'terrella';
import { simplex } from 'terrella/field';
import { expect, test } from 'vitest';

const look = (seed) => simplex({ seed }).sample([0.3, 0.4, 0.5, 7, 8, 9]).join();

test('a quoted number is that number', () => {
  expect([look('7'), look('-7'), look(-0)]).toEqual([look(7), look(-7), look(0)]);
});

test('every safe integer and non-empty string is its own world', () => {
  const seeds = [
    0,
    1,
    -1,
    2 ** 32,
    2 ** 32 + 1,
    2 ** 53 - 1,
    1 - 2 ** 53,
    'x',
    'X',
    ' ',
    '火星',
    '18446744073709551615',
    '18446744073709551614',
  ];
  expect(new Set(seeds.map(look)).size).toBe(seeds.length);
});

test.each([1.5, '1.5', NaN, 'NaN', '', Infinity, 2 ** 53, null, true, {}])('%j is refused', (seed) => {
  expect(() => look(seed)).toThrow(InputError);
  expect(() => look(seed)).toThrow(/^simplex: seed is .*; expected a whole number/);
});
