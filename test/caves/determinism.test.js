import fc from 'fast-check';
import { buildBody, loadDefinition } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { add, rotate, scale, sphere, translate, union, warp } from 'terrella/field';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { OPERATORS } from '../../src/caves/strata/operators.ts';
import { GRADIENT, SHADE, VALUE } from '../../src/field/program/kernel-specs.ts';
import { sampleGrid } from '../../src/field/sampling/grid.ts';
import { referenceKernel } from '../../src/kernel/backends/reference.ts';
import { watchCompiles } from '../support/backends.js';
import { audit } from '../support/audit.js';
import {
  CAVE_ARCHETYPES,
  culled,
  MIXED_STRATA,
  pointsBetween,
  randomEdits,
  unculled,
  wholeDepth,
} from '../support/caves.js';
import { bitsOf, chunks, correlation, largest, mean, sameBits } from '../support/points.js';

afterEach(() => vi.restoreAllMocks());

function mismatches(a, b) {
  const other = bitsOf(b);
  return bitsOf(a).filter((word, at) => word !== other[at]).length;
}

const wideBox = (world, reach, x = 0, z = 0) => ({
  min: [x - reach, wholeDepth(world, 60).bottom, z - reach],
  max: [x + reach, 60, z + reach],
});

describe('leaving distant primitives out changes no bit', () => {
  test.each(CAVE_ARCHETYPES)('%s', (archetype) => {
    const { field, ...world } = caveWorld({
      seed: 3,
      strata: [{ archetype, disturbances: { chasms: 1, bridges: 1, ridges: 1 } }],
    });
    const points = pointsBetween(wholeDepth(world, 10), 5000, { reach: 55 });
    const [values] = culled(field, points);
    expect(values.filter((value) => Math.abs(value) < 8).length).toBeGreaterThan(1000);
    expect(mismatches(values, unculled(field, points, wideBox(world, 110))[0])).toBe(0);
  });

  test.each([
    [7, 0],
    [2_000_000_000, 99_900],
  ])('with every boundary and edits, in gradients and colours too, at seed %i and %i m out', (seed, out) => {
    const bare = caveWorld({ seed, strata: MIXED_STRATA });
    const world = bare.edit(randomEdits(bare, 300, 40));
    const points = pointsBetween(wholeDepth(world), 2500, { reach: 30, x: out, z: -out });
    for (const spec of [GRADIENT, SHADE]) {
      const whole = unculled(world.field, points, wideBox(world, 70, out, -out), spec);
      expect(culled(world.field, points, spec).map((output, at) => mismatches(output, whole[at]))).toEqual(
        whole.map(() => 0),
      );
    }
    expect(mismatches(world.field.sample(points), culled(world.field, points)[0])).toBe(0);
  });

  test('for any values that the parameters allow, none of which gives NaN', () => {
    const anyOf = ({ schema }) => {
      const { minimum: min, maximum: max } = schema.items ?? schema;
      if (min === undefined) return fc.constant(undefined);
      const one = fc.oneof(
        fc.constantFrom(min, max),
        fc.integer({ min: 0, max: 100 }).map((share) => min + ((max - min) * share) / 100),
      );
      if (schema.items) return fc.tuple(one, one).map((ends) => ends.sort((a, b) => a - b));
      return schema.type === 'integer' ? one.map(Math.round) : one;
    };
    const names = ['rock', 'terrain', 'slab', 'rooms', 'corridors', 'shafts', 'carve', 'pillars', 'islands', 'fill'];
    const details = Object.keys(OPERATORS).filter((name) => OPERATORS[name].role === 'refinement');
    const step = (operator) =>
      fc.record({
        operator: fc.constant(operator),
        ...Object.fromEntries(
          Object.entries(OPERATORS[operator].parameters).map(([name, parameter]) => [name, anyOf(parameter)]),
        ),
        ...(operator === 'roughness' && { warp: fc.constantFrom(1, 20) }),
      });
    const stratum = fc.record({
      height: fc.constantFrom(20, 45, 120),
      operators: fc.tuple(...[...names, ...details].map(step)),
    });
    fc.assert(
      fc.property(stratum, fc.integer(), (options, seed) => {
        const world = caveWorld({ seed, strata: [options] });
        const points = pointsBetween(wholeDepth(world), 200, { reach: 25, x: 50 });
        const [values] = culled(world.field, points);
        expect(values.every((value) => Math.abs(value) <= 8)).toBe(true);
        expect(mismatches(values, unculled(world.field, points, wideBox(world, 70, 50))[0])).toBe(0);
      }),
      { numRuns: 10, endOnFailure: true },
    );
  });
});

