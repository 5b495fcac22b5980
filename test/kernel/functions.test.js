// Each function of the language against plain JavaScript, on both back ends.
import * as k from 'terrella/kernel';
import { expect, test } from 'vitest';
import { clamp01, complement, flipSign, nearestInt, settle } from '../../src/kernel/language/functions.ts';
import { evaluator, referenceKernel } from '../../src/kernel/backends/reference.ts';
import { packUniforms, readUniforms } from '../../src/kernel/language/uniforms.ts';
import { bool, trace } from '../../src/kernel/language/values.ts';
import { hypot, reject, transform } from '../../src/kernel/language/vec3.ts';
import { wasmKernel } from '../support/backends.js';
import { NO_UNIFORMS, run } from '../support/conformance.js';
import * as p from '../support/points.js';

const POINTS = [...p.scattered(20, 9), [2, 2, 2], [0, 0, 1], [-2, -2, 0.5]];
const ofPoint = (write) =>
  trace('test', ['f32', 'f32', 'f32'], (args) => {
    const given = write(k.vec3(...args));
    return given.components ?? [given].flat();
  });
const truths = (...conditions) => conditions.map((condition) => k.select(condition, 1, 0));
const ints = (write) => (at) => write(at.x.toInt(), at.y.toInt());
const [OTHER, UP] = [
  [1, -2, 3],
  [0, 0.6, 0.8],
];
const ease = (t) => (t < 0 ? 0 : t > 1 ? 1 : t * t * (3 - 2 * t));

// prettier-ignore
test.each([
  ['comparisons', ({ x, y }) => truths(x.lt(y), x.le(y), x.gt(y), x.ge(y), x.eq(y)), ([x, y]) => [x < y, x <= y, x > y, x >= y, x === y]],
  ['logic', ({ x, y }) => truths(x.lt(0).and(y.lt(0)), x.lt(0).or(y.lt(0)).not()), ([x, y]) => [x < 0 && y < 0, !(x < 0 || y < 0)]],
  ['constant truths', ({ x, y }) => truths(k.select(x.lt(0), bool(true), y.lt(0)), k.select(x.lt(0), bool(false), y.lt(0))), ([x, y]) => [x < 0 || y < 0, x >= 0 && y < 0]],
  ['whole numbers', ints((a, b) => [a.add(b), a.mul(b), a.and(b), a.xor(b), a.shiftLeft(3), a.shiftRight(20)].map((n) => n.toFloat())),
    ([x, y]) => [(x | 0) + (y | 0), (x | 0) * (y | 0), x & y, x ^ y, x << 3, x >>> 20]],
  ['their comparisons', ints((a, b) => truths(a.lt(b), a.eq(b))), ([x, y]) => [(x | 0) < (y | 0), (x | 0) === (y | 0)]],
  ['counters', ({ x }) => k.loop(3, x, (sum, at) => sum.add(at.mul(5).add(1).toFloat())), ([x]) => [x + 18]],
  ['long counts', ({ x }) => k.loop(64, x, (sum, at) => sum.add(at.add(-65).toFloat()).add(at.mul(-64).add(2080).toFloat())), ([x]) => [x + 1952]],
  ['a count that is computed', ({ x }) => k.loop(3, x, (sum, at) => k.loop(at.add(2), sum, (inner, step) => inner.add(step.add(7).mul(2).toFloat()))), ([x]) => [x + 146]],
  ['clamps', ({ x }) => [k.clamp(x, -1, 3), clamp01(x), complement(x), settle(x)], ([x]) => [Math.min(Math.max(x, -1), 3), Math.min(Math.max(x, 0), 1), 1 - x, x]],
  ['rounding', ({ z }) => nearestInt(z).toFloat(), ([, , z]) => [Math.round(z)]],
  ['blends', ({ x, y, z }) => [k.mix(x, y, z), k.smoothstep(-4, 6, x), k.smoothstep(6, -4, x)], ([x, y, z]) => [x + (y - x) * z, ease((x + 4) / 10), ease((6 - x) / 10)]],
  ['roots and signs', ({ x, y }) => [hypot(x, y), k.abs(x), k.floor(x), flipSign(x, y.toInt())], ([x, y]) => [Math.hypot(x, y), Math.abs(x), Math.floor(x), y <= -1 ? -x : x]],
  ['curves', ({ x, y }) => [k.sin(x), k.cos(x), k.exp(x), k.log(k.abs(x).add(1)), k.pow(x, y.div(4))],
    ([x, y]) => [Math.sin(x), Math.cos(x), Math.exp(x), Math.log(Math.abs(x) + 1), x > 0 ? x ** (y / 4) : 0]],
  ['clamped curves', ({ x }) => [k.log(k.exp(x.mul(50))), k.log(x.mul(0)), k.log(k.abs(x).add(1).div(0))], ([x]) => [Math.min(Math.max(50 * x, -87), 88), Math.log(1.2e-38), Math.log(3e38)]],
  ['vector sums', (at) => at.add(k.vec3(...OTHER)).mul(3).sub(1).div(k.vec3(...OTHER)), (at) => at.map((part, axis) => (3 * (part + OTHER[axis]) - 1) / OTHER[axis])],
  ['dot and length', (at) => [k.dot(at, k.vec3(...OTHER)), k.length(at)], (at) => [p.dot(at, OTHER), p.norm(at)]],
  ['cross', (at) => k.cross(at, k.vec3(...OTHER)), (at) => p.cross(at, OTHER)],
  ['normalize', (at) => k.normalize(at), p.unit],
  ['its fallback', (at) => k.normalize(at.mul(1e-20), k.vec3(...UP)), () => UP],
  ['reject', (at) => reject(at, k.vec3(...UP)), (at) => p.plus(at, UP, -p.dot(at, UP))],
])('%s', (_, write, plain) => {
  const [routine, expected] = [ofPoint(write), POINTS.flatMap(plain)];
  const exact = POINTS.flatMap(evaluator(routine, NO_UNIFORMS, 'float64'));
  for (const found of [run(wasmKernel, routine, POINTS), run(referenceKernel, routine, POINTS), exact]) {
    expect(p.largest(expected.map((value, at) => Math.abs(found[at] - value) / (1 + Math.abs(value))))).toBeLessThan(1e-5);
  }
});

