import * as f from 'terrella/field';
import * as k from 'terrella/kernel';
import { expect, test } from 'vitest';
import { int } from '../../src/kernel/language/values.ts';
import { hypot } from '../../src/kernel/language/vec3.ts';
import { Random } from '../../src/math/random.ts';
import { neighbourhood } from '../../src/noise/sites.ts';
import { stripeNoise } from '../../src/noise/stripes.ts';
import { centralDifference } from '../support/oracles.js';
import * as p from '../support/points.js';

const SEED = 6;
const SALT = new Random(SEED, 'stripes').word();

/** A lattice point's pivot, from the hash that every world depends on. */
function pivotOf([x, y, z]) {
  const key =
    (Math.imul(x, 0x9e3779b1) + SALT) ^
    (Math.imul(y, 0x85ebca77) + Math.imul(SALT, 0x27d4eb2f)) ^
    Math.imul(z, 0xc2b2ae3d);
  const product = Math.imul(key ^ (key >>> 16), 0x7feb352d);
  const hash = product ^ (product >>> 15);
  return [x, y, z].map((whole, axis) => whole + (hash << (11 * axis)) / 2 ** 32);
}

/** The formula in float64, over `width`³ lattice points. */
function formula(point, wave, phase, normalization, width = 4) {
  let [cosine, sine, total, counted] = [0, 0, 0, 0];
  for (let cell = 0; cell < width ** 3; cell++) {
    const corner = point.map(
      (part, axis) => Math.floor(part) + 1 - width / 2 + (Math.floor(cell / width ** axis) % width),
    );
    const v = p.minus(point, pivotOf(corner));
    const weight = Math.max(0, Math.exp(-2 * p.dot(v, v)) - 0.01111);
    const angle = p.dot(v, wave) + 2 * Math.PI * phase;
    cosine += weight * Math.cos(angle);
    sine += weight * Math.sin(angle);
    total += weight;
    counted += weight > 0;
  }
  return { value: cosine / total / Math.max(Math.hypot(cosine, sine) / total, 1 - normalization), counted };
}

// A wave vector that turns from place to place.
const waveAt = ([x, y, z]) => [3 + 0.2 * y, 0.4 * z, 2 - 0.3 * x];
const [X, Y, Z] = [0, 1, 2].map((axis) => f.plane({ normal: [0, 1, 2].map((other) => +(other === axis)) }));
const WAVE = [f.add(3, f.mul(Y, 0.2)), f.mul(Z, 0.4), f.sub(2, f.mul(X, 0.3))];

test.each([
  [0, 0],
  [0.25, 0.5],
  [-1.4, 0.9],
])('with phase %f and normalisation %f, value and gradient are those of the formula', (phase, normalization) => {
  const points = p.scattered(200, 6);
  const samples = p.chunks(
    f.stripes({ seed: SEED, wave: WAVE, phase, normalization }).sampleGradient(points.flat()),
    4,
  );
  const exact = (point, width) => formula(point, waveAt(point), phase, normalization, width).value;
  // A wider search shows that the 4³ miss nothing.
  expect(p.largest(points.map((point, at) => Math.abs(samples[at][3] - exact(point, 6))))).toBeLessThan(2e-5);
  const errors = points.map((point, at) =>
    p.norm(p.minus(samples[at].slice(0, 3), centralDifference(exact, point, 1e-7))),
  );
  expect(p.largest(errors)).toBeLessThan(2e-3);
});

test('about 14 of the 64 cells count', () => {
  const counts = p.scattered(1000, 20).map((point) => formula(point, [1, 0, 0], 0, 0).counted);
  expect(Math.abs(p.mean(counts) - 14.1)).toBeLessThan(0.3);
});

test('skipping the rest changes no bit', () => {
  const node = (name, kernel) => f.defineNode({ name, kernel: (point) => kernel(point, k.vec3(3, point.x, 1)) })();
  const skipping = node('skipping', (point, wave) => stripeNoise(point, SALT, { wave }).cos);
  const whole = node('whole', (point, wave) => {
    const pivots = neighbourhood(point.components, { salt: int(SALT), anchor: 0, jitter: 1 });
    const [cosine, sine, total] = pivots.fold(
      () => [-1, 2],
      [0, 0, 0].map(k.scalar),
      (sums, { offset }) => {
        const v = k.vec3(...offset);
        const weight = k.max(0, k.exp(k.dot(v, v).mul(-2)).sub(0.01111));
        const angle = k.scalar(0).sub(k.dot(v, wave));
        return [k.cos(angle).mul(weight), k.sin(angle).mul(weight), weight].map((part, at) => sums[at].add(part));
      },
    );
    const [c, s] = [cosine.div(total), sine.div(total)];
    return k.clamp(c.div(k.max(0.5, hypot(c, s))), -1, 1);
  });
  const points = p.scattered(20_000, 9).flat();
  expect(p.largest(skipping.sample(points))).toBeGreaterThan(0.99);
  expect(p.sameBits(skipping.sample(points), whole.sample(points))).toBe(true);
});

test('on the sphere, the mean change along a flow is at most a quarter of that across it', () => {
  // The flow runs from pole to pole, and the wave vector around the axis, with one stripe to a cell.
  const perRadius = f.div(2 * Math.PI, f.capsule({ from: [0, -9, 0], to: [0, 9, 0], radius: 0 }));
  const field = f.stripes({ seed: SEED, frequency: 8, wave: [f.mul(Z, perRadius), 0, f.mul(X, perRadius, -1)] });
  const points = p.directions(4000);
  const slopes = p.chunks(field.sampleGradient(points.flat()), 4);
  const across = (point) => p.unit(p.cross([0, 1, 0], point));
  const change = (way) => p.mean(points.map((point, at) => Math.abs(p.dot(way(point), slopes[at]))));
  expect(change((point) => p.cross(point, across(point))) / change(across)).toBeLessThan(0.25);
});
