// Every operation, on every back end and through every transform, with awkward inputs.
import { describe, expect, test } from 'vitest';
import { differentiate } from '../../src/kernel/passes/derivative.ts';
import { bounding } from '../../src/kernel/passes/interval.ts';
import { evaluator, referenceKernel } from '../../src/kernel/backends/reference.ts';
import { POLYNOMIAL_ERROR } from '../../src/kernel/passes/transcendental.ts';
import { COMPILERS, wasmKernel } from '../support/backends.js';
import { AWKWARD, CASES, NO_UNIFORMS, ordinary, random, run, TRIPLES, wrap } from '../support/conformance.js';
import { centralDifference } from '../support/oracles.js';
import { bitsOf, chunks } from '../support/points.js';

describe.each(CASES)('%s (%s)', (op, type) => {
  const routine = wrap(op, type);

  test.each(COMPILERS)('$name equals the float32 reference bit for bit', ({ compile }) => {
    expect(bitsOf(run(compile, routine, TRIPLES))).toEqual(bitsOf(run(referenceKernel, routine, TRIPLES)));
  });

  if (op === 'bitsOf' || op === 'fromBits') return;

  test('no result escapes its interval', () => {
    const pick = () => (random() < 0.2 ? AWKWARD[1 + Math.floor(random() * (AWKWARD.length - 1))] : ordinary());
    const boxes = Array.from({ length: 2000 }, () => {
      const ends = [0, 1, 2].map(() => {
        const a = pick();
        return [a, [a, Math.fround(a + random()), pick()][Math.floor(3 * random())]].sort((x, y) => x - y);
      });
      return [...ends.map(([low]) => low), ...ends.map(([, high]) => high)];
    });
    const bounds = chunks(run(wasmKernel, bounding(routine), boxes), 2 * routine.results.length);
    const within = (low, high) => [low, high, Math.min(high, Math.max(low, low + (high - low) * random() || 0))];
    const escapes = [];
    for (let round = 0; round < 8; round++) {
      const points = boxes.map((box) =>
        [0, 1, 2].map((axis) => within(box[axis], box[axis + 3])[Math.floor(3 * random())]),
      );
      chunks(run(wasmKernel, routine, points), routine.results.length).forEach((values, at) =>
        values.forEach((value, place) => {
          const [low, high] = bounds[at].slice(2 * place);
          const unbounded = low === -Infinity && high === Infinity;
          if (!unbounded && !(low <= value && value <= high)) escapes.push({ box: boxes[at], value, low, high });
        }),
      );
    }
    expect(escapes.slice(0, 3)).toEqual([]);
    expect(bounds.filter(([low, high]) => Number.isFinite(high - low)).length).toBeGreaterThan(500);
  });

  test('first and second derivatives match central differences', () => {
    const first = differentiate(routine, [0, 1, 2]);
    for (const source of [routine, first]) {
      const values = evaluator(source, NO_UNIFORMS, 'float64');
      const slopes = evaluator(differentiate(source, [0, 1, 2]), NO_UNIFORMS, 'float64');
      for (let trial = 0; trial < 40; trial++) {
        // Clear of whole numbers, where floor and sign changes lie.
        const point = [0, 1, 2].map(() => (op === 'sqrt' ? 1 : Math.floor(6 * random() - 3)) + 0.2 + 0.6 * random());
        const expected = source.results.flatMap((_, place) =>
          centralDifference((at) => values(at)[place], point, 1e-6),
        );
        slopes(point)
          .slice(source.results.length)
          .forEach((slope, place) =>
            expect(Math.abs(slope - expected[place])).toBeLessThan(1e-5 * (1 + Math.abs(slope))),
          );
      }
    }
  });
});

test.each([
  ['sin', -100, 100, Math.sin, () => 1],
  ['cos', -100, 100, Math.cos, () => 1],
  ['exp', -87, 88, Math.exp, Math.abs],
  ['log', 1e-3, 4, Math.log, Math.abs],
  ['log', 1, 1e30, Math.log, Math.abs],
])('the polynomial for %s is within its stated error from %d to %d', (op, low, high, truth, scale) => {
  const rows = Array.from({ length: 50000 }, () => [Math.fround(low + (high - low) * random()), 0, 0]);
  const errors = Array.from(run(wasmKernel, wrap(op), rows), (value, at) => {
    const expected = truth(rows[at][0]);
    return Math.abs(value - expected) / scale(expected);
  });
  expect(Math.max(...errors)).toBeLessThan(POLYNOMIAL_ERROR);
});

test('operations mean what their names say', () => {
  const EXPECTED = {
    add: 5,
    sub: 1,
    mul: 6,
    div: 1.5,
    neg: -3,
    min: 2,
    max: 3,
    pow: 9,
    lt: 0,
    le: 0,
    eq: 0,
    select: 2,
  };
  for (const [op, value] of Object.entries(EXPECTED))
    expect(run(wasmKernel, wrap(op, 'f32'), [[3, 2, 1]])[0]).toBeCloseTo(value, 5);
  expect([
    ...run(wasmKernel, wrap('min'), [
      [NaN, 1, 0],
      [1, NaN, 0],
    ]),
  ]).toEqual([NaN, 1]);
});
