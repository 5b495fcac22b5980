import { planet } from 'terrella';
import { fbm, mul, rotate, scale, translate } from 'terrella/field';
import { fieldWorld } from 'terrella/world';
import { describe, expect, test, vi } from 'vitest';
import { PRESET_NAMES } from '../../src/planet/presets.ts';
import { chunks, cross, directions, dot, minus, norm, plus, times, unit } from '../support/points.js';

const FINE = { relief: { octaves: 16 } };
const BARE = { relief: { amplitude: 0 }, craters: { layers: 0 } };
const ROUGHEST = {
  material: 'ice',
  active: true,
  eroded: true,
  aeolian: true,
  relief: { amplitude: 0.6, frequency: 32, gain: 0.8, octaves: 16, mountains: 0.4 },
  craters: { frequency: 32, lacunarity: 3, layers: 12, density: 1, depth: 1, rim: 0.5, gain: 1 },
  erosion: { depth: 0.1, frequency: 64, octaves: 8 },
  cracks: { frequency: 8, scales: 4, width: 0.1, height: 1 },
  dunes: { height: 0.4, frequency: 8, sandLevel: 1, rippleHeight: 0.05, rippleFrequency: 64 },
};
/** Each has one term at its steepest, with nothing else to hide behind. */
const STEEP = {
  hills: { ...BARE, relief: { amplitude: 0.3, frequency: 8, gain: 0.8, octaves: 2 } },
  mountains: { ...BARE, relief: { amplitude: 0.001, frequency: 4, octaves: 1, mountains: 0.4, flattening: 2 } },
  craters: { ...BARE, craters: { frequency: 4, layers: 5, density: 1, depth: 1, rim: 0.5, gain: 1, softness: 0 } },
  crests: { ...BARE, aeolian: true, dunes: { height: 0.4, frequency: 8, rippleHeight: 0 } },
  ripples: { ...BARE, aeolian: true, dunes: { height: 0, sandLevel: 1, rippleHeight: 0.05, rippleFrequency: 20 } },
  cracks: { ...BARE, material: 'ice', active: true, cracks: { frequency: 2, scales: 2, width: 1, height: 1 } },
  gullies: { ...BARE, relief: { amplitude: 0.05, octaves: 2 }, eroded: true, erosion: { depth: 0.1, frequency: 30 } },
  bowls: {
    ...BARE,
    placed: { craters: directions(5).map((direction) => ({ direction, radius: 0.6, depth: 1, rim: 0.5 })) },
  },
  pads: {
    ...BARE,
    placed: { pads: directions(5).map((direction) => ({ direction, radius: 0.2, height: 1, bank: 5 })) },
  },
  'extra height': { ...BARE, extraHeight: mul(fbm({ frequency: 20, octaves: 2 }), 0.1) },
};

/** From space, level with the highest ground within `reach` of a direction, and `clearance` above it. */
function grazingRay(body, up, clearance, reach = 1, lead = 6) {
  const way = unit(cross(up, [0.2, 0.9, 0.4]));
  const below = Array.from({ length: 1001 }, (_, step) => plus(up, way, reach * (step / 500 - 1)));
  const top = Math.max(...chunks(body.surfacesAt(below.flat()).positions, 3).map((position) => dot(position, up)));
  return [plus(times(up, top + clearance), way, -lead), way];
}

/** How many points and boxes some rays evaluate. */
function workOf(target, rays) {
  const evaluate = vi.spyOn(target.field.program, 'evaluate');
  for (const ray of rays) target.raycast(...ray);
  const work = evaluate.mock.calls.reduce((sum, [spec, , [input]]) => sum + input.length / spec.signature.inputs[0], 0);
  evaluate.mockRestore();
  return work;
}

const hairRays = (body, count) => directions(count, 4).map((up, at) => grazingRay(body, up, at % 2 ? 1e-3 : -1e-3));

describe('the work of a grazing ray', () => {
  test.each(PRESET_NAMES)('on %s is under three times as much with 16 octaves', (preset) => {
    const [fine, plain] = [planet({ preset, ...FINE }), planet({ preset })];
    const rays = hairRays(fine, 12);
    expect(workOf(fine, rays) / workOf(plain, rays)).toBeLessThan(3);
  });

  test('stays so on a planet with an extra height, and on one that is a world', () => {
    const rays = hairRays(planet({ preset: 'mars' }), 4);
    const [fine, plain] = [FINE, {}].map((options) => {
      const world = fieldWorld(scale(planet({ preset: 'mars', ...options }).field, 500));
      const enlarged = rays.map(([origin, way]) => [times(origin, 500), way]);
      return [workOf(planet({ preset: 'mars', extraHeight: 0, ...options }), rays), workOf(world, enlarged)];
    });
    expect(Math.max(fine[0] / plain[0], fine[1] / plain[1])).toBeLessThan(4);
  });

  test('that skims a pad is under five points for each step', () => {
    const body = planet({
      preset: 'moon',
      ...FINE,
      placed: { pads: [{ direction: [0, 1, 0], radius: 0.1, height: 0 }] },
    });
    expect(workOf(body, [[[-0.09, 1 + 3e-7, 0], [1, 0, 0], { maxDistance: 0.18 }]])).toBeLessThan((5 * 0.18) / 1e-5);
  });

  test('stays small beside a steep pad on the far side', () => {
    const pads = [{ direction: [0, -1, 0], radius: 1e-4, height: 1, bank: 10 }];
    const body = planet({ preset: 'moon', ...FINE, placed: { pads } });
    expect(workOf(body, [grazingRay(body, [0, 1, 0], 0.05)])).toBeLessThan(8000);
  });

  test('on the roughest planet is under a quarter of the steps along it', () => {
    const body = planet(ROUGHEST);
    const ray = grazingRay(body, [1, 0, 0], 0.6);
    expect(workOf(body, [ray])).toBeLessThan(6 / 1e-5 / 4);
  });
});

