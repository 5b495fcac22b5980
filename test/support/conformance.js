// The cases that every back end must agree on: each operation, with awkward inputs.
import { select } from '../../src/kernel/language/functions.ts';
import { OPERATIONS } from '../../src/kernel/ir/operations.ts';
import { referenceKernel } from '../../src/kernel/backends/reference.ts';
import { apply, index, trace, typeOf } from '../../src/kernel/language/values.ts';
import { stream } from './points.js';

export const NO_UNIFORMS = new Int32Array(0);
const MAGNITUDES = [
  0,
  1e-45,
  1e-38,
  1e-20,
  0.25,
  0.5,
  1,
  1.5,
  Math.PI,
  87.5,
  1e4,
  2 ** 24 + 2,
  2 ** 31,
  1e20,
  3.4e38,
  Infinity,
];
export const AWKWARD = [NaN, ...MAGNITUDES.flatMap((size) => [size, -size])].map(Math.fround);
export const random = stream();
export const ordinary = () => Math.fround((random() - 0.5) * 10 ** (4 * random() - 1));

export const TRIPLES = [
  ...AWKWARD.flatMap((a) => AWKWARD.map((b, place) => [a, b, AWKWARD[(7 * place) % AWKWARD.length]])),
  ...Array.from({ length: 1500 }, () => [ordinary(), ordinary(), ordinary()]),
];

/** The operation as a routine of three floats. Integers come out as two exact halves. */
export function wrap(op, same) {
  const FROM_FLOAT = { f32: (x) => x, i32: (x) => x.toInt(), bool: (x) => x.gt(0), index: () => index(7) };
  return trace(op, ['f32', 'f32', 'f32'], (floats) => {
    const args = OPERATIONS[op].takes.map((type, place) => FROM_FLOAT[type === 'same' ? same : type](floats[place]));
    // The bits of a NaN are the one thing that machines do not agree on.
    if (op === 'bitsOf') args[0] = select(args[0].eq(args[0]), args[0], 0);
    const result = apply(op, ...args);
    if (typeOf(result) === 'i32') return [result.shiftRight(16).toFloat(), result.and(0xffff).toFloat()];
    // A select would swallow a `not`, so a truth first meets one that is never so.
    return [typeOf(result) === 'bool' ? select(result.or(floats[0].lt(floats[0])), 1, 0) : result];
  });
}

export function run(backEnd, routine, rows) {
  const output = new Float32Array(rows.length * routine.results.length);
  const kernel = backEnd(routine, { inputs: [routine.parameters.length], outputs: [routine.results.length] });
  kernel(NO_UNIFORMS, [Float32Array.from(rows.flat())], [output]);
  return output;
}

export const CASES = Object.entries(OPERATIONS).flatMap(([op, { over = ['f32'] }]) =>
  over.filter((type) => type !== 'index').map((type) => [op, type]),
);

/** Shading languages promise nothing about NaN, infinities or subnormal numbers, nor about dividing by over 2¹²⁶. */
const isPortable = (value) => value === 0 || (Math.abs(value) > 2 ** -126 && Math.abs(value) < 2 ** 126);

/** The operations that a GPU may round otherwise, and how far, relatively. All others must be exact. */
const ROUNDING = { div: 1e-6, sqrt: 1e-6, exp: 2e-6, log: 2e-6, pow: 1e-4, sin: 2e-6, cos: 2e-6 };

/** Holds what a shader found for `TRIPLES` against the reference. It gives the count compared, and some that differ. */
export function judgeShader(op, routine, found) {
  const expected = run(referenceKernel, routine, TRIPLES);
  const isWave = op === 'sin' || op === 'cos';
  const report = { compared: 0, wrong: [] };
  expected.forEach((value, at) => {
    const row = TRIPLES[Math.floor(at / routine.results.length)];
    // A float32 angle of millions has no fraction of a turn left.
    if (![...row, value].every(isPortable) || (isWave && Math.abs(row[0]) > 1e4)) return;
    report.compared++;
    const allowed = (ROUNDING[op] ?? 0) * (isWave ? 1 : Math.abs(value));
    if (!(Math.abs(found[at] - value) <= allowed)) report.wrong.push({ row, value, found: found[at] });
  });
  return { ...report, wrong: report.wrong.slice(0, 3) };
}
