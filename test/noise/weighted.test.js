import { add, defineNode, mul, smoothstep, sphere, weightedCells } from 'terrella/field';
import * as k from 'terrella/kernel';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Random } from '../../src/math/random.ts';
import { watchCompiles } from '../support/backends.js';
import { largest, mean, sameBits, scattered } from '../support/points.js';

afterEach(() => vi.restoreAllMocks());

/** The sites of the lattice, written again in float64 and plain integers. */
function siteOracle({ seed, drift, time }) {
  const salt = new Random(seed, 'weighted cells').word();
  const salts = [salt, Math.imul(salt, 0x27d4eb2f), 0];
  const mix = (word) => ((product) => product ^ (product >>> 15))(Math.imul(word ^ (word >>> 16), 0x7feb352d));
  const sways = [Math.cos(time), Math.sin(time), Math.sin(0.618034 * time)].map((sway) => (2 / 3) * drift * sway);
  return (cell) => {
    const hash = mix(
      cell.reduce(
        (all, at, axis) => all ^ (Math.imul(at, [0x9e3779b1, 0x85ebca77, 0xc2b2ae3d][axis]) + salts[axis]),
        0,
      ),
    );
    const part = (word, axis) => (word << (11 * axis)) / 2 ** 32;
    const stray = (axis) =>
      sways.reduce((sum, sway, use) => sum + sway * part(mix(hash + use + 1), axis), part(hash, axis));
    const middle = cell.map((at) => at + 0.5);
    return {
      middle,
      site: middle.map((at, axis) => at + stray(axis)),
      base: 0.5 + (mix(hash + 4) >>> 8) / 2 ** 25,
      id: (mix(hash) >>> 8) / 2 ** 24,
    };
  };
}

/** Heavy ground with light spots in it, where a far site can beat every near one. */
const spotted = defineNode({
  name: 'spotted',
  parameters: { ratio: { default: 1 } },
  kernel: ({ x, z }, { ratio }) =>
    k
      .smoothstep(0.9, 0.3, k.sin(x.mul(0.61)).mul(k.cos(z.mul(0.47))))
      .mul(ratio.mul(2))
      .add(0.5),
});
function spottedAt(x, z, ratio) {
  const t = Math.min(1, Math.max(0, (Math.sin(0.61 * x) * Math.cos(0.47 * z) - 0.9) / -0.6));
  return t * t * (3 - 2 * t) * 2 * ratio + 0.5;
}

function bruteForce(point, reach, settings, sites) {
  const { ratio, readAt, blend } = settings;
  const found = { nearest: Infinity, second: Infinity, smooth: ratio };
  const [ci, cj, ck] = point.map(Math.floor);
  const deep = point.length === 3 ? reach : 0;
  for (let c = -deep; c <= deep; c++) {
    for (let b = -reach; b <= reach; b++) {
      for (let a = -reach; a <= reach; a++) {
        const { site, middle, base, id } = sites(deep ? [ci + a, cj + b, ck + c] : [ci + a, cj + b]);
        const at = readAt === 'site' ? site : middle;
        const weight = Math.min(ratio, Math.max(1, base * spottedAt(at[0], at.at(-1), ratio)));
        const distance = weight * Math.sqrt(site.reduce((sum, part, axis) => sum + (part - point[axis]) ** 2, 0));
        found.second = Math.min(found.second, Math.max(distance, found.nearest));
        if (distance < found.nearest) Object.assign(found, { nearest: distance, id });
        found.smooth =
          Math.min(found.smooth, distance) - Math.max(0, blend - Math.abs(found.smooth - distance)) ** 2 / (4 * blend);
      }
    }
  }
  const [edge, smooth] = [found.second - found.nearest, Math.max(0, found.smooth)];
  return { ...found, edge, smooth, web: Math.min(1, Math.max(smooth ** 2, Math.exp(-((edge / 0.1) ** 2)))) };
}

function remembered(make) {
  const made = new Map();
  return (cell) => {
    const key = cell.reduce((sum, at) => sum * 1000 + at, 0);
    return made.get(key) ?? made.set(key, make(cell)).get(key);
  };
}

describe.each([2, 3])('in %i dimensions', (dimensions) => {
  test.each([2, 5, 12, 16])('at %i to 1 it equals a wide brute-force search, with drift', (ratio) => {
    const settings = { seed: 3, drift: 0.4, time: 1.7, blend: 0.3, readAt: ratio === 5 ? 'cell' : 'site' };
    const points = dimensions === 2 ? scattered(500, 20) : scattered(ratio > 5 ? 20 : 100, 6);
    const flat = points.map(([x, y, z]) => (dimensions === 2 ? [x, z] : [x, y, z]));
    const sites = remembered(siteOracle(settings));
    const reach = dimensions === 2 ? 40 : ratio + 4;
    const truth = flat.map((point) => bruteForce(point, reach, { ...settings, ratio }, sites));
    // No site beyond that search can come under the second, or touch the smooth minimum.
    expect(Math.max(largest(truth.map(({ second }) => second)), ratio + 0.3)).toBeLessThan(reach - 0.4);
    for (const output of ['nearest', 'second', 'edge', 'id', 'smooth', 'web']) {
      const field = weightedCells({
        ...settings,
        dimensions,
        output,
        weight: spotted({ ratio }),
        weightRange: [1, ratio],
      });
      const errors = field.sample(points.flat()).map((value, at) => Math.abs(value - truth[at][output]));
      expect(largest(errors), output).toBeLessThan(output === 'web' ? 1e-3 : 2e-4);
    }

    const narrow = flat.map((point) => bruteForce(point, 2, { ...settings, ratio }, sites));
    // The control: five cells a side are not enough.
    if (ratio >= 12) expect(largest(narrow.map(({ nearest }, at) => nearest - truth[at].nearest))).toBeGreaterThan(0.1);
  });
});