/** The most by which the field is seen to fall on the way between two points, over the most that it may. */
function steepestShare(field, middle, radius, length) {
  let ways = directions(600, 1).map((up, at) => [up, directions(7, 2)[at % 7]]);
  let most = 0;
  for (const reach of [0.03, 0.01, 0.003, 0.001]) {
    const ends = ways.map(([up, aim]) => {
      const from = plus(middle, up, radius).map(Math.fround);
      return [from, plus(from, unit(cross(up, aim)), length * radius).map(Math.fround)];
    });
    const values = field.sample(ends.flat(2));
    // A fall to the middle of a way that is twice as long is as much as this change, were both sides alike.
    const shares = ends.map(([from, to], at) => {
      const allowed = field.traits.fall(from, plus(to, minus(to, from), 1));
      return [Math.abs(values[2 * at] - values[2 * at + 1]) / allowed, ways[at]];
    });
    shares.sort((a, b) => b[0] - a[0]);
    most = Math.max(most, shares[0][0]);
    // The search goes on around the steepest.
    ways = directions(600, 3).map((nudge, at) => {
      const [up, aim] = shares[at % 10][1];
      return [unit(plus(up, nudge, (reach * at) / 600)), unit(plus(aim, nudge, 0.4))];
    });
  }
  return most;
}

describe('no ground is found to be steeper than rays allow for', () => {
  const steepest = (field, middle = [0, 0, 0], radius = 1) =>
    Math.max(...[1e-4, 3e-3].map((length) => steepestShare(field, middle, radius, length)));

  test.each(PRESET_NAMES)('on %s', (preset) => {
    expect(steepest(planet({ preset, ...FINE }).field)).toBeLessThan(1);
  });

  test.each(Object.keys(STEEP))('among %s', (name) => {
    const share = steepest(planet(STEEP[name]).field);
    expect(share).toBeLessThan(1);
    expect(share).toBeGreaterThan(0.1);
  });

  test('once it is stretched, turned and moved', () => {
    const stretched = scale(planet(STEEP.hills).field, [40, 20, 30]);
    const moved = translate(rotate(stretched, { axis: [1, 2, 3], angle: 1 }), [90, 5, 0]);
    const share = steepest(moved, [90, 5, 0], 25);
    expect(share).toBeLessThan(1);
    expect(share).toBeGreaterThan(0.5);
  });
});

describe('a ray finds all the ground that dense sampling does', () => {
  const BODIES = [
    ...['moon', 'io', 'europa', 'mars', 'earth'].map((preset) => [preset, { preset, ...FINE }]),
    ...Object.entries(STEEP).map(([name, options]) => [
      name,
      {
        ...options,
        placed: {
          ...options.placed,
          craters: [...(options.placed?.craters ?? []), { direction: [0, 1, 0], radius: 1e-4, depth: 0, rim: 0 }],
        },
      },
    ]),
  ];

  test.each(BODIES)('on %s, in steps of under 0.0001', (_, options) => {
    const body = planet(options);
    const [step, count] = [5e-5, 2400];
    const verdicts = directions(24, 5).map((up, at) => {
      const [origin, way] = grazingRay(body, up, [1e-3, -3e-5, -3e-4, -3e-3][at % 4], 0.06, 0.06);
      const points = Float32Array.from(
        { length: 3 * count },
        (__, index) => origin[index % 3] + way[index % 3] * step * Math.floor(index / 3),
      );
      // Ground that is thinner than a step is found only by luck.
      const first = body.field.sample(points).findIndex((value, index, all) => Math.max(value, all[index + 1]) <= 0);
      const hit = body.raycast(origin, way, { maxDistance: step * count });
      if (first < 0) return 'clear';
      return hit && hit.distance <= step * (first + 1) ? 'found' : 'missed';
    });
    expect(new Set(verdicts)).toEqual(new Set(['clear', 'found']));
  });

  test('and at the end of a ray that is dear enough to try bounds', () => {
    const pads = [{ direction: [0, -1, 0], radius: 1e-4, height: 1, bank: 10 }];
    const [plain, padded] = [[], pads].map((some) => planet({ preset: 'moon', ...FINE, placed: { pads: some } }));
    const rays = directions(12, 6).map((up) => grazingRay(plain, unit(plus([0, 2, 0], up)), -3e-4));
    expect(workOf(padded, rays) / rays.length).toBeGreaterThan(4000);
    for (const ray of rays) expect(padded.raycast(...ray).distance).toBeCloseTo(plain.raycast(...ray).distance, 4);
  });

  test('and in a world, the fills over it', () => {
    const bare = fieldWorld(scale(planet({ preset: 'moon', ...FINE }).field, 500));
    const center = [3, 620, 0];
    const hit = bare.edit({ brush: 'sphere', mode: 'fill', center, radius: 0.2 }).raycast([-300, 620, 0], [1, 0, 0]);
    expect(norm(minus(hit.position, center))).toBeCloseTo(0.2, 3);
  });
});