test('layouts lie one after another, with the rows of their tables at the end', () => {
  const layouts = [{ turn: 'mat3', rows: ['vec3'], count: 'index' }, 'i32'];
  const turn = [
    [0, 1, 0],
    [0, 0, 2],
    [3, 0, 0],
  ];
  const words = packUniforms(layouts, [{ turn, rows: [OTHER, OTHER], count: 4 }, -5]);
  expect([words.length, ...words.subarray(9, 13)]).toEqual([19, 2, 13, 4, -5]);
  const routine = ofPoint((at) => {
    const { turn: matrix, rows, count } = readUniforms(layouts[0], 0);
    const shift = count.toFloat().mul(readUniforms(layouts[1], 12).toFloat());
    return rows.fold(transform(matrix, at), (sum, row) => sum.add(row)).add(shift);
  });
  expect(evaluator(routine, words, 'float64')([1, 10, 100])).toEqual([-8, 176, -11]);
});

test.each([1, 5, 1024, 1025, 8193, 20_000])('%i points pass through several arrays, in batches', (count) => {
  const [pairs, singles] = [2, 1].map((width) => Float32Array.from({ length: width * count }, (_, at) => at % 977));
  for (const steps of [0, 9]) {
    const routine = trace('arrays', ['f32', 'f32', 'f32'], ([a, b, c]) => [
      Array.from({ length: steps }).reduce((sum) => sum.add(1).sub(1), a),
      c,
      b,
    ]);
    const outputs = [1, 2].map((width) => new Float32Array(width * count));
    wasmKernel(routine, { inputs: [2, 1], outputs: [1, 2] })(NO_UNIFORMS, [pairs, singles], outputs);
    expect(outputs[0].every((value, at) => value === pairs[2 * at])).toBe(true);
    expect(outputs[1].every((value, at) => value === (at % 2 ? pairs[at] : singles[at / 2]))).toBe(true);
  }
});
