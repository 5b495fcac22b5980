import { coverAt, frostOffset } from 'terrella/cover';
import { describe, expect, test } from 'vitest';
import { mean, stream } from '../support/points.js';

const WORLD = { seed: 7, body: 1, moisture: 50 };

/** The cover of a square of cells whose least is (first, first), asked for at a different point inside each. */
function survey(query, { first = -30, side = 60, stride = 1 } = {}) {
  const random = stream(3);
  const metres = (cell) => 6 * (first + stride * cell + 0.999 * random());
  return Array.from({ length: side * side }, (_, at) =>
    coverAt({ ...WORLD, ...query, x: metres(at % side), z: metres(Math.floor(at / side)) }),
  );
}

const shareOf = (covers) => mean(covers.map((cover) => +(cover !== 'none')));
const agreement = (a, b) => mean(a.map((cover, at) => +(cover === b[at])));

describe.each([
  ['fresh', 'ice', 5, -10, 0, 1],
  ['salt', 'ice', -2, -14, 0.08, 0.92],
  ['land', 'snow', 2, -10, 0, 1],
])('%s', (surface, cover, onset, edge, least, most) => {
  test.each([
    ['positive', 0],
    ['negative', -1000],
  ])('has its band, and cooling never removes cover, at %s coordinates', (_, first) => {
    let warmer;
    for (let temperature = onset + 2; temperature >= edge - 2; temperature--) {
      // Cells 13 apart share no lead, so each is a fresh draw.
      const covers = survey({ surface, temperature }, { first, stride: 13 });
      const inBand = least + ((most - least) * (onset - temperature)) / (onset - edge);
      const expected = temperature > onset ? 0 : temperature < edge ? 1 : inBand;
      expect(Math.abs(shareOf(covers) - expected), `${temperature} °C`).toBeLessThanOrEqual(
        4 * Math.sqrt((expected * (1 - expected)) / covers.length),
      );
      expect(covers.filter((found) => found !== 'none' && found !== cover)).toEqual([]);
      expect(covers.filter((found, at) => found === 'none' && warmer?.[at] === cover)).toEqual([]);
      if (temperature < onset && temperature >= edge) expect(shareOf(covers)).toBeGreaterThan(shareOf(warmer));
      warmer = covers;
    }
  });

  test('all points of a cell agree, on both sides of zero, and cells differ', () => {
    const at = (x, z) => coverAt({ ...WORLD, surface, temperature: -6, x, z });
    const seen = new Set();
    for (let i = -12; i < 12; i++) {
      for (let j = -12; j < 12; j++) {
        const inside = [
          [0, 0],
          [5.999999, 0],
          [0, 5.5],
          [2.5, 3],
          [5, 5],
        ].map(([x, z]) => at(6 * i + x, 6 * j + z));
        expect(new Set(inside).size).toBe(1);
        seen.add(inside[0]);
      }
    }
    expect([...seen].sort()).toEqual([cover, 'none'].sort());
  });

  test('an airless body has none', () => {
    expect(shareOf(survey({ surface, temperature: null }, { side: 10 }))).toBe(0);
  });
});

test('land drier than 30 gets no snow however cold, while water freezes all the same', () => {
  const at = (surface, moisture) => shareOf(survey({ surface, moisture, temperature: -200 }, { side: 10 }));
  expect([at('land', 29), at('land', 30), at('fresh', 0), at('salt', 0)]).toEqual([0, 1, 1, 1]);
});

test('seeds, bodies, mirrored cells and salt against fresh are all unrelated or different', () => {
  const half = { surface: 'land', temperature: -4 };
  const base = survey(half);
  const mirrors = [
    base.toReversed(),
    base.map((_, at) => base[at - (at % 60) + 59 - (at % 60)]),
    base.map((_, at) => base[60 * (at % 60) + Math.floor(at / 60)]),
  ];
  for (const other of [
    survey({ ...half, seed: 8 }),
    survey({ ...half, body: 2 }),
    survey({ ...half, seed: 1, body: 7 }),
    ...mirrors,
  ]) {
    expect(Math.abs(agreement(base, other) - 0.5)).toBeLessThan(0.05);
  }
  expect(
    agreement(survey({ surface: 'salt', temperature: -6 }), survey({ surface: 'fresh', temperature: -6 })),
  ).toBeLessThan(0.7);
});

