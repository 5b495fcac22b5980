import { InputError } from 'terrella';
import { defineNode } from 'terrella/field';
import * as k from 'terrella/kernel';
import { afterEach, expect, test, vi } from 'vitest';
import { withGradient } from '../../src/kernel/passes/derivative.ts';
import { chooseBackend } from '../../src/kernel/backends/portable.ts';
import { evaluator, referenceKernel } from '../../src/kernel/backends/reference.ts';
import { packUniforms, readUniforms } from '../../src/kernel/language/uniforms.ts';
import { trace } from '../../src/kernel/language/values.ts';
import { wasmKernel } from '../support/backends.js';
import { centralDifference, exactValue } from '../support/oracles.js';
import { chunks, minus, norm, sameBits, scattered } from '../support/points.js';

const ofPoint = (write) => trace('test', ['f32', 'f32', 'f32'], (args) => write(k.vec3(...args)));
const opsOf = ({ body }) => body.map(({ op }) => op).filter((op) => op !== 'parameter' && op !== 'constant');
const fieldOf = (kernel) => defineNode({ name: 'test', kernel })();

afterEach(() => vi.restoreAllMocks());

test('building shares repeats, folds constants and drops dead code', () => {
  const routine = ofPoint(({ x, y, z }) => {
    k.sqrt(z);
    return [x.add(y).mul(x.add(y)).mul(k.scalar(3).sub(2))];
  });
  expect(opsOf(routine)).toEqual(['add', 'mul']);
});

test('a loop variable that no result needs is dropped', () => {
  const routine = ofPoint(({ x, y }) => [k.loop(3, [x, y], ([a, b]) => [a.add(1), k.sqrt(b)])[0]]);
  expect(opsOf(routine)).not.toContain('sqrt');
});

test('loop state is updated all at once, through nested loops', () => {
  const field = fieldOf(({ x, y }) => {
    const [a] = k.loop(2, [x, y], (outer) => k.loop(3, outer, ([first, second]) => [second, first.add(second)]));
    return a.add(k.loop(0, k.scalar(100), (never) => never.add(1)));
  });
  expect([...field.sampleGradient([1, 1, 0])]).toEqual([5, 8, 0, 113]);
});

test('a branch is exactly a select, whichever lanes need it', () => {
  const inner = ({ y, z }) => k.select(y.gt(0), z.mul(y), z);
  const selected = fieldOf((p) => k.select(p.x.gt(0), inner(p), p.y));
  const branched = fieldOf((p) => k.when(p.x.gt(0), p.y, () => k.when(p.y.gt(0), p.z, () => p.z.mul(p.y))));
  const points = scattered(500, 1).flat();
  expect(sameBits(branched.sampleGradient(points), selected.sampleGradient(points))).toBe(true);
  expect(branched.bound({ min: [1, 2, 3], max: [2, 3, 4] })).toEqual([6, 12]);
  expect(branched.bound({ min: [-1, 2, 3], max: [2, 3, 4] })).toEqual([2, 12]);
});

test('tables of any length, nested too, reach one compiled kernel', () => {
  const layout = { shift: 'vec3', rows: [{ scale: 'f32', terms: ['i32'] }] };
  const routine = ofPoint((point) => {
    const { shift, rows } = readUniforms(layout, 0);
    return [
      rows.fold(k.dot(point, shift), (sum, row) =>
        row.terms.fold(sum, (total, term) => total.add(term.toFloat().mul(row.scale))),
      ),
    ];
  });
  for (const kernel of [wasmKernel, referenceKernel].map((backEnd) =>
    backEnd(routine, { inputs: [3], outputs: [1] }),
  )) {
    const run = (rows) => {
      const out = new Float32Array(1);
      kernel(packUniforms([layout], [{ shift: [1, 10, 100], rows }]), [Float32Array.of(1, 2, 3)], [out]);
      return out[0];
    };
    expect(run([])).toBe(321);
    expect(
      run([
        { scale: 0.5, terms: [2, -8] },
        { scale: 2, terms: [] },
        { scale: 3, terms: [1] },
        { scale: 1, terms: [4] },
      ]),
    ).toBe(325);
    // Large enough to outgrow the kernels' memory.
    expect(run([{ scale: 1, terms: Array(600_000).fill(1) }])).toBe(600_321);
  }
});

