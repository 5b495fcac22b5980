import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** An empty folder that lasts for one test, and the built command run inside it. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), 'terrella-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return {
    folder,
    run: (line) =>
      spawnSync(process.execPath, [MAIN, ...(Array.isArray(line) ? line : line.split(' '))], {
        cwd: folder,
        encoding: 'utf8',
      }),
    read: (name) => readFileSync(join(folder, name)),
    write: (name, data) => writeFileSync(join(folder, name), data),
    list: () => readdirSync(folder, { recursive: true }).sort(),
  };
}