/** The number of cells in each connected stretch of open water. */
function openStretches(covers, side) {
  const open = covers.map((cover) => cover === 'none');
  const fill = (at) => {
    if (!open[at]) return 0;
    open[at] = false;
    const beside = [at - side, at + side, ...(at % side ? [at - 1] : []), ...((at + 1) % side ? [at + 1] : [])];
    return beside.reduce((size, next) => size + fill(next), 1);
  };
  return covers.map((_, at) => fill(at)).filter(Boolean);
}

test('the last open sea lies in connected leads three cells wide, where as much fresh water lies in specks', () => {
  const [sea, lake] = [
    ['salt', -13],
    ['fresh', -8],
  ].map(([surface, temperature]) => survey({ surface, temperature }, { first: -45, side: 90 }));
  expect(Math.abs(shareOf(sea) - shareOf(lake))).toBeLessThan(0.08);
  expect(openStretches(sea, 90).filter((size) => size % 9)).toEqual([]);
  expect(mean(openStretches(sea, 90))).toBeGreaterThan(27);
  expect(mean(openStretches(lake, 90))).toBeLessThan(2);
});

test('a patch can be given another size', () => {
  const row = (cellSize, step) =>
    Array.from({ length: 40 }, (_, at) =>
      coverAt({ surface: 'land', temperature: -4, x: step * (at - 20), z: 0, cellSize }),
    );
  expect(row(25, 25)).toEqual(row(6, 6));
  expect(row(25, 6)).not.toEqual(row(6, 6));
});

describe('frost', () => {
  const day = Array.from({ length: 24 * 12 }, (_, step) => frostOffset(6 + step / 12, 8));

  test('is coldest at dawn, warms until the afternoon and cools until dawn, in whole degrees', () => {
    const warmest = day.indexOf(8);
    expect([day[0], Math.min(...day), Math.max(...day), day.every(Number.isInteger)]).toEqual([-8, -8, 8, true]);
    expect(day.slice(0, warmest)).toEqual(day.slice(0, warmest).sort((a, b) => a - b));
    expect(day.slice(warmest)).toEqual(day.slice(warmest).sort((a, b) => b - a));
    expect([frostOffset(-18, 8), frostOffset(30, 8), frostOffset(3, 0)]).toEqual([-8, -8, 0]);
  });

  test('rises over eight hours and falls over sixteen, each in a straight line', () => {
    expect([6, 8, 10, 14, 18, 22, 2].map((hour) => frostOffset(hour, 8))).toEqual([-8, -4, 0, 8, 4, 0, -4]);
  });

  test('names a bad time or swing', () => {
    expect(() => frostOffset(NaN, 8)).toThrow('frostOffset: timeOfDay is NaN');
    expect(() => frostOffset(6, -1)).toThrow('frostOffset: swing is -1; expected a whole number from 0 to 1000');
  });

  test('forms at dawn and has melted by noon', () => {
    const at = (hour) => shareOf(survey({ surface: 'land', temperature: 2 + frostOffset(hour, 6) }, { side: 20 }));
    expect(at(6)).toBeGreaterThan(0.4);
    expect(at(12)).toBe(0);
  });
});

test.each([
  [{ temperature: -3.5 }, 'temperature is -3.5; expected a whole number'],
  [{ temperature: undefined }, 'temperature is missing'],
  [{ surface: 'frehs' }, 'surface is "frehs"; did you mean "fresh"?'],
  [{ moisture: 101 }, 'moisture is 101; expected a whole number from 0 to 100'],
  [{ x: NaN }, 'x is NaN'],
])('%j is refused', (change, message) => {
  expect(() => coverAt({ x: 0, z: 0, surface: 'land', temperature: 0, ...change })).toThrow(`coverAt: ${message}`);
});
