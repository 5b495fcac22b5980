import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { MAIN, workspace } from '../support/command.js';

/** A module that sends its process a signal just after the first call of one of Node's file functions. */
const interrupter = (call, signal) => `
  const fs = require('node:fs');
  const real = fs.${call};
  let isSent = false;
  fs.${call} = (...given) => {
    real(...given);
    if (!isSent) process.kill(process.pid, '${signal}');
    isSent = true;
  };
  require('node:module').syncBuiltinESMExports();`;

const PLANET = 'planet moon --grid 6 --patch 1 --size 16';

test.skipIf(process.platform === 'win32').each([
  ['SIGINT', 'fsyncSync', PLANET, ['moon.glb', 'moon.png']],
  ['SIGTERM', 'renameSync', PLANET, ['moon.glb', 'moon.png']],
  ['SIGHUP', 'linkSync', 'init moon --force', ['moon.json']],
])('%s just after %s ends “%s” with all of its files and no others', (signal, call, line, files) => {
  const { folder, list, read, write } = workspace();
  write('~.cjs', interrupter(call, signal));
  for (const file of files) write(file, 'earlier work');
  const ended = spawnSync(process.execPath, ['--require', './~.cjs', MAIN, ...line.split(' ')], { cwd: folder });
  expect([ended.signal, list()]).toEqual([signal, [...files, '~.cjs']]);
  expect(files.filter((file) => `${read(file)}` === 'earlier work')).toEqual([]);
});
