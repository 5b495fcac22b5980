// Mutation testing with Stryker. Each part runs against its own tests, and fails under a score of 85%.
//   npm run mutate -- [PART…]
// BUDGET is how many milliseconds of tests a mutant must outlast to count as alive.
// SHARE=0.1 tries a tenth of the mutants, which SEED picks.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { Stryker } from '@stryker-mutator/core';
import { isInSample, isSampling } from './mutation/sample.js';

const LEAST_SCORE = 85;

const testsIn = (...folders) =>
  folders.flatMap((folder) =>
    readdirSync(`test/${folder}`).flatMap((name) =>
      name.endsWith('.test.js') ? `${folder}/${name.split('.')[0]}` : [],
    ),
  );

const PARTS = {
  clock: {
    mutate: ['src/host/simulation/{pacer,simulation,builtins}.ts'],
    tests: ['host/simulation', 'host/clock', 'host/operations'],
  },
  cover: { mutate: ['src/cover/*.ts'], tests: testsIn('cover') },
  noise: { mutate: ['src/noise/*.ts'], tests: testsIn('noise', 'field') },
  kernel: {
    mutate: ['src/kernel/**/*.ts', '!src/kernel/backends/{native,x86}/*.ts'],
    tests: [...testsIn('kernel', 'field'), 'mesh/same-bits', 'released/planets'],
  },
  mesh: {
    mutate: ['src/mesh/**/*.ts', 'src/world/stream/*.ts'],
    tests: [
      ...testsIn('mesh', 'world'),
      ...['field/grid', 'export/collider', 'samples', 'released/planets', 'released/caves'],
      ...['planet/landing', 'planet/composed', 'caves/distant'],
    ],
  },
  native: { mutate: ['src/kernel/backends/{native,x86}/*.ts'], tests: testsIn('kernel') },
  fields: {
    mutate: ['src/field/{image,queries,surface}/*.ts', 'src/field/nodes/{erode,image,paint,terrain}.ts'],
    tests: [
      ...testsIn('field'),
      ...['released/fields', 'samples', 'definition/fuzz', 'export/read-image', 'export/heightmap'],
      ...[
        'world/declarations',
        'world/abutting',
        'world/far-rays',
        'planet/queries',
        'planet/grazing',
        'planet/composed',
      ],
      ...['caves/queries', 'released/worlds'],
    ],
  },
  worlds: {
    mutate: ['src/world/*.ts', 'src/world/{edits,queries}/**/*.ts', 'src/landing/*.ts'],
    tests: [
      ...testsIn('world'),
      ...['released/worlds', 'samples', 'definition/caves', 'planet/landing', 'planet/landing-scatter', 'planet/gas'],
      ...['caves/edits', 'caves/mining', 'caves/slide', 'caves/queries'],
    ],
  },
  walking: {
    mutate: ['src/world/walking/*.ts'],
    tests: [
      'world/walk',
      'world/find-path',
      'world/random-walks',
      'world/declarations',
      'released/walking',
      'caves/walkable',
      'caves/audit',
    ],
  },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`There is no part "${unknown}"; choose from ${Object.keys(PARTS).join(', ')}`);

process.env.MUTATION_CACHE = resolve('out/mutation/cache');
for (const part of chosen) {
  const results = await new Stryker({
    mutate: PARTS[part].mutate,
    plugins: [resolve('scripts/mutation/runner.js')],
    testRunner: 'direct',
    direct: {
      files: PARTS[part].tests.map((name) => `test/${name}.test.js`),
      budget: Number(process.env.BUDGET ?? 3000),
    },
    concurrency: availableParallelism(),
    // The runner keeps its own time. This is for a mutant that hangs between two awaits.
    timeoutFactor: 0,
    timeoutMS: 40_000,
    dryRunTimeoutMinutes: 20,
    reporters: ['progress-append-only', 'html', 'json'],
    jsonReporter: { fileName: `out/mutation/${part}-report.json` },
    htmlReporter: { fileName: `out/mutation/${part}.html` },
    // A later run tries only the mutants whose code or tests have changed.
    incremental: !isSampling,
    incrementalFile: `out/mutation/${part}.json`,
    tempDirName: `out/mutation/${part}`,
    ignorePatterns: ['/out', '/docs/pictures'],
    disableTypeChecks: false,
  }).runMutationTest();

  const tried = results.filter(({ fileName, id }) => isInSample(fileName, id));
  // A mutant of machine code often crashes the process that tests it, which Stryker calls a runtime error.
  const score = (100 * tried.filter(({ status }) => /Killed|Timeout|RuntimeError/.test(status)).length) / tried.length;
  console.log(`${part}: ${score.toFixed(1)}% of ${tried.length} mutants were caught, of ${results.length} in all`);
  if (!(score >= LEAST_SCORE)) process.exitCode = 1;
}
