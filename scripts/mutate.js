// Mutation testing with Stryker. Each part runs against its own tests, and fails under a score of 85%.
//   npm run mutate -- [PART…]
import { Stryker } from '@stryker-mutator/core';

const LEAST_SCORE = 85;
const PARTS = {
  clock: {
    mutate: ['src/host/{pacer,simulation,builtins}.ts'],
    tests: ['test/host/{simulation,clock,operations}.test.js'],
  },
  cover: { mutate: ['src/cover/*.ts'], tests: ['test/cover/*.test.js'] },
  noise: { mutate: ['src/noise/*.ts'], tests: ['test/{noise,field}/*.test.js', 'test/samples.test.js'] },
  kernel: { mutate: ['src/kernel/*.ts'], tests: ['test/{kernel,field}/*.test.js', 'test/export/shader.test.js'] },
  mesh: { mutate: ['src/mesh/*.ts'], tests: ['test/{mesh,field}/*.test.js', 'test/caves/{chunks,stream}.test.js'] },
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((part) => !Object.hasOwn(PARTS, part));
if (unknown) throw new Error(`There is no part "${unknown}"; choose from ${Object.keys(PARTS).join(', ')}`);

for (const part of chosen) {
  // Stryker's own `testFiles` would leave the mutants of top-level code switched off.
  process.env.TESTS = PARTS[part].tests.join(' ');
  await new Stryker({
    mutate: PARTS[part].mutate,
    testRunner: 'vitest',
    reporters: ['progress-append-only', 'clear-text'],
    clearTextReporter: { logTests: false, reportTests: false },
    thresholds: { break: LEAST_SCORE },
    // A later run tries only the mutants whose code or tests have changed.
    incremental: true,
    incrementalFile: `out/mutation/${part}.json`,
    tempDirName: 'out/mutation/sandbox',
    ignorePatterns: ['/out', '/docs'],
    disableTypeChecks: false,
  }).runMutationTest();
}
