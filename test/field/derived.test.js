// What is derived from a node's one definition holds for every kind of node.
import fc from 'fast-check';
import { loadDefinition } from 'terrella';
import { describe, expect, test } from 'vitest';
import { BOUND, GRADIENT, VALUE } from '../../src/field/program/kernel-specs.ts';
import { FIELD_NODES } from '../../src/field/saving/load.ts';
import { everyNode } from '../support/fields.js';
import { centralDifference, exactValue, onBothBackEnds } from '../support/oracles.js';
import { chunks, minus, norm, quantile, sameBits, scattered } from '../support/points.js';

const FIELDS = everyNode();
const points = scattered(301, 2);
const flat = Float32Array.from(points.flat());

test('no kind of node is left out of these tests', () => {
  expect(Object.values(FIELDS).map(({ type }) => type)).toEqual(expect.arrayContaining(FIELD_NODES));
});

describe.each(Object.entries(FIELDS))('%s', (name, field) => {
  test('its kernels equal the float32 reference bit for bit', () => {
    const boxes = Float32Array.from(
      points.slice(0, 40).flatMap((low, at) => [...low, ...low.map((part) => part + at / 100)]),
    );
    for (const [spec, inputs] of [
      [VALUE, flat],
      [GRADIENT, flat],
      [BOUND, boxes],
    ]) {
      expect(sameBits(...onBothBackEnds(field, spec, inputs, 0.05))).toBe(true);
    }
  });

  test('a value is the same with its gradient, and in any order', () => {
    const values = field.sample(flat);
    expect(
      sameBits(
        field.sampleGradient(flat).filter((_, at) => at % 4 === 3),
        values,
      ),
    ).toBe(true);
    const order = points.map((_, at) => (at * 97) % points.length);
    expect(
      sameBits(
        field.sample(order.flatMap((at) => points[at])),
        Float32Array.from(order, (at) => values[at]),
      ),
    ).toBe(true);
  });

  test('its gradient matches float64 central differences', () => {
    const value = exactValue(field);
    const errors = chunks(field.sampleGradient(flat), 4).map((sample, at) => {
      const expected = centralDifference(value, points[at], 1e-6);
      return norm(minus(sample.slice(0, 3), expected)) / (1 + norm(expected));
    });
    expect(quantile(errors, 0.99)).toBeLessThan(5e-5);
  });

  test('no sample escapes its bound', () => {
    const triple = (arbitrary) => fc.tuple(arbitrary, arbitrary, arbitrary);
    const thousandths = (low, high) => fc.integer({ min: 1000 * low, max: 1000 * high }).map((count) => count / 1000);
    const inside = scattered(60, 0.5).concat(
      [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => [1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5))),
    );
    let finite = 0;
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 4 }).map((seed) => SEEDED[seed - 1][name]),
        triple(thousandths(-2, 2)),
        fc.constantFrom(1, 1, 1, 50, 1e5, 1e9),
        triple(thousandths(0, 1)),
        fc.constantFrom(0, 1e-4, 0.02, 0.3, 4),
        fc.constantFrom(0, 0.04, 0.3),
        (seeded, centre, distance, shape, size, footprint) => {
          const at = (offset) => centre.map((part, axis) => part * distance + offset[axis] * shape[axis] * size);
          const [low, high] = seeded.bound({ min: at([-0.5, -0.5, -0.5]), max: at([0.5, 0.5, 0.5]) }, { footprint });
          if (Number.isFinite(high - low)) finite++;
          return seeded.sample(inside.flatMap(at), { footprint }).every((value) => low <= value && value <= high);
        },
      ),
      { numRuns: 400 },
    );
    expect(finite).toBeGreaterThan(390);
  });

  test('it comes back from JSON the same', () => {
    const text = JSON.stringify(field);
    const loaded = loadDefinition(JSON.parse(text));
    expect(sameBits(loaded.sampleGradient(flat), field.sampleGradient(flat))).toBe(true);
    expect(JSON.stringify(loaded)).toBe(text);
  });
});

const SEEDED = [1, 2, 'three', -4].map(everyNode);
