import { spawnSync } from 'node:child_process';
import { buildBody, planet } from 'terrella';
import { expect, test, vi } from 'vitest';
import { performWithProgress } from '../../src/cli/progress.ts';
import { drawMesh } from '../../src/export/preview/picture.ts';
import { encodePng } from '../../src/export/preview/png.ts';
import { contactSheet } from '../../src/export/preview/sheet.ts';
import { bodyWork } from '../../src/mesh/body/body.ts';
import { MAIN, workspace } from '../support/command.js';
import { hashes, watchWorkers } from '../support/pool.js';

const OPTIONS = { grid: 12, patch: 2 };
const SHEET = 'sheet asteroid --seeds 1..5 --grid 12 --patch 2 --size 32 --json';

test('sheet puts each seed in its place, and draws no bar on a pipe', () => {
  const { run, read } = workspace();
  expect(run(SHEET)).toMatchObject({ status: 0, stderr: '' });
  const tiles = [1, 2, 3, 4, 5].map((seed) => ({
    image: drawMesh(buildBody(planet({ preset: 'asteroid', seed }), OPTIONS), { size: 32 }),
    label: `seed ${seed}`,
  }));
  expect(read('asteroid-sheet.png').equals(encodePng(contactSheet(tiles)))).toBe(true);
});

test('on a terminal a bar is drawn on stderr, and then erased', () => {
  const args = ['--import', 'data:text/javascript,process.stderr.isTTY=true', MAIN, ...SHEET.split(' ')];
  const env = { ...process.env, TERM: 'xterm' };
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: workspace().folder, env, encoding: 'utf8' });
  expect(JSON.parse(stdout).seeds.length).toBe(5);
  expect(stderr).toMatch(/Building asteroid \[-{30}\] 0%.*Building asteroid \[={30}\] 100%/s);
  expect(stderr.slice(stderr.lastIndexOf('%'))).toContain('\x1b[2K');
});

test('a refusal on a worker exits with 2, in one line', () => {
  const { run, list } = workspace();
  const { status, stderr } = run('sheet moon --seeds 1..6 --grid 256 --patch 16');
  expect([status, stderr, list()]).toEqual([2, expect.stringMatching(/^terrella: .*the limit is 20000000\n$/), []]);
});

test('short work starts no worker', async () => {
  const [workers, body] = [watchWorkers(), planet({ preset: 'asteroid' })];
  expect(hashes(await performWithProgress('Building', bodyWork(body, OPTIONS)))).toEqual(
    hashes(buildBody(body, OPTIONS)),
  );
  expect(workers).toEqual([]);
});

test('work that proves long goes on with workers, to the same mesh, and ends them', async () => {
  const [workers, body, options] = [watchWorkers(), planet({ preset: 'asteroid' }), { grid: 32, patch: 4 }];
  // A clock on which every slice takes a second.
  let seconds = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => 1000 * seconds++);
  const built = performWithProgress('Building', bodyWork(body, options)).finally(() => clock.mockRestore());
  expect(hashes(await built)).toEqual(hashes(buildBody(body, options)));
  expect(new Set(workers.map(({ threadId }) => threadId))).toEqual(new Set([-1]));
});
