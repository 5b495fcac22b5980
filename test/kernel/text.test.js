// The printer of shaders, with no GPU: it prints JavaScript here, which unlike a shader must match in every bit.
import { readFileSync, writeFileSync } from 'node:fs';
import * as k from 'terrella/kernel';
import { describe, expect, test } from 'vitest';
import { cDialect } from '../../src/kernel/backends/c-dialect.ts';
import { CSHARP } from '../../src/kernel/backends/csharp-dialect.ts';
import { DIALECTS } from '../../src/kernel/backends/dialects.ts';
import { embedUniforms } from '../../src/kernel/backends/embedded-uniforms.ts';
import { gatherFloat } from '../../src/kernel/language/arrays.ts';
import { flipSign } from '../../src/kernel/language/functions.ts';
import { evaluator, referenceKernel } from '../../src/kernel/backends/reference.ts';
import { printKernel } from '../../src/kernel/backends/storage-kernel.ts';
import { wordLiteral } from '../../src/kernel/backends/literals.ts';
import { printRoutine, printRoutines } from '../../src/kernel/backends/text-emitter.ts';
import { packUniforms, readUniforms } from '../../src/kernel/language/uniforms.ts';
import { apply, bool, call, int, trace } from '../../src/kernel/language/values.ts';
import { AWKWARD, CASES, run, TRIPLES, wrap } from '../support/conformance.js';
import { bitsOf } from '../support/points.js';

const JAVASCRIPT = {
  types: { f32: 'float', i32: 'int', index: 'int', bool: 'Boolean', word: 'uint' },
  bitsOf: (float) => `new Int32Array(Float32Array.of(${float}).buffer)[0]`,
  fromBits: (word) => `new Float32Array(Int32Array.of(${word}).buffer)[0]`,
  floatOfWord: (word) => JAVASCRIPT.fromBits(word),
  intOfWord: (word) => `int(${word.replace('>>', '>>>')})`,
  wordOfInt: (signed) => `uint(${signed})`,
  select: (condition, a, b) => `(${condition} ? ${a} : ${b})`,
  declare([name, type], start, mutable) {
    const value =
      type === 'int' ? start.replace(/(.*) \* (.*)/, 'Math.imul($1, $2)') : start.replace(/^(0x\w+)u$/, '$1');
    return `${mutable ? 'let' : 'const'} ${name} = ${type}(${value})`;
  },
  head: (name, parameters) => `function ${name}(${parameters.map(([parameter]) => parameter)}) {`,
  struct: (name) => `const ${name} = Object;`,
  give: (_, members) => `return { ${members.map((member, place) => `r${place}: ${member}`)} };`,
};

function asFunction(routine, words) {
  const { text, name } = printRoutine(routine, { dialect: JAVASCRIPT, prefix: 'test', word: (at) => `words[${at}]` });
  const prelude = 'const { abs, sqrt, floor, fround: float } = Math, int = (x) => x | 0, uint = (x) => x >>> 0;';
  // A shader's literals are float32.
  const rounded = text.replace(/\b\d+(\.\d+(e[-+]\d+)?|e[-+]\d+)/g, 'float($&)');
  const printed = new Function('words', `${prelude}\n${rounded}\nreturn ${name};`)(words);
  return (args) => (routine.results.length > 1 ? Object.values(printed(...args)) : [printed(...args)]);
}

test.each(CASES)('%s (%s) prints as the reference computes it', (op, type) => {
  const routine = wrap(op, type);
  const found = Float32Array.from(TRIPLES.flatMap(asFunction(routine)));
  expect(bitsOf(found).join()).toBe(bitsOf(run(referenceKernel, routine, TRIPLES)).join());
});

test('every constant reads back with its own bits', () => {
  const [floats, ints] = [
    [...AWKWARD, -0, 0.1, 2 ** -126, 3.4028234e38].map(Math.fround),
    [0, -7, -(2 ** 31), 2 ** 31 - 1],
  ];
  const routine = trace('constants', [], () => [...floats.map(k.scalar), ...ints.map(int), bool(true), bool(false)]);
  expect(asFunction(routine)([])).toEqual([...floats, ...ints, true, false]);
});

