// Every compiling back end against the reference evaluator, on routines that nobody would write.
import { expect, test } from 'vitest';
import { referenceKernel } from '../../src/kernel/backends/reference.ts';
import { sparseLoops } from '../../src/kernel/passes/sparse-loops.ts';
import { COMPILERS } from '../support/backends.js';
import { AWKWARD } from '../support/conformance.js';
import { stream } from '../support/points.js';
import { randomRoutine, randomUniforms } from '../support/random-routines.js';

const ROUTINES = Number(process.env.ROUTINES ?? 400);
const GUARD = 40;

/** The outputs lie at odd addresses between guards, which must come back as they went in. */
function run(kernel, { signature, isBits }, uniforms, inputs, count) {
  const lengths = signature.outputs.map((width, at) => (isBits[at] ? Math.ceil(count / 32) : width * count));
  const rooms = lengths.map((length, at) => new (isBits[at] ? Int32Array : Float32Array)(length + 2 * GUARD).fill(77));
  kernel(
    uniforms,
    inputs,
    rooms.map((room, at) => room.subarray(GUARD + 1, GUARD + 1 + lengths[at])),
  );
  kernel.dispose?.();
  return rooms.flatMap((room) => [...room]);
}

test('no result that is a number differs by a bit, and nothing is written out of place', () => {
  const seen = { loop: 0, when: 0, sparse: 0, numbers: 0, nans: 0, subnormals: 0 };
  for (let seed = 1; seed <= ROUTINES; seed++) {
    const random = stream(seed);
    const made = randomRoutine(random, [20, 100, 600][seed % 3]);
    const count = [1, 7, 8, 15, 16, 17, 31, 32, 33, 67][Math.floor(10 * random())];
    const draw = () => (random() < 0.2 ? AWKWARD[Math.floor(random() * AWKWARD.length)] : 6 * random() - 3);
    // Where all the points are alike, whole branches are skipped.
    const inputs = made.signature.inputs.map((width) => {
      const first = Array.from({ length: width }, draw);
      return Float32Array.from({ length: width * count }, (_, at) => (seed % 4 ? draw() : first[at % width]));
    });
    const uniforms = randomUniforms(random);
    const expected = run(referenceKernel(made.routine, made.signature), made, uniforms, inputs, count);
    for (const { name, compile } of COMPILERS) {
      const found = run(compile(made.routine, made.signature), made, uniforms, inputs, count);
      const wrong = found.findIndex((value, at) => !Object.is(value, expected[at]));
      expect(wrong, `${name}, seed ${seed}: ${found[wrong]} for ${expected[wrong]}`).toBe(-1);
    }
    for (const { op } of made.routine.body) if (op in seen) seen[op]++;
    seen.sparse += sparseLoops(made.routine).size;
    for (const value of expected.filter((value) => value !== 77)) {
      seen[Number.isNaN(value) ? 'nans' : value !== 0 && Math.abs(value) < 2 ** -126 ? 'subnormals' : 'numbers']++;
    }
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(40);
});
