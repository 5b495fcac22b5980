import { spawnSync } from 'node:child_process';
import { buildBody, planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { expect, test, vi } from 'vitest';
import { performWithProgress, withLazyPool } from '../../src/cli/terminal/progress.ts';
import { runBand } from '../../src/export/preview/passes.ts';
import { drawingOf, drawMesh } from '../../src/export/preview/picture.ts';
import { encodePng } from '../../src/export/preview/png.ts';
import { contactSheet } from '../../src/export/preview/sheet.ts';
import { bodyWork } from '../../src/mesh/body/body.ts';
import { performAlone } from '../../src/pool/alone.ts';
import { MAIN, workspace } from '../support/command.js';
import { hashes, testPool, watchWorkers } from '../support/pool.js';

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
  const mesh = await withLazyPool((open) => performWithProgress('Building', bodyWork(body, OPTIONS), open));
  expect([hashes(mesh), workers]).toEqual([hashes(buildBody(body, OPTIONS)), []]);
});

test('work that proves long is handed on, with its bar never going back, and gives the same mesh', async () => {
  const [body, options, fractions] = [planet({ preset: 'asteroid' }), { grid: 40, patch: 4 }, []];
  // A clock on which every wave of slices takes ten seconds.
  let ticks = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => 1e4 * ticks++);
  const onOneCore = await performAlone(bodyWork(body, options), 1, (fraction) => fractions.push(fraction));
  const { rest } = await performAlone(bodyWork(body, options), 16, () => {});
  clock.mockRestore();
  const expected = hashes(buildBody(body, options));
  expect([hashes(onOneCore.result), hashes(await testPool({ workers: 2 }).run(rest))]).toEqual([expected, expected]);
  expect(fractions.length).toBeGreaterThan(3);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
});

test.each(['earth', 'earth --maps 64'])(
  'a large picture of %s, shared with workers, is that of one thread',
  async (words) => {
    const { run, read } = workspace();
    expect(run(`planet ${words} --grid 12 --patch 2 --size 770`)).toMatchObject({ status: 0, stderr: '' });
    const options = { ...OPTIONS, name: 'earth', size: 770, maps: words.includes('maps') ? 64 : 0 };
    expect(read('earth.png').equals((await exportBody(planet({ preset: 'earth' }), options)).png)).toBe(true);
  },
);

test('any number of bands draws the same picture', () => {
  const mesh = buildBody(planet({ preset: 'asteroid' }), OPTIONS);
  const drawing = drawingOf(SharedArrayBuffer, mesh, { size: 50 });
  let step = drawing.next();
  for (; !step.done; step = drawing.next())
    for (const band of [6, 0, 3, 1, 5, 2, 4]) runBand(structuredClone(step.value), band, 7);
  expect([...step.value.data]).toEqual([...drawMesh(mesh, { size: 50 }).data]);
});
