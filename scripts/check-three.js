// Runs the tests of BodySystem and WorldView, on both renderers, beside each release of three.js that is named, or else
// beside the oldest that package.json allows.
import { spawnSync } from 'node:child_process';
import { OLDEST_THREE } from '../test/support/browser.js';
import { findProgram } from '../test/support/programs.js';

if (!findProgram('chromium')) throw new Error('there is no Chromium on PATH');

const named = process.argv.slice(2);
for (const version of named.length > 0 ? named : [OLDEST_THREE]) {
  const args = ['node_modules/vitest/vitest.mjs', 'run', 'test/three/renderers.test.js'];
  const env = { ...process.env, THREE_VERSION: version };
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit', env });
  console.log(`three ${version} ${status === 0 ? 'passed' : 'failed'}.`);
  if (status !== 0) process.exitCode = 1;
}
