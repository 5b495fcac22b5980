import { buildBody, InputError, loadDefinition, planet } from 'terrella';
import { expect, test } from 'vitest';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { BARE } from '../support/bodies.js';
import { centralDifference, exactValue, steepestSlope } from '../support/oracles.js';
import * as p from '../support/points.js';

const [CRATER, PAD] = [p.unit([-0.2, 0.4, 1]), p.unit([1, 0.1, 0.3])];
const placed = { craters: [{ direction: p.times(CRATER, 5), radius: 0.2 }], pads: [{ direction: PAD, radius: 0.08 }] };
const [plain, body] = [planet({ preset: 'moon' }), planet({ preset: 'moon', placed })];

/** Directions at a chord's distance from a centre. */
function ring(centre, chord, count = 24) {
  const angle = 2 * Math.asin(chord / 2);
  return p
    .directions(count)
    .map((other) => p.plus(p.times(centre, Math.cos(angle)), p.unit(p.cross(centre, other)), Math.sin(angle)));
}
const heightsOf = (world, ways) => ways.map((way) => world.surfaceAt(way).height);
const worst = (values, expected) => p.largest(values.map((value) => Math.abs(value - expected)));

test('a crater has the rim, floor and reach that it was given', () => {
  const crater = { direction: CRATER, radius: 0.3, depth: 0.4, rim: 0.1 };
  const lone = planet({ ...BARE, placed: { craters: [crater] } });
  const at = (x) => heightsOf(lone, ring(CRATER, 0.3 * x));
  expect(worst(at(1), 0.3 * 0.1)).toBeLessThan(1e-6);
  expect(worst(at(0.8), 0.3 * (0.1 - 0.4 * 0.36))).toBeLessThan(1e-6);
  expect(worst(at(1.5), (0.3 * 0.1) / 8)).toBeLessThan(1e-6);
  expect(worst(at(2.01), 0)).toBeLessThan(1e-6);
  const materialsAt = (world, x) => new Set(ring(CRATER, 0.3 * x).map((way) => world.surfaceAt(way).material));
  expect([0.4, 1, 4.1].map((x) => [...materialsAt(lone, x)])).toEqual([['floor'], ['ejecta'], ['rock']]);
  expect(materialsAt(planet({ ...BARE, placed: { craters: [{ ...crater, rays: 0 }] } }), 1)).toEqual(new Set(['rim']));
});

test('a crater wipes out the small craters under it', () => {
  const pitted = { relief: { amplitude: 0 }, craters: { frequency: 12, density: 1 } };
  const roughness = (options) => {
    const heights = heightsOf(planet({ ...pitted, ...options }), ring(CRATER, 0.1, 100));
    return p.largest(heights) - p.least(heights);
  };
  expect(roughness({})).toBeGreaterThan(0.005);
  expect(roughness({ placed: { craters: placed.craters } })).toBeLessThan(0.25 * roughness({}));
});

test('distant ground keeps every bit', () => {
  const far = p.directions(400).filter((way) => p.norm(p.minus(way, CRATER)) > 0.81 && p.norm(p.minus(way, PAD)) > 0.4);
  expect(far.length).toBeGreaterThan(200);
  expect(body.surfacesAt(far.flat())).toEqual(plain.surfacesAt(far.flat()));
});

test.each([undefined, -0.1, 0.15])('a pad of height %s is a plane, out to its edge', (height) => {
  const port = planet({ preset: 'moon', placed: { pads: [{ ...placed.pads[0], height }] } });
  const ways = [PAD, ...[0.01, 0.05, 0.0795].flatMap((chord) => ring(PAD, chord))];
  const grounds = ways.map((way) => port.surfaceAt(way));
  const level = 1 + (height ?? plain.surfaceAt(PAD).height);
  const levels = (points) => points.map(({ position }) => p.dot(position, PAD));
  expect(worst(levels(grounds), level)).toBeLessThan(1e-6);
  expect(p.largest(grounds.map(({ normal }) => p.degreesBetween(normal, PAD)))).toBeLessThan(0.001);
  expect(grounds.every(({ material }) => material === 'pad')).toBe(true);
  expect(worst(levels(ways.map((way) => plain.surfaceAt(way))), level)).toBeGreaterThan(0.003);
  expect(port.raycast(p.times(PAD, 3), p.times(PAD, -1)).distance).toBeCloseTo(3 - level, 5);
});

test("a pad's marking shows where the mesh can carry it, and nowhere else", () => {
  const port = planet({ ...BARE, palette: { pad: '#000000', marking: '#ff0000' }, placed: { pads: placed.pads } });
  const reds = (chord) => ring(PAD, chord).map((way) => port.surfaceAt(way).color[0]);
  expect([worst(reds(0.78 * 0.08), 1), worst(reds(0.6 * 0.08), 0)].map(Math.fround)).toEqual([0, 0]);
  const { positions, colors } = buildBody(port, { grid: 24, patch: 4 });
  const onPad = p.chunks(colors, 3).filter((_, at) => p.norm(p.minus(PAD, positions.subarray(3 * at))) < 0.07);
  expect(onPad.length).toBeGreaterThan(10);
  expect(p.largest(onPad.flat())).toBe(0);
});

