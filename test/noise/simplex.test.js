import * as k from 'terrella/kernel';
import { billow, defineNode, fbm, ridged, simplex } from 'terrella/field';
import { describe, expect, test } from 'vitest';
import { differentiate } from '../../src/kernel/passes/derivative.ts';
import { evaluator } from '../../src/kernel/backends/reference.ts';
import { packOctaves } from '../../src/noise/octaves.ts';
import { Random } from '../../src/math/random.ts';
import { SIMPLEX, SIMPLEX_PRIMITIVES } from '../../src/noise/simplex.ts';
import { bisect, exactGradient, exactValue } from '../support/oracles.js';
import {
  chunks,
  correlation,
  dot,
  largest,
  mean,
  minus,
  norm,
  plus,
  sameBits,
  scattered,
  times,
} from '../support/points.js';

const SIGNS = [
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
];
const GRADIENTS = {
  2: SIGNS.flatMap(([a, b]) => [
    [a, b * (Math.SQRT2 - 1)],
    [a * (Math.SQRT2 - 1), b],
  ]),
  3: SIGNS.flatMap(([a, b]) => [
    [a, b, 0],
    [a, 0, b],
    [0, a, b],
  ]),
};

describe.each([2, 3])('in %i dimensions', (n) => {
  const { scale, lipschitz, meanMagnitude } = SIMPLEX[n];
  const unskew = (1 - 1 / Math.sqrt(n + 1)) / n;
  const skew = (Math.sqrt(n + 1) - 1) / n;
  const raw = defineNode({ name: 'raw', kernel: (point) => k.simplexNoise(point, 12345, n) })();
  const read = ([x, y, z]) => (n === 2 ? [x, z] : [x, y, z]);
  const sum = (values) => values.reduce((a, b) => a + b);

  // All simplices are alike, up to symmetries that the gradients share, so one stands for all.
  const corners = Array.from({ length: n + 1 }, (_, steps) =>
    Array.from({ length: n }, (__, axis) => +(axis < steps) - steps * unskew),
  );

  const padded = (vector) => [...vector, 0].slice(0, 3);
  const [cornerParts, gradientParts] = [corners, GRADIENTS[n]].map((vectors) =>
    Float64Array.from(vectors.flatMap(padded)),
  );

  /** The greatest value, or slope, that any choice of gradients can give at a point. */
  function worst(ofSlope, px, py, pz) {
    let total = 0;
    for (let corner = 0; corner < cornerParts.length; corner += 3) {
      const x = px - cornerParts[corner];
      const y = py - cornerParts[corner + 1];
      const z = pz - cornerParts[corner + 2];
      const squared = x * x + y * y + z * z;
      const t = 0.5 - squared;
      let most = 0;
      for (let at = 0; t > 0 && at < gradientParts.length; at += 3) {
        const ramp = gradientParts[at] * x + gradientParts[at + 1] * y + gradientParts[at + 2] * z;
        // The slope is t³·|t·g − 8·ramp·offset|.
        most = Math.max(
          most,
          ofSlope ? Math.sqrt(t * t * gradientSquared + ramp * ramp * (64 * squared - 16 * t)) : t * ramp,
        );
      }
      total += t * t * t * most;
    }
    return scale * total;
  }

  /** Branch and bound: `worst` is below `limit` all over the simplex, given that it changes no faster than `rate`. */
  function proveBelow(ofSlope, rate, limit, x = 0.25, y = 0.25, z = n === 3 ? 0.25 : 0, half = 0.6) {
    const radius = half * Math.sqrt(n);
    const shear = skew * (x + y + z);
    if (Math.max(x + shear - 1, y - x, n === 3 ? Math.max(z - y, -z - shear) : -y - shear) > 2 * radius) return true;
    if (worst(ofSlope, x, y, z) + rate * radius < limit) return true;
    for (let child = 0; child < 1 << n; child++) {
      const step = (axis) => (axis < n ? half * (((child >> axis) & 1) - 0.5) : 0);
      if (half < 1e-5 || !proveBelow(ofSlope, rate, limit, x + step(0), y + step(1), z + step(2), half / 2))
        return false;
    }
    return true;
  }

  // With t = ½ − r², one corner's slope is at most |g|·t³(t + 8r²), and its curvature |g|·24t²r(t + 2r²).
  const gradientSquared = dot(GRADIENTS[n][0], GRADIENTS[n][0]);
  const overCorners = (bound) => (n + 1) * scale * Math.sqrt(gradientSquared) * bound;

  test('no choice of gradients leaves ±1', () => {
    expect(proveBelow(false, overCorners(0.079), 0.9999)).toBe(true);
    expect(proveBelow(false, overCorners(0.079), 0.97)).toBe(false);
  });

  test('no choice of gradients is steeper than the declared Lipschitz constant', () => {
    expect(proveBelow(true, overCorners(0.73), 0.999 * lipschitz)).toBe(true);
    expect(proveBelow(true, overCorners(0.73), 0.9 * lipschitz)).toBe(false);
  });

  test('it is the sum that those proofs assume', () => {
    // At a lattice point the slope is that corner's own gradient; elsewhere the corners' terms add up.
    const [value, gradient] = [exactValue(raw), exactGradient(raw)];
    const embed = (point) => (n === 2 ? [point[0], 0, point[1]] : point);
    const seen = new Set();
    for (const point of scattered(150, 20).map(read)) {
      const cell = point.map((part) => Math.floor(part + skew * sum(point)));
      let expected = 0;
      for (let neighbour = 0; neighbour < 2 ** n; neighbour++) {
        const lattice = cell.map((part, axis) => part + ((neighbour >> axis) & 1));
        const corner = lattice.map((part) => part - unskew * sum(lattice));
        const slope = times(read(gradient(embed(corner))), 16 / scale);
        const own = GRADIENTS[n].find((candidate) => norm(minus(candidate, slope)) < 1e-4);
        seen.add(own);
        const offset = minus(point, corner);
        expected += scale * Math.max(0, 0.5 - dot(offset, offset)) ** 4 * dot(own, offset);
      }
      expect(value(embed(point))).toBeCloseTo(expected, 4);
    }
    expect(seen.size).toBe(GRADIENTS[n].length);
  });

  test('value and gradient are continuous across 400 bisected borders', () => {
    const simplexAt = (point) => {
      const skewed = read(point).map((part) => part + skew * sum(read(point)));
      const inside = skewed.map((part) => part - Math.floor(part));
      return [skewed.map(Math.floor), inside.map((a) => inside.map((b) => a < b))].join();
    };
    const jumps = scattered(400, 4).map((start) => {
      const along = [0.9, 0.5, -0.3];
      const [border] = bisect(simplexAt, start, plus(start, along, 2));
      const [before, after] = chunks(
        raw.sampleGradient([...plus(border, along, -2e-6), ...plus(border, along, 2e-6)]),
        4,
      );
      return minus(before, after).map(Math.abs);
    });
    expect(largest(jumps.map((jump) => jump[3]))).toBeLessThan(5e-5);
    expect(largest(jumps.flatMap((jump) => jump.slice(0, 3)))).toBeLessThan(5e-4);
  });

  test('the hand-written derivative equals the derived one', () => {
    const routine = SIMPLEX_PRIMITIVES[n].routine();
    const axes = [...Array(n).keys()];
    const [written, derived] = [routine, { ...routine, derivative: undefined }].map((source) =>
      evaluator(differentiate(source, axes), new Int32Array(0), 'float64'),
    );
    for (const point of scattered(200, 9).map(read))
      expect(norm(minus(written([...point, 5]), derived([...point, 5])))).toBeLessThan(1e-12);
  });

  test('it has no bias: in value, between axes, or across the origin', () => {
    const points = scattered(60000, 300);
    const field = simplex({ dimensions: n });
    const samples = chunks(field.sampleGradient(points.flat()), 4);
    const values = samples.map((sample) => sample[3]);
    expect(Math.abs(mean(values))).toBeLessThan(0.01);
    expect(mean(values.map(Math.abs))).toBeCloseTo(meanMagnitude, 2);
    const energies = read([0, 1, 2]).map((axis) => mean(samples.map((sample) => sample[axis] ** 2)));
    expect(Math.max(...energies) / Math.min(...energies)).toBeLessThan(1.03);
    const mirrored = raw.sample(points.flat().map((part) => -part));
    expect(Math.abs(correlation(raw.sample(points.flat()), mirrored))).toBeLessThan(0.02);
  });

  test('it repeats at no short lattice step, and no two seeds are alike', () => {
    const points = scattered(8000, 100);
    const base = raw.sample(points.flat());
    // Points one step apart share corners, so they are related in any gradient noise.
    for (const steps of [2, 3, 4, 16, 256, 289, 1024, 65536]) {
      for (let axis = 0; axis < n; axis++) {
        const step = Array.from({ length: n }, (_, other) => steps * (+(other === axis) - unskew));
        const moved = points.map((point) => plus(point, n === 2 ? [step[0], 0, step[1]] : step));
        expect(Math.abs(correlation(base, raw.sample(moved.flat())))).toBeLessThan(0.05);
      }
    }
    const seeded = [1, 2, 3, 2 ** 32 + 1].map((seed) => simplex({ seed, dimensions: n }).sample(points.flat()));
    for (const other of seeded.slice(1)) expect(Math.abs(correlation(seeded[0], other))).toBeLessThan(0.05);
  });
});

