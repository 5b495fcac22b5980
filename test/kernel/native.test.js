// Choosing a back end, and what keeps machine code safe: its pages, its bounds and its memory.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { readUniforms } from '../../src/kernel/language/uniforms.ts';
import { scalar, trace } from '../../src/kernel/language/values.ts';
import { NATIVE } from '../support/backends.js';
import { MAIN, workspace } from '../support/command.js';
import { NATIVE_NAMES } from '../support/processor.js';

/** Runs a module against the built package, in a process of its own. */
function node(script, { backend = '', flags = [] } = {}) {
  const env = { ...process.env, TERRELLA_BACKEND: backend };
  const { stdout, stderr } = spawnSync(process.execPath, [...flags, '--input-type=module', '-e', script], {
    env,
    encoding: 'utf8',
  });
  return stdout ? JSON.parse(stdout) : stderr;
}

const REPORT = `
  const { backend, buildBody, planet } = await import('terrella');
  const { positions } = buildBody(planet({ preset: 'io' }), { grid: 8, patch: 1 });
  console.log(JSON.stringify([backend(), positions.join()]));`;

/** Makes the package seem not to be installed. */
const WITHOUT_KOFFI = `
  const { default: Module } = await import('node:module');
  const resolve = Module._resolveFilename;
  Module._resolveFilename = (name, ...rest) => resolve(name === 'koffi' ? 'no-such-package' : name, ...rest);`;

/** The bytes of all the mappings that are executable and belong to no file, less those that V8 keeps for itself. */
const MAPPED = `
  const { readFileSync } = await import('node:fs');
  const mapped = () => [...readFileSync('/proc/self/maps', 'utf8').matchAll(/^(\\w+)-(\\w+) r-xp \\w+ 00:00 0 *$/gm)]
    .reduce((sum, [, start, end]) => sum + parseInt(end, 16) - parseInt(start, 16), 0);`;

describe('choosing', () => {
  test('the fastest is the default, each can be named, and all give the same mesh', () => {
    const [fastest, mesh] = node(REPORT);
    expect(fastest).toBe(NATIVE_NAMES[0] ?? 'wasm');
    for (const backend of [...NATIVE_NAMES, 'wasm', 'javascript'])
      expect(node(REPORT, { backend })).toEqual([backend, mesh]);
  });

  test.each([
    ['koffi is not installed', WITHOUT_KOFFI, [], 'the optional package koffi'],
    ['add-ons are forbidden', '', ['--no-addons'], 'the optional package koffi'],
    [
      'the system is Windows',
      `Object.defineProperty(process, 'platform', { value: 'win32' });`,
      [],
      'only for Linux on x64',
    ],
  ])('where %s, WebAssembly runs in silence, and asking for more says why not', (_, setUp, flags, cause) => {
    expect(node(setUp + REPORT, { flags })).toEqual(node(REPORT, { backend: 'wasm' }));
    const refusal = node(setUp + REPORT, { flags, backend: 'avx2' });
    expect(refusal).toContain('TERRELLA_BACKEND asks for avx2, which cannot run here: ');
    if (NATIVE_NAMES.length > 0) expect(refusal).toContain(cause);
  });

  test('a command refuses a name that is none in one line, and writes nothing', () => {
    const { folder, list } = workspace();
    const env = { ...process.env, TERRELLA_BACKEND: 'avx3' };
    for (const command of ['planet moon', 'caves', 'bake moon --seeds 1..2 -o out']) {
      const { status, stderr } = spawnSync(process.execPath, [MAIN, ...command.split(' ')], {
        cwd: folder,
        env,
        encoding: 'utf8',
      });
      expect([status, stderr, list()]).toEqual([
        2,
        'terrella: TERRELLA_BACKEND is "avx3"; it must be one of avx512, avx2, wasm, javascript\n',
        [],
      ]);
    }
  });
});