describe('a world of every archetype', () => {
  const world = caveWorld({ seed: 7, strata: MIXED_STRATA });
  const points = pointsBetween(wholeDepth(world), 4000, { reach: 30 });

  test('a grid, whose columns are computed once, holds the values of its points', () => {
    const [first, size] = [
      [-9, -760, 20],
      [9, 770, 9],
    ];
    const { samples } = sampleGrid(world.field, { first, size, spacing: 0.5, footprint: 0.5, verdicts: false });
    const place = (sample) => [sample % 9, Math.floor(sample / 9) % 770, Math.floor(sample / 6930)];
    const each = Array.from(samples, (_, sample) => place(sample).map((at, axis) => (first[axis] + at) * 0.5));
    expect(mismatches(samples, world.field.sample(each.flat(), { footprint: 0.5 }))).toBe(0);
  });

  test('its kernels equal the float32 reference', () => {
    const [some, box] = [pointsBetween(wholeDepth(world), 60, { reach: 4 }), wideBox(world, 4)];
    const reference = new Float32Array(60);
    referenceKernel(VALUE.routine(world.field.program), VALUE.signature)(
      world.field.program.uniforms(0, box),
      [some],
      [reference],
    );
    expect(sameBits(world.field.sample(some), reference)).toBe(true);
  });

  test('another seed is unrelated, compiles nothing, and leaves the first as it was', () => {
    const before = world.field.sample(points);
    const compiles = watchCompiles();
    const other = caveWorld({ seed: 8, strata: MIXED_STRATA }).field.sample(points);
    expect(compiles).not.toHaveBeenCalled();
    expect(mismatches(before, other)).toBeGreaterThan(points.length / 6);
    expect(sameBits(world.field.sample(points), before)).toBe(true);
  });

  test('it comes back from JSON the same, as a world and as a field, with its edits', () => {
    const edited = world.edit(randomEdits(world, 50, 30));
    const expected = edited.field.sample(points);
    expect(sameBits(expected, world.field.sample(points))).toBe(false);
    expect(sameBits(loadDefinition(JSON.stringify(edited)).field.sample(points), expected)).toBe(true);
    expect(sameBits(loadDefinition(JSON.stringify(edited.field)).sample(points), expected)).toBe(true);
  });

  test('points that are not finite, or are far past the edge, harm no others', () => {
    const odd = [NaN, 0, 0, Infinity, -20, -Infinity, 3e38, -20, 1e12];
    expect(sameBits(world.field.sample([...odd, ...points]).subarray(3), world.field.sample(points))).toBe(true);
  });
});

test.each([
  [1, 0],
  [2_000_000_000, 0],
  [1, 99_900],
])('walls are as rough, and as free of steps, at seed %i and %i m out', (seed, out) => {
  const smooth = { roughness: { enabled: false } };
  const [rough, plain] = [{}, smooth].map((tune) => caveWorld({ seed, strata: [{ archetype: 'maze', tune }] }));
  const starts = chunks(pointsBetween(rough.strata[0], 6000, { reach: 40, x: out, z: out }), 3).map((point) =>
    point.map((part) => Math.round(4 * part) / 4),
  );
  const onWalls = starts.filter(
    (
      (values) => (_, at) =>
        Math.abs(values[at]) < 0.3
    )(plain.field.sample(starts.flat())),
  );
  const bumpsAt = (step) => {
    const moved = onWalls.flatMap(([x, y, z]) => [x + step, y, z]);
    const base = plain.field.sample(moved);
    return rough.field.sample(moved).map((value, at) => value - base[at]);
  };
  const [here, beside, away] = [0, 0.25, 32].map(bumpsAt);
  expect(onWalls.length).toBeGreaterThan(100);
  expect(mean(here.map(Math.abs))).toBeGreaterThan(0.1);
  expect(new Set(here).size).toBeGreaterThan(0.8 * here.length);
  expect(correlation(here, beside)).toBeGreaterThan(0.9);
  expect(Math.abs(correlation(here, away))).toBeLessThan(0.3);
});

describe('as a field like any other', () => {
  const world = caveWorld({ seed: 2, strata: ['tunnels'] });
  const points = pointsBetween(world.strata[0], 2000, { reach: 40 });

  test('it can be moved, turned, scaled and combined', () => {
    const carried = union(
      translate(scale(rotate(world.field, { angle: Math.PI / 2 }), 0.01), [5, 0, 0]),
      sphere({ center: [0, 900, 0] }),
    );
    const moved = chunks(points, 3).flatMap(([x, y, z]) => [0.01 * z + 5, 0.01 * y, -0.01 * x]);
    const expected = world.field.sample(points);
    expect(largest(carried.sample(moved).map((value, at) => Math.abs(100 * value - expected[at])))).toBeLessThan(0.01);
  });

  test('buildBody meshes a part of it, watertight', () => {
    const mesh = buildBody(world.field, { grid: 20, patch: 2, bounds: { min: [-10, -30, -10], max: [10, -12, 10] } });
    expect(audit(mesh)).toMatchObject({ open: 0, badNormals: 0 });
    expect(audit(mesh).volume).toBeLessThan(0.95 * 20 * 18 * 20);
  });

  test('a node that may read it anywhere refuses it', () => {
    expect(() => warp(add(world.field, 1), [1, 0, 0]).sample(points)).toThrow(
      'a cave world cannot be an input of "warp"',
    );
  });
});
