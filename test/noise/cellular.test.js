import { cellular, defineNode } from 'terrella/field';
import * as k from 'terrella/kernel';
import { describe, expect, test } from 'vitest';
import { chunks, correlation, largest, least, mean, sameBits, scattered } from '../support/points.js';

describe.each([2, 3])('in %i dimensions', (dimensions) => {
  const field = (output, jitter) => cellular({ seed: 4, output, jitter, dimensions });
  const SPAN = 14;
  const axes = dimensions === 2 ? [0, 2] : [0, 1, 2];
  const cellAt = (place) =>
    [place % SPAN, Math.floor(place / SPAN) % SPAN, Math.floor(place / SPAN ** 2)].map((part) => part - SPAN / 2);
  const centres = Array.from({ length: SPAN ** 3 }, (_, place) => cellAt(place).map((part) => part + 0.5));

  // At half jitter a cell's centre is always nearest to its own site, which the gradient then points from.
  const sites = chunks(field('nearest', 0.5).sampleGradient(centres.flat()), 4).map((sample, place) =>
    centres[place].map((part, axis) => part - 2 * sample[3] * sample[axis]),
  );
  const ids = field('id', 0).sample(centres.flat());

  function bruteForce(point, reach) {
    const [cx, cy, cz] = point.map((part) => Math.floor(part) + SPAN / 2);
    const found = { first: Infinity, second: Infinity };
    const tall = dimensions === 2 ? 0 : reach;
    for (let z = cz - reach; z <= cz + reach; z++) {
      for (let y = cy - tall; y <= cy + tall; y++) {
        for (let x = cx - reach; x <= cx + reach; x++) {
          const place = x + SPAN * (y + SPAN * z);
          const site = sites[place];
          const distance = Math.sqrt(
            (site[0] - point[0]) ** 2 + (tall && (site[1] - point[1]) ** 2) + (site[2] - point[2]) ** 2,
          );
          found.second = Math.min(found.second, Math.max(distance, found.first));
          if (distance < found.first) Object.assign(found, { first: distance, id: ids[place] });
        }
      }
    }
    return found;
  }

  test('it equals a brute-force search seven cells wide, where in 3D three cells would miss', () => {
    const points = scattered(200_000, 3.99);
    const [nearest, edge, id] = ['nearest', 'edge', 'id'].map((output) => field(output).sample(points.flat()));
    const truth = points.map((point) => bruteForce(point, 3));
    expect(largest(truth.map(({ first }, at) => Math.abs(first - nearest[at])))).toBeLessThan(2e-6);
    expect(largest(truth.map(({ first, second }, at) => Math.abs(second - first - edge[at])))).toBeLessThan(3e-6);
    expect(truth.filter((found, at) => found.id !== id[at] && found.second - found.first > 1e-5)).toEqual([]);
    if (dimensions === 2) return;
    expect(points.filter((point, at) => bruteForce(point, 1).second > truth[at].second + 1e-4).length).toBeGreaterThan(
      0,
    );
  });

  test('sites fill their cells evenly, and ids are uniform and unrelated to them', () => {
    const offsets = axes.map((axis) => sites.map((site, place) => site[axis] - centres[place][axis]));
    const noise = 4 / Math.sqrt(SPAN ** dimensions);
    for (const offset of offsets) {
      expect(largest(offset.map(Math.abs))).toBeLessThan(0.5001);
      expect(Math.abs(mean(offset.map(Math.abs)) - 0.25)).toBeLessThan(0.15 * noise);
      expect(Math.abs(correlation(offset, ids))).toBeLessThan(noise);
      expect(Math.abs(correlation(offset.slice(1), offset.slice(0, -1)))).toBeLessThan(noise);
    }
    expect(Math.abs(correlation(offsets[0], offsets[1]))).toBeLessThan(noise);
    expect(least(ids)).toBeGreaterThanOrEqual(0);
    expect(largest(ids)).toBeLessThan(1);
    expect(Math.abs(mean(ids) - 0.5)).toBeLessThan(0.3 * noise);
  });

  test.each(['nearest', 'edge', 'id'])('%s is finite at any coordinate', (output) => {
    const points = [1e7, 2 ** 31, 1e20, 3e38].flatMap((size) => [size, -size, size, -size, 0.5, 1e-40]);
    expect(cellular({ output, dimensions, frequency: 8 }).sampleGradient(points).every(Number.isFinite)).toBe(true);
  });
});

describe.each([
  ['smoothMin', k.smoothMin, k.min, 1],
  ['smoothMax', k.smoothMax, k.max, -1],
])('%s', (name, smooth, sharp, sign) => {
  const blended = defineNode({ name, kernel: ({ x, y }) => smooth(x, y, 0.5) })();
  const plain = defineNode({ name: 'sharp', kernel: ({ x, y }) => sharp(x, y) })();
  const points = scattered(2000, 1);

  test('never passes the sharp one, and equals it, gradient too, a blend apart', () => {
    const sharpValues = plain.sample(points.flat());
    expect(blended.sample(points.flat()).every((value, at) => sign * value <= sign * sharpValues[at])).toBe(true);
    const apart = points.filter(([x, y]) => Math.abs(x - y) >= 0.5).flat();
    expect(apart.length).toBeGreaterThan(1000);
    expect(sameBits(...[blended, plain].map((field) => field.sampleGradient(apart).map((part) => part + 0)))).toBe(
      true,
    );
  });

  test('weighs both inputs alike on an exact tie', () => {
    expect([...blended.sampleGradient([1, 1, 0])]).toEqual([0.5, 0.5, 0, 1 - sign * 0.125]);
  });
});

test("a wide box's bounds are the whole range of each output, and a kernel gets the nearest unless it asks", () => {
  const wide = { min: [0, 0, 0], max: [9, 9, 9] };
  const own = defineNode({ name: 'own', kernel: (point) => k.cellularNoise(point, 1, { jitter: 0 }) })();
  expect(own.sample([0.5, 3.25, -0.5])[0]).toBe(0.25);
  expect(own.bound(wide)).toEqual([0, expect.closeTo(Math.sqrt(3), 3)]);
  expect(cellular({ output: 'id' }).bound(wide)).toEqual([0, 1 - 2 ** -24]);
});