test('the ground is continuous across every border of a crater and a pad, and has its exact gradient between', () => {
  const raised = { ...placed, pads: [{ ...placed.pads[0], height: 0.1 }] };
  const { field } = planet({ preset: 'moon', placed: raised });
  const value = exactValue(field);
  for (const [centre, chord] of [...[0.25, 1, 1.9, 2, 4].map((x) => [CRATER, 0.2 * x]), [PAD, 0.08], [PAD, 0.16]]) {
    const [inner, outer] = [ring(centre, chord - 3e-4, 3), ring(centre, chord + 4e-4, 3)];
    expect(p.largest(inner.map((from, at) => steepestSlope(value, from, outer[at], 19)))).toBeLessThan(30);
    const slopes = p.chunks(field.sampleGradient(outer.flat()), 4);
    const errors = outer.map((at, i) => p.degreesBetween(slopes[i].slice(0, 3), centralDifference(value, at, 1e-7)));
    expect(p.largest(errors)).toBeLessThan(0.1);
  }
});

test.each([
  ['usual', placed],
  ['largest', { craters: [{ direction: CRATER, radius: 0.9, depth: 1, rim: 0.5, softness: 0.3 }] }],
  ['tallest', { pads: [{ direction: PAD, radius: 0.5, height: 4, bank: 10 }] }],
  ['deepest', { pads: [{ direction: PAD, radius: 0.5, height: -0.8, bank: 0.1 }] }],
  ['smallest', { craters: [{ direction: CRATER, radius: 1e-4, depth: 0 }], pads: [{ direction: PAD, radius: 1e-4 }] }],
  ['polar', { craters: [{ direction: [0, -1, 0] }], pads: [{ direction: [0, 1, 0] }] }],
  ['most', { craters: Array(256).fill({ direction: CRATER }), pads: Array(256).fill({ direction: PAD }) }],
])('with the %s features, bounds hold, rays hit and the mesh is sound', (_, features) => {
  const world = planet({ preset: 'moon', placed: features });
  const centres = [...(features.craters ?? []).slice(0, 1), ...(features.pads ?? []).slice(0, 1)];
  for (const way of centres.map(({ direction }) => p.unit(direction))) {
    const { position, normal, color } = world.surfaceAt(way);
    expect([...normal, ...color].every(Number.isFinite)).toBe(true);
    expect(p.norm(p.minus(world.raycast(p.times(way, 99), p.times(way, -1)).position, position))).toBeLessThan(2e-5);
    for (const [at, centre] of [way, ...[0.08, 0.2, 0.4].flatMap((chord) => ring(way, chord, 2))].entries()) {
      const reach = [0.003, 0.03, 0.3][at % 3];
      const [min, max] = [-reach, reach].map((offset) => p.plus(centre, [1, 1, 1], offset));
      const [low, high] = world.field.bound({ min, max });
      const values = world.field.sample(p.scattered(100, 0.999 * reach).flatMap((offset) => p.plus(centre, offset)));
      expect(values.every((value) => low <= value && value <= high) && Number.isFinite(high - low)).toBe(true);
    }
  }
  const mesh = buildBody(world, { grid: 12, patch: 2, focus: { direction: centres[0].direction, patch: 8 } });
  expect(audit(mesh)).toMatchObject(SOUND_PLANET);
});

test("they come back from JSON the same, with each pad's height written down", () => {
  const saved = JSON.parse(JSON.stringify(body));
  expect(saved.placed.pads[0].height).toBeCloseTo(plain.surfaceAt(PAD).height, 5);
  expect(loadDefinition(saved).toJSON()).toEqual(saved);
  const [again, first, none] = [loadDefinition(saved), body, plain].map((world) => buildBody(world, { grid: 8 }));
  expect(again).toEqual(first);
  expect(again).not.toEqual(none);
});

test.each([
  [{ craters: [{}] }, 'placed.craters[0].direction is missing'],
  [{ craters: [{ direction: [0, 0, 0] }] }, 'not all zero'],
  [{ craters: [{ direction: PAD, radius: 0 }] }, 'placed.craters[0].radius is 0'],
  [{ pads: [{ direction: PAD, hieght: 0 }] }, 'did you mean "height"?'],
  [{ pads: { direction: PAD } }, 'placed.pads is an object'],
  [{ pads: Array(257).fill({ direction: PAD }) }, '256'],
])('bad features %# are refused', (features, message) => {
  expect(() => planet({ placed: features })).toThrow(InputError);
  expect(() => planet({ placed: features })).toThrow(message);
});