test('boolean results are packed alike by both back ends', () => {
  const routine = trace('signs', ['f32'], ([x]) => [x.le(0)]);
  const samples = Float32Array.from(scattered(2999, 1).flat());
  const [compiled, reference] = [wasmKernel, referenceKernel].map((backEnd) => {
    const bits = new Int32Array(Math.ceil(samples.length / 32));
    backEnd(routine, { inputs: [1], outputs: [1] })(new Int32Array(0), [samples], [bits]);
    return bits;
  });
  expect(compiled).toEqual(reference);
  expect(samples.every((sample, at) => ((compiled[at >> 5] >> at) & 1) === +(sample <= 0))).toBe(true);
});

test('gradients nest, and may use values from outside', () => {
  const routine = ofPoint((point) => {
    const factor = point.z.mul(0).add(2);
    const slopeOfSlope = withGradient(point, (outer) => ({
      value: withGradient(outer, ({ x, y }) => ({ value: k.sin(x).mul(x).mul(k.square(y)).mul(factor) })).gradient.y,
    }));
    return slopeOfSlope.gradient.components;
  });
  const [dx, dy, dz] = evaluator(routine, new Int32Array(0), 'float64')([0.7, 3, 1]);
  expect(dx).toBeCloseTo(12 * (Math.sin(0.7) + 0.7 * Math.cos(0.7)), 12);
  expect(dy).toBeCloseTo(4 * 0.7 * Math.sin(0.7), 12);
  expect(dz).toBe(0);
});

test("a noise's gradient takes in a setting that varies from place to place", () => {
  const field = fieldOf((point) => k.cellularNoise(point, 3, { jitter: point.x.mul(0.2).add(0.5) }));
  const [points, value] = [scattered(20, 1), exactValue(field)];
  chunks(field.sampleGradient(points.flat()), 4).forEach((sample, at) =>
    expect(norm(minus(sample.slice(0, 3), centralDifference(value, points[at], 1e-6)))).toBeLessThan(1e-4),
  );
});

test('a kernel is compiled, with no warning, where WebAssembly is allowed', () => {
  const [warn, compiles] = [vi.spyOn(console, 'warn'), vi.spyOn(WebAssembly, 'Module')];
  const backend = chooseBackend();
  compiles.mockClear();
  const routine = ofPoint(({ x }) => [x.add(1)]);
  backend.load(backend.emit(routine, { inputs: [3], outputs: [1] }));
  expect([warn.mock.calls.length, compiles.mock.calls.length]).toEqual([0, 1]);
});

test('a branch in nested loops reads the outer loop’s state as that round began', () => {
  const field = fieldOf(({ x, y, z }) =>
    k.loop(2, k.scalar(1), (outer) =>
      k.loop(2, outer, (inner, step) =>
        k.when(x.gt(step.toFloat()), inner, () => inner.add(k.sin(y).add(k.cos(z)).mul(outer))),
      ),
    ),
  );
  // Each outer round adds its own start twice.
  expect(field.sample([5, 0, 0])[0]).toBeCloseTo(9, 4);
});

test('sqrt and normalize have finite gradients at zero', () => {
  const field = fieldOf((point) => k.length(point).add(k.normalize(point).x));
  expect(chunks(field.sampleGradient([0, 0, 0, 1e-30, 0, 0]), 4)).toEqual([
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ]);
});

test.each([
  ['a JavaScript operator', ({ x }) => x + 1, /operators do not work/],
  ['a wrong type', ({ x }) => x.add(x.lt(0)), /"add" does not take \(f32, bool\)/],
  ['a missing operand', ({ x }) => x.add(), /expected a kernel value, but found missing/],
  ['no result', () => undefined, /must return a scalar/],
  ['a bare number as state', ({ x }) => k.loop(2, 0, () => x), /write scalar\(0\)/],
  ['an endless loop', ({ x }) => k.loop(1e9, x, (sum) => sum.add(1)), /loops run more than/],
  [
    'a value that escapes its block',
    ({ x }) => {
      let leaked;
      k.loop(2, x, (sum) => (leaked = sum.add(1)));
      return leaked;
    },
    /outside the loop or branch/,
  ],
])('%s in a kernel is explained', (_, kernel, message) => {
  expect(() => fieldOf(kernel)).toThrow(InputError);
  expect(() => fieldOf(kernel)).toThrow(message);
});

test('where WebAssembly is forbidden, the same bits come with one warning', async () => {
  const build = async () => {
    vi.resetModules();
    const { planet, buildBody } = await import('terrella');
    return buildBody(planet({ preset: 'io' }), { grid: 8, patch: 2 });
  };
  const allowed = await build();
  vi.doMock('#backend', () => import('../../src/kernel/backends/portable.ts'));
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.spyOn(WebAssembly, 'Module').mockImplementation(function forbidden() {
    throw new WebAssembly.CompileError('disallowed by embedder');
  });
  expect(await build()).toEqual(allowed);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('wasm-unsafe-eval'));
});