describe('with four orbiting wells', () => {
  const wellsAt = (time) =>
    [0, 1, 2, 3].map((well) => [
      4 * Math.cos(0.5 * time + (well * Math.PI) / 2),
      0,
      4 * Math.sin(0.5 * time + (well * Math.PI) / 2),
    ]);
  const cellsAt = (time, output) => {
    const wells = wellsAt(time).map((center) => mul(smoothstep(sphere({ center, radius: 0 }), { from: [2, 0.6] }), 7));
    return weightedCells({
      seed: 5,
      dimensions: 2,
      output,
      weight: add(1, ...wells),
      weightRange: [0.5, 8],
      drift: 0.3,
      time,
    });
  };

  /** The largest change between neighbours, among 400 steps over a stretch. Then ten times closer, about that one. */
  function steps(valuesAt, from, to) {
    const along = (start, step, count) => {
      const values = valuesAt(Array.from({ length: count + 1 }, (_, at) => start + at * step));
      const changes = values.slice(1).map((value, at) => Math.abs(value - values[at]));
      return { change: largest(changes), where: start + step * changes.indexOf(largest(changes)) };
    };
    const step = (to - from) / 400;
    const wide = along(from, step, 400);
    const close = along(wide.where - step, step / 10, 30);
    return [close.change, along(close.where - step / 10, step / 100, 30).change];
  }

  test.each(['nearest', 'second', 'smooth', 'web'])(
    'the largest step of %s shrinks tenfold, in space and in time',
    (output) => {
      const field = cellsAt(0.3, output);
      const inSpace = scattered(20, 1.2).map(([, , z]) =>
        steps((xs) => [...field.sample(xs.flatMap((x) => [x, 0, 0.6 + z]))], 1, 7),
      );
      const probes = scattered(4, 1).map(([x, , z]) => [3.5 + x, 0, 2 + z]);
      const inTime = probes.map((probe) =>
        steps((times) => times.map((time) => cellsAt(time, output).sample(probe)[0]), 0, 2),
      );
      for (const lines of [inSpace, inTime]) {
        const [coarse, fine] = [0, 1].map((scale) => largest(lines.map((line) => line[scale])));
        expect(coarse / fine).toBeGreaterThan(8.5);
        expect(coarse / fine).toBeLessThan(11);
      }
    },
  );

  test('cells are smaller near the wells', () => {
    const near = [];
    const far = [];
    const points = Array.from({ length: 120 * 120 }, (_, at) => [
      (at % 120) / 6 - 10,
      0,
      Math.floor(at / 120) / 6 - 10,
    ]);
    for (const time of [0, 1, 2, 3, 4, 5]) {
      const ids = cellsAt(time, 'id').sample(points.flat());
      const cells = new Map();
      points.forEach((point, at) => cells.set(ids[at], [...(cells.get(ids[at]) ?? []), point]));
      for (const members of cells.values()) {
        const [x, z] = [0, 2].map((axis) => mean(members.map((point) => point[axis])));
        const toWell = Math.min(...wellsAt(time).map((well) => Math.hypot(well[0] - x, well[2] - z)));
        if (Math.max(Math.abs(x), Math.abs(z)) < 8.5) (toWell < 1 ? near : toWell > 3 ? far : []).push(members.length);
      }
    }
    expect(near.length).toBeGreaterThan(20);
    expect(mean(near)).toBeLessThan(0.5 * mean(far));
  });

  test('a new time compiles nothing, and moves the cells', () => {
    const points = scattered(50, 6).flat();
    const before = cellsAt(0, 'web').sample(points);
    const compiles = watchCompiles();
    expect(sameBits(cellsAt(9.5, 'web').sample(points), before)).toBe(false);
    expect(compiles).not.toHaveBeenCalled();
  });
});

test('a small box gets a tight bound', () => {
  const [low, high] = weightedCells({ weightRange: [1, 16], weight: 9 }).bound({
    min: [0.99, 0, 0],
    max: [1.01, 0.02, 0.02],
  });
  expect(high - low).toBeLessThan(0.6);
});

test.each([
  [[2, 1], 'weightRange is [2, 1]; expected [least, greatest], in that order'],
  [[0, 1], 'weightRange is [0, 1]; expected [least, greatest], in that order, from 0.000001'],
  [[-1, 1], 'weightRange is [-1, 1]'],
  [[1, 16.5], 'weightRange is [1, 16.5]; expected a ratio of at most 16 to 1'],
])('a weight range of %j is refused', (weightRange, message) => {
  expect(() => weightedCells({ weightRange })).toThrow(`weightedCells: ${message}`);
});