const LAYOUT = { scale: 'f32', rows: [{ step: 'i32', shift: 'f32' }] };
const pair = trace('a__pair', ['f32'], ([x]) => [x.neg(), k.square(x)]);
const half = trace('half', ['f32'], ([x]) => [x.mul(0.5)]);

test('so do loops, branches, tables and calls', () => {
  const routine = trace('mixed', ['f32'], ([x]) => {
    const { scale, rows } = readUniforms(LAYOUT, 0);
    const sum = rows.fold(x, (total, { step, shift }) => {
      const [negative, squared] = call(pair, [total.add(shift)]);
      return k.when(negative.lt(step.toFloat()), total, () => call(half, [squared])[0].sub(-1));
    });
    return [sum.mul(scale)];
  });
  const rows = [-3, 2, -1].map((step) => ({ step, shift: step / 4 }));
  const words = packUniforms([LAYOUT], [{ scale: 1.5, rows }]);
  const points = [[-4], [0.3], [5]];
  expect(points.map(asFunction(routine, words))).toEqual(points.map(evaluator(routine, words, 'float32')));
});

// source.test.js and test/export/shader.test.js run these languages through real compilers. This shows what they are given.
describe('one routine in each language', () => {
  const routine = trace('all', ['f32', 'i32'], ([x, n]) => {
    const { weight, bits } = readUniforms({ weight: 'f32', bits: 'i32' }, 2);
    const turned = apply('fromBits', apply('bitsOf', x).shiftRight(1));
    const sum = k.loop(2, turned, (total) => k.when(total.lt(-1e-45), total, () => flipSign(weight, bits.xor(n))));
    return [sum.add(-0.1), sum.lt(2)];
  });
  const print = (dialect) => {
    const { text } = printRoutine(routine, { dialect, prefix: 'my_', word: (at) => `words[${at}]` });
    const words = Array.from({ length: 9 }, (_, word) => wordLiteral(word - 1));
    return `${dialect.table('words', words)}\n${text}\n// ${Object.values(dialect.types).join(' ')}\n`;
  };

  test.each(['wgsl', 'glsl', 'hlsl'])('%s', (language) => {
    expect(print(DIALECTS[language])).toBe(readFileSync(new URL(`printed.${language}`, import.meta.url), 'utf8'));
  });

  test('C, C# and Godot, with their uniforms embedded; PIN=1 records them', () => {
    const layout = { same: 'f32', endless: 'f32', rows: [{ step: 'f32' }], none: [{ step: 'f32' }], samples: 'array' };
    const rows = [{ step: 1 }, { step: 2 }];
    const words = packUniforms(
      [layout],
      [{ same: 0.5, endless: Infinity, rows, none: [], samples: Int32Array.of(7, 8) }],
    );
    const reader = trace('reader', ['f32', 'i32'], ([x, n]) => {
      const { same, endless, rows, none, samples } = readUniforms(layout, 0);
      const sum = [rows, none].reduce((start, table) => table.fold(start, (total, { step }) => total.add(step)), x);
      return [k.min(sum.mul(same), endless), gatherFloat(samples.add(n))];
    });
    const routines = [reader, routine];
    for (const [ending, dialect] of Object.entries({ c: cDialect('my'), cs: CSHARP, gdshaderinc: DIALECTS.godot })) {
      const { word, gather, declarations } = embedUniforms(routines, words, { dialect, prefix: 'words' });
      const { text } = printRoutines(routines, { dialect, prefix: 'my_', word, gather });
      const [file, printed] = [new URL(`printed.${ending}`, import.meta.url), `${declarations()}\n${text}\n`];
      if (process.env.PIN) writeFileSync(file, printed);
      expect(printed).toBe(readFileSync(file, 'utf8'));
    }
  });

  test('a kernel for dispatch reads its uniforms from storage', () => {
    const { text, name, resultType } = printKernel(routine);
    expect([name, resultType]).toEqual(['kernel_all_0', 'kernel_all_0_results']);
    expect(text).toMatch(/^@group\(0\) @binding\(0\) var<storage> words[^]+base: i32;\n\nstruct[^]+words\[base \+ 2\]/);
  });
});
