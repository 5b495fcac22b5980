import fc from 'fast-check';
import { buildBody, InputError, planet } from 'terrella';
import { expect, test } from 'vitest';
import { GROUPS } from '../../src/planet/parameters.ts';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { SWITCHES } from '../support/bodies.js';
import { chunks, directions, largest, least, minus, norm, sameBits } from '../support/points.js';

const heights = (options, points = directions(3000)) =>
  planet(options)
    .field.sample(points.flat())
    .map((value) => -value);

test('every switch and every shaping parameter moves the ground', () => {
  const all = { eroded: true, aeolian: true, active: true };
  for (const name of ['active', 'eroded', 'aeolian'])
    expect(sameBits(heights(all), heights({ ...all, [name]: false })), name).toBe(false);
  for (const group of ['relief', 'craters', 'flood', 'cracks', 'dunes', 'erosion']) {
    const options = { ...all, material: group === 'cracks' ? 'ice' : 'rock' };
    const saved = planet(options).toJSON();
    for (const [key, value] of Object.entries(saved[group]).filter(([name]) => name !== 'lakes')) {
      const changed = GROUPS[group][key].schema.type === 'integer' ? value - 1 : 0.8 * value || 0.01;
      expect(sameBits(heights(options), heights({ ...options, [group]: { [key]: changed } })), `${group}.${key}`).toBe(
        false,
      );
    }
  }
});

test('colours move no vertex, and other terms move no crater', () => {
  const build = (options) => buildBody(planet({ preset: 'moon', ...options }), { grid: 16, patch: 2 });
  const [plain, painted] = [build({}), build({ palette: { mid: '#ff0000' }, paint: { mottle: 2, caps: 0.3 } })];
  expect([sameBits(plain.positions, painted.positions), sameBits(plain.colors, painted.colors)]).toEqual([true, false]);

  const cratersOf = (options) => minus([...heights(options)], [...heights({ ...options, craters: { layers: 0 } })]);
  const moved = minus(cratersOf({}), cratersOf({ aeolian: true, relief: { octaves: 2, frequency: 3 } }));
  expect(largest(moved.map(Math.abs))).toBeLessThan(1e-6);
});

test('lava leaves nothing below its level', () => {
  const options = { preset: 'io', relief: { amplitude: 0.1 }, flood: { level: 0.3 }, craters: { layers: 0 } };
  expect(least(heights(options))).toBeCloseTo(0.03, 6);
});

test('giant crests show in the outline at grid 12', () => {
  const radii = (aeolian) =>
    chunks(
      buildBody(planet({ aeolian, relief: { amplitude: 0 }, craters: { layers: 0 } }), { grid: 12, patch: 1 })
        .positions,
      3,
    ).map(norm);
  expect(largest(radii(false)) - least(radii(false))).toBeLessThan(1e-6);
  expect(largest(radii(true)) - least(radii(true))).toBeGreaterThan(0.06);
});

test('sRGB #808080 is 0.216 in the mesh', () => {
  const grey = { low: '#808080', mid: '#808080', high: '#808080' };
  const { colors } = buildBody(planet({ craters: { layers: 0 }, palette: grey }), { grid: 8, patch: 1 });
  expect(largest(colors.map((channel) => Math.abs(channel - 0.21586)))).toBeLessThan(1e-5);
});

test('any parameters within range, their ends included, give a sound body', () => {
  const valueOf = ({ schema: { type, minimum: min, maximum: max } }) =>
    fc.oneof(
      fc.constantFrom(min, max),
      type === 'integer' ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true }),
    );
  const groups = Object.entries(GROUPS)
    .filter(([name]) => name !== 'palette')
    .map(([name, members]) => [
      name,
      fc.record(Object.fromEntries(Object.entries(members).map(([key, member]) => [key, valueOf(member)]))),
    ]);
  fc.assert(
    fc.property(fc.constantFrom(...SWITCHES.slice(12)), fc.record(Object.fromEntries(groups)), (switches, values) => {
      const body = planet({ ...switches, ...values });
      const mesh = buildBody(body, { grid: 12, patch: 2 });
      expect(audit(mesh)).toMatchObject(SOUND_PLANET);
      expect(mesh.colors.every(Number.isFinite)).toBe(true);
      const samples = body.field.sampleGradient([0, 0, 0, ...mesh.positions]);
      expect(samples.every(Number.isFinite) && samples[3] < 0).toBe(true);
    }),
  );
});

test('options override a preset, and a switched preset takes on its new archetype', () => {
  const mars = planet({ preset: 'mars', seed: 7 }).toJSON();
  expect(planet({ preset: 'mars', seed: 7, eroded: false, relief: { gain: 0.5 } }).toJSON()).toEqual({
    ...mars,
    eroded: false,
    relief: { ...mars.relief, gain: 0.5 },
  });
  const icy = planet({ preset: 'mars', seed: 7, material: 'ice', active: true }).toJSON();
  const { craters, palette } = planet({ seed: 7, material: 'ice', active: true }).toJSON();
  expect(icy).toMatchObject({ aeolian: true, relief: mars.relief, craters, palette });
  expect(planet({ preset: 'mars', seed: 8 }).toJSON().relief.amplitude).not.toBe(mars.relief.amplitude);
});

test.each([
  [{ preset: 'marz' }, 'planet: preset is "marz"; did you mean "mars"?'],
  [{ seed: 1.5 }, 'seed is 1.5'],
  [{ material: 'gas' }, 'one of rock, ice'],
  [{ active: 1 }, 'active is 1; expected true or false'],
  [{ craters: { density: 2 } }, 'craters.density is 2; expected a number from 0 to 1'],
  [{ crater: {} }, 'did you mean "craters"?'],
  [{ palette: { low: 'red' } }, 'palette.low is "red"'],
  ['mars', 'expected an object'],
])('%j is refused', (options, message) => {
  expect(() => planet(options)).toThrow(InputError);
  expect(() => planet(options)).toThrow(message);
});