describe('octaves', () => {
  const points = scattered(4000, 30).flat();
  const settings = { seed: 3, frequency: 0.7 };

  test('one octave is the base noise, folded', () => {
    const base = simplex(settings).sample(points);
    const one = (kind) => kind({ ...settings, octaves: 1 }).sample(points);
    expect(sameBits(one(fbm), base)).toBe(true);
    expect(sameBits(one(billow), base.map(Math.abs))).toBe(true);
    expect(
      sameBits(
        one(ridged),
        base.map((value) => 1 - Math.abs(value)),
      ),
    ).toBe(true);
  });

  test('each octave is salted apart, and scaled by the gain', () => {
    const [one, two] = [1, 2].map((octaves) => fbm({ octaves, lacunarity: 1, gain: 0.25 }).sample(points));
    const second = two.map((value, at) => value - one[at]);
    expect(Math.abs(correlation(one, second))).toBeLessThan(0.06);
    expect(mean(second.map(Math.abs)) / mean(one.map(Math.abs))).toBeCloseTo(0.25, 1);
  });

  test("a ridge's two sides slope opposite ways", () => {
    const [base, ridge] = [exactValue(simplex(settings)), exactGradient(ridged({ ...settings, octaves: 1 }))];
    const crossings = scattered(100, 9).filter((point) => base(point) * base(plus(point, [1, 0, 0])) < 0);
    expect(crossings.length).toBeGreaterThan(20);
    for (const point of crossings) {
      const [near, far] = bisect((at) => base(at) < 0, point, plus(point, [1, 0, 0]), 30).map(ridge);
      expect(norm(plus(near, far))).toBeLessThan(1e-5 * norm(near));
    }
  });

  test('a footprint drops what it cannot carry and fades the last octave kept', () => {
    const upTo = (octaves) => fbm({ octaves }).sample(points);
    const limited = (footprint) => fbm({ octaves: 8 }).sample(points, { footprint });
    expect(sameBits(limited(1 / 16), upTo(3))).toBe(true);
    const [two, three] = [upTo(2), upTo(3)];
    expect(largest(limited(1 / 12).map((value, at) => Math.abs(value - (two[at] + three[at]) / 2)))).toBeLessThan(1e-6);
    expect(sameBits(limited(0), upTo(8))).toBe(true);
  });

  test('the count never rises with the footprint', () => {
    const counts = Array.from(
      { length: 300 },
      (_, step) =>
        packOctaves(new Random(1, ''), { frequency: 1, octaves: 16, lacunarity: 1.9, gain: 0.5 }, 1e-6 * 1.05 ** step)
          .kept.length,
    );
    expect(counts).toEqual(counts.toSorted((a, b) => b - a));
    expect([counts[0], counts.at(-1)]).toEqual([16, 0]);
  });

  test.each([ridged, billow])('folded octaves fade to their mean', (kind) => {
    const means = [0, 0.03, 0.2, 5].map((footprint) => mean(kind({ octaves: 6 }).sample(points, { footprint })));
    expect(Math.max(...means) - Math.min(...means)).toBeLessThan(0.015);
  });
});
