import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { workspace } from './support/command.js';
import { SYSTEM_PROGRAMS } from './support/programs.js';

const COMMANDS = Object.values(SYSTEM_PROGRAMS).map(({ commands }) => commands[0]);

/** Runs the script as user `uid`, with a PATH that holds only `present` and a stand-in for apt-get. */
function check({ uid, present = [], env = {}, installs = true }) {
  const { folder, write, read, list } = workspace();
  for (const command of present) write(command, '');
  const install = installs ? COMMANDS.map((command) => `: > ${command}`).join('; ') : 'exit 100';
  write('apt-get', `#!/bin/sh\necho "$@" >> calls\nif [ "$1" = install ]; then ${install}; fi\n`);
  chmodSync(join(folder, 'apt-get'), 0o755);
  const script = new URL('../scripts/system-packages.js', import.meta.url);
  const code = `process.getuid = () => ${uid}; import(${JSON.stringify(script)});`;
  const { status, stderr } = spawnSync(process.execPath, ['-e', code], {
    cwd: folder,
    env: { PATH: folder, ...env },
    encoding: 'utf8',
  });
  return { status, stderr, calls: list().includes('calls') ? `${read('calls')}` : '' };
}

describe.skipIf(process.platform === 'win32')('the check for system packages', () => {
  test('is silent when nothing is missing', () => {
    expect(check({ uid: 0, present: COMMANDS, env: { CI: 'true' } })).toEqual({ status: 0, stderr: '', calls: '' });
  });

  test.each([
    [{}, 0, /no chromium on PATH.*the browser tests will be skipped/],
    [{ CI: 'true' }, 1, /no chromium on PATH.*the browser tests cannot run/],
  ])('installs nothing for an ordinary user, and with %o exits with %i', (env, status, message) => {
    expect(check({ uid: 1000, env })).toEqual({ status, stderr: expect.stringMatching(message), calls: '' });
  });

  test.runIf(existsSync('/etc/debian_version'))('installs as root on Debian, and notices if that fails', () => {
    const calls = expect.stringMatching(/^update.*\ninstall .* chromium/);
    expect(check({ uid: 0, env: { CI: 'true' } })).toMatchObject({ status: 0, calls });
    expect(check({ uid: 0, env: { CI: 'true' }, installs: false })).toMatchObject({ status: 1, calls });
  });
});
