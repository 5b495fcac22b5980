// The conformance suite shows that intervals are sound. These show that they are tight, without which nothing is proven.
import * as k from 'terrella/kernel';
import { describe, expect, test } from 'vitest';
import { withGradient } from '../../src/kernel/passes/derivative.ts';
import { flipSign, settle } from '../../src/kernel/language/functions.ts';
import { bounding } from '../../src/kernel/passes/interval.ts';
import { referenceKernel } from '../../src/kernel/backends/reference.ts';
import { guaranteed, primitive } from '../../src/kernel/language/primitive.ts';
import { call, int, trace } from '../../src/kernel/language/values.ts';
import { run } from '../support/conformance.js';

function bound(write, [lowX, highX], [lowY, highY] = [0, 0]) {
  const routine = trace('test', ['f32', 'f32'], ([x, y]) => [write(x, y)].flat());
  return [...run(referenceKernel, bounding(routine), [[lowX, lowY, highX, highY]])].map((end) => end + 0);
}

const truth = (write) => (x, y) => k.select(write(x, y), 1, 0);
const whole = (write) => (x, y) => write(x.toInt(), y.toInt()).toFloat();
const wholeTruth = (write) => truth((x, y) => write(x.toInt(), y.toInt()));
const [ANY, ANY_INT] = [Infinity, 2 ** 31].map((most) => [-most, most]);

// prettier-ignore
test.each([
  ['a sum', (x, y) => x.add(y), [1, 2], [10, 20], [11, 22]],
  ['a difference', (x, y) => x.sub(y), [1, 2], [10, 20], [-19, -8]],
  ['a product', (x, y) => x.mul(y), [-1, 2], [-10, 3], [-20, 10]],
  ['a square', (x) => k.square(x), [-3, 2], [0, 0], [0, 9]],
  ['a quotient', (x, y) => x.div(y), [1, 2], [-4, -2], [-1, -0.25]],
  ['a quotient by what may be zero', (x, y) => x.div(y), [1, 2], [-4, 2], ANY],
  ['a root', (x) => k.sqrt(x), [0, 9], [0, 0], [0, 3]],
  ['a root of what may be negative', (x) => k.sqrt(x), [-1, 9], [0, 0], ANY],
  ['an overflow, even when clamped', (x) => k.min(k.square(x), 1), [0, 1e30], [0, 0], ANY],
  ['a doubt that is never chosen', (x, y) => k.select(x.gt(0), x, x.div(y)), [1, 2], [-1, 1], [1, 2]],
  ['a flipped sign', (x, y) => flipSign(x, y.toInt()), [1, 2], [-3, -1], [-2, -1]],
  ['a power of no positive base', (x, y) => k.pow(x, y), [-2, 0], [1, 2], [0, 0]],
  ['a wide sine', (x) => k.sin(x), [0, 9], [0, 0], [-1, 1]],
  ['less, surely', truth((x, y) => x.lt(y)), [1, 2], [3, 4], [1, 1]],
  ['less, surely not', truth((x, y) => x.lt(y)), [2, 3], [1, 2], [0, 0]],
  ['at most, surely', truth((x, y) => x.le(y)), [1, 2], [2, 4], [1, 1]],
  ['equal, surely', truth((x, y) => x.eq(y)), [2, 2], [2, 2], [1, 1]],
  ['equal, perhaps', truth((x, y) => x.eq(y)), [1, 2], [2, 3], [0, 1]],
  ['a whole sum of single values', whole((a, b) => a.add(b).mul(3).xor(1)), [2, 2.5], [4, 4], [19, 19]],
  ['a whole sum that may wrap', whole((a, b) => a.add(b)), [2, 3], [4, 4], ANY_INT],
  ['a mask', whole((a, b) => a.and(b)), [-9, 9], [0, 7], [0, 7]],
  ['a negative mask', whole((a, b) => a.and(b)), [-9, 9], [-2, 7], ANY_INT],
  ['a shift', whole((a) => a.shiftRight(28)), [-9, 9], [0, 0], [0, 15]],
  ['equal whole numbers', wholeTruth((a, b) => a.eq(b)), [2, 2], [2, 2], [1, 1]],
  ['unequal whole numbers', wholeTruth((a, b) => a.eq(b)), [1, 2], [3, 4], [0, 0]],
  ['a choice of whole numbers', (x) => k.select(x.lt(0), int(7), int(-2)).toFloat(), [-1, 1], [0, 0], [-2, 7]],
  ['a choice of truths', truth((x, y) => k.select(x.lt(0), y.lt(0), y.lt(5))), [-1, 1], [1, 2], [0, 1]],
  ['both, surely', truth((x, y) => x.gt(0).and(y.gt(9).not())), [1, 2], [3, 4], [1, 1]],
  ['either, perhaps', truth((x, y) => x.lt(0).or(y.gt(3).not())), [1, 2], [2, 4], [0, 1]],
  ['a settled value', (x) => settle(x), [1, 2], [0, 0], [1, 2]],
  ['a whole number made from doubt', (x, y) => x.div(y).toInt().toFloat(), [1, 2], [-1, 1], ANY_INT],
  ['a loop', (x) => k.loop(3, x, (sum, at) => sum.add(x).add(at.toFloat())), [1, 2], [0, 0], [7, 11]],
  ['a branch never taken', (x, y) => k.when(x.lt(0), y, () => x), [1, 2], [5, 6], [5, 6]],
  ['a loop after a branch', (x) => k.loop(2, x, (sum) => k.when(x.lt(0), sum, () => x).add(1)), [1, 2], [0, 0], [3, 4]],
])('%s', (_, write, x, y, expected) => {
  expect(bound(write, x, y)).toEqual(expected);
});