describe.each(NATIVE)('$name', ({ name, compile }) => {
  const ONE = { inputs: [1], outputs: [1] };
  const sumOfTable = trace('sum', ['f32'], ([x]) => [readUniforms(['f32'], 0).fold(x, (sum, row) => sum.add(row))]);
  const run = (kernel, uniforms, count = 40) => {
    const out = new Float32Array(count);
    kernel(Int32Array.from(uniforms), [new Float32Array(count)], [out]);
    return out.at(-1);
  };
  const THREE = 0x40400000;

  test('a table that claims rows outside the uniforms stops the kernel', () => {
    const kernel = compile(sumOfTable, ONE);
    expect(run(kernel, [2, 2, THREE, THREE])).toBe(6);
    for (const uniforms of [
      [],
      [1],
      [3, 2, THREE, THREE],
      [1, -1],
      [1, 2],
      [2, 0x7fffffff],
      [0x7fffffff, 0],
      [1, 1 << 30],
    ]) {
      for (const count of [1, 64])
        expect(() => run(kernel, uniforms, count)).toThrow('about to read outside its uniforms');
    }
  });

  test('an array that is too short is refused before anything is written', () => {
    const kernel = compile(
      trace('two', ['f32', 'f32'], ([x, y]) => [x.add(1), y.add(1)]),
      { inputs: [1, 1], outputs: [1, 1] },
    );
    for (const short of [1, 2, 3]) {
      const arrays = [0, 1, 2, 3].map((at) => new Float32Array(at === short ? 63 : 64));
      expect(() => kernel(new Int32Array(0), arrays.slice(0, 2), arrays.slice(2))).toThrow('too short for 64 points');
      expect(arrays[2]).not.toContain(1);
    }
  });

  test('a kernel that has been disposed of refuses to run', () => {
    const kernel = compile(sumOfTable, ONE);
    kernel.dispose();
    kernel.dispose();
    expect(() => run(kernel, [0, 0])).toThrow('has been disposed of');
  });

  test('a kernel with thousands of values alive at once spills them, and not onto the stack', () => {
    const routine = trace('wide', ['f32'], ([x]) => {
      const terms = Array.from({ length: 60_000 }, (_, at) => x.add(at % 2).add(at));
      return [terms.reduceRight((sum, term, at) => (at % 2 ? sum.add(term) : sum.sub(term)), scalar(0))];
    });
    expect(run(compile(routine, ONE), [])).toBe(60_000);
  });

  test('a kernel runs on a background thread, and stays mapped until it is done there', async () => {
    const kernel = compile(sumOfTable, ONE);
    const [inputs, out] = [new Float32Array(1_000_003).fill(1), new Float32Array(1_000_003)];
    await expect(kernel.start(Int32Array.of(9, 2), [inputs.subarray(3)], [out])).rejects.toThrow(
      'outside its uniforms',
    );
    const running = kernel.start(Int32Array.of(200, 2, ...Array(200).fill(THREE)), [inputs], [out]);
    kernel.dispose();
    await running;
    expect([...new Set(out)]).toEqual([601]);
  });

  test('no page is ever asked to be writable and executable at once', () => {
    const protections = node(
      `const koffi = (await import('node:module')).createRequire(process.cwd() + '/')('koffi');
      const [load, seen] = [koffi.load, new Set()];
      koffi.load = (path) => {
        const library = load(path);
        const func = (prototype, call = library.func(prototype)) =>
          / m(map|protect)\\(/.test(prototype) ? (...args) => (seen.add(args[2]), call(...args)) : call;
        return { func, symbol: (symbol) => library.symbol(symbol) };
      };
      (await import('terrella/field')).fbm().sample([1, 2, 3]);
      console.log(JSON.stringify([...seen]));`,
      { backend: name },
    );
    // Read and write, and then read and execute.
    expect(protections).toEqual([3, 5]);
  });

  test('a worker that is terminated leaves none of its code mapped', () => {
    const [before, during, after] = node(
      `${MAPPED}
      const { Worker } = await import('node:worker_threads');
      const { once } = await import('node:events');
      const source = "import('terrella').then(({ planet }) => { planet().field.sample([0, 1, 0]); require('node:worker_threads').parentPort.postMessage(0); for (;;); })";
      const sizes = [mapped()];
      const worker = new Worker(source, { eval: true, execArgv: [] });
      await once(worker, 'message');
      sizes.push(mapped());
      await worker.terminate();
      console.log(JSON.stringify([...sizes, mapped()]));`,
      { backend: name },
    );
    expect([during > before + 10_000, after]).toEqual([true, before]);
  });
});

test.each([...NATIVE_NAMES.slice(0, 1), 'wasm'])('on %s, 10,000 shapes of graph leave memory flat', (backend) => {
  const { sizes, again } = node(
    `${process.platform === 'linux' ? MAPPED : 'const mapped = () => 0;'}
    const { abs, add, mul, sphere } = await import('terrella/field');
    // The bits of its number give each graph a shape of its own.
    const shape = (number) => [...(number + 16384).toString(2)].reduce((field, bit) => (+bit ? abs(field) : mul(field, 1.5)), sphere());
    const kept = shape(0);
    const [first] = kept.sample([1, 2, 3]);
    const sizes = [];
    for (let number = 1; number <= 10_000; number++) {
      shape(number).sample([1, 2, 3]);
      if (number % 2000) continue;
      // V8 hands freed pages back in the background, and until then they count as resident.
      for (let round = 0; round < 2; round++) await new Promise((resolve) => setTimeout(resolve, 50, gc()));
      sizes.push({ code: mapped(), heap: process.memoryUsage().heapUsed, resident: process.memoryUsage().rss });
    }
    console.log(JSON.stringify({ sizes, again: kept.sample([1, 2, 3])[0] === first }));`,
    // For each module that it compiles lazily, V8 itself holds about a kilobyte for a while.
    { backend, flags: ['--expose-gc', '--no-wasm-lazy-compilation'] },
  );
  const growth = (what) => sizes.at(-1)[what] - sizes[1][what];
  expect(again).toBe(true);
  expect(growth('code'), JSON.stringify(sizes)).toBeLessThan(50_000);
  expect(growth('heap'), JSON.stringify(sizes)).toBeLessThan(1e6);
  expect(growth('resident'), JSON.stringify(sizes)).toBeLessThan(12e6);
});