test.each([
  ['sin', [0.5, 0.75], [Math.sin(0.625) - 0.125, Math.sin(0.625) + 0.125]],
  ['cos', [0.5, 0.75], [Math.cos(0.625) - 0.125, Math.cos(0.625) + 0.125]],
  ['exp', [-1, 1], [Math.exp(-1), Math.E]],
  ['log', [0.5, 3], [Math.log(0.5), Math.log(3)]],
])('%s is padded outwards by its error, and no more', (name, x, [low, high]) => {
  const found = bound((value) => k[name](value), x);
  for (const padding of [low - found[0], found[1] - high]) {
    expect(padding).toBeGreaterThan(5e-7);
    expect(padding).toBeLessThan(1e-5);
  }
});

test.each([
  ['add', (x) => x.add(2)],
  ['sub', (x) => x.sub(2)],
  ['mul', (x) => x.mul(2)],
  ['neg', (x) => x.neg()],
  ...['square', 'abs', 'exp', 'log', 'sin', 'floor'].map((name) => [name, k[name]]),
])('doubt passes through %s, though the ends look finite', (_, write) => {
  expect(bound((x, y) => write(x.div(y)), [1, 2], [-1, 1])).toEqual(ANY);
});

describe('a guarantee', () => {
  const guarantees = [{ range: [-4, 4], lipschitz: 2 }, { range: [0, 1] }];
  const results = ([x], [factor]) => [x.mul(factor), k.floor(x).mul(0)];
  const ramp = primitive({
    ...{ name: 'ramp', dimensions: 1, settings: ['f32'], guarantees, evaluate: results },
    differentiate: (point, [factor]) => [...results(point, [factor]), factor, k.scalar(0)],
  });
  const called = (x, y) => call(ramp.routine(), [x, y]);
  const near = (ends) => ends.map((end) => expect.closeTo(end, 4));

  test('narrows to a cone about the middle of a small box, with room for rounding', () => {
    const [low, high, ...level] = bound(called, [1, 1.5], [1, 1]);
    expect([low, high, ...level]).toEqual(near([0.75, 1.75, 0, 1]));
    expect([low < 0.75, high > 1.75]).toEqual([true, true]);
    expect(bound(called, [1, 3], [2, 2]).slice(0, 2)).toEqual(near([2, 4]));
  });

  test('is only its range where a setting varies, and nothing where arithmetic may overflow', () => {
    expect(bound(called, [1, 1.5], [1, 2])).toEqual([-4, 4, 0, 1]);
    expect(bound(called, [1, 1e19], [1, 1])).toEqual([...ANY, ...ANY]);
    expect(bound((x, y) => called(x, x.div(y)), [1, 2], [-1, 1])).toEqual([...ANY, ...ANY]);
  });

  test('bounds the slope too', () => {
    const slopes = (x, y) =>
      [0, 1].map((place) => withGradient(k.vec3(x, 0, 0), (at) => ({ value: called(at.x, y)[place] })).gradient.x);
    expect(bound(slopes, [1, 1.5], [1, 1])).toEqual(near([-2.002, 2.002, 0, 0]));
  });

  test.each([
    ['a truth', (y) => y.gt(0), (flag) => k.select(flag, 1, 2)],
    ['a whole number', (y) => k.floor(y).add(1).toInt(), (count) => count.toFloat()],
  ])('may use %s from around it, and narrows if that is settled', (_, settingOf, factorOf) => {
    const write = (x, y) => {
      const setting = settingOf(y);
      return guaranteed('ramp', [x], guarantees.slice(0, 1), ([at]) => [at.mul(factorOf(setting))]);
    };
    expect(bound(write, [1, 1.5], [0.25, 0.5])).toEqual(near([0.75, 1.75]));
    expect(bound(write, [1, 1.5], [-0.25, 0.5])).toEqual([-4, 4]);
  });
});
