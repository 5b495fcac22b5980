import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { planet } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { exportBody, exportCaves } from 'terrella/export';
import { expect, test } from 'vitest';
import { readManifest } from '../../src/bake/manifest.ts';
import { contentsOf, countGlbs, eventually, start } from '../support/baking.js';
import { MAIN, workspace } from '../support/command.js';

const ROCKS = 'bake asteroid --grid 8 --patch 1 --size 32 --workers 1 --json';
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

test('a bake writes what the library does, with a manifest of hashes', async () => {
  const { run, read, list } = workspace();
  const { stdout } = run(`${ROCKS} --maps 16 --radius 5 --seeds 7,-2,7 -o out`);
  expect(JSON.parse(stdout)).toEqual({ manifest: 'out/manifest.json', baked: 2, kept: 0, failed: [] });
  const { items } = JSON.parse(read('out/manifest.json'));
  const files = items.flatMap((item) => item.files);
  expect([items.map(({ seed }) => seed), files.length]).toEqual([[-2, 7], 10]);
  expect(list()).toEqual(['out', 'out/manifest.json', ...files.map(({ file }) => `out/${file}`)].sort());
  for (const { file, ...listed } of files)
    expect(listed).toEqual({ bytes: read(`out/${file}`).length, sha256: sha256(read(`out/${file}`)) });
  const options = { name: 'asteroid', grid: 8, patch: 1, size: 32, maps: 16, radius: 5 };
  const { glb, maps } = await exportBody(planet({ preset: 'asteroid', seed: 7 }), options);
  expect([read('out/asteroid-7.glb').equals(glb), read('out/asteroid-7-height.png').equals(maps.height)]).toEqual([
    true,
    true,
  ]);
});

test('a bake takes compression, the collider’s error and level files, and removes level files that it no longer makes', async () => {
  const { run, read, list } = workspace();
  run(`${ROCKS} --seeds 7 --lods 1 --lod-files --compress --collider --collider-error 0.1 -o out`);
  const options = { name: 'asteroid', grid: 8, patch: 1, size: 32, lods: 1, collider: true, colliderError: 0.1 };
  const made = await exportBody(planet({ preset: 'asteroid', seed: 7 }), {
    ...options,
    lodFiles: true,
    compress: true,
  });
  expect(read('out/asteroid-7.glb').equals(made.glb)).toBe(true);
  expect(read('out/asteroid-7-lod1.glb').equals(made.lodFiles[0])).toBe(true);
  run(`${ROCKS} --seeds 7 -o out`);
  expect(list()).toEqual(['out', 'out/asteroid-7.glb', 'out/asteroid-7.png', 'out/manifest.json']);
  expect(run('bake maze --seeds 1 --lod-files -o out').stderr).toContain('--lod-files does not apply to a cave world');
});

test('cave regions bake too', async () => {
  const { run, read } = workspace();
  expect(run('bake maze --seeds 3 --radius 8 --voxel 1 --size 64 -o out').status).toBe(0);
  const { glb } = await exportCaves(caveWorld({ seed: 3, strata: ['maze'] }), { radius: 8, voxel: 1, size: 64 });
  expect(read('out/maze-3.glb').equals(glb)).toBe(true);
});

test('running again bakes only what is missing, changed or asked for differently', () => {
  const { run, write, folder, list } = workspace();
  const counts = (line) => (({ baked, kept }) => [baked, kept])(JSON.parse(run(`${ROCKS} ${line} -o out`).stdout));
  counts('--seeds 1..4');
  const first = contentsOf(join(folder, 'out'));
  write('out/asteroid-2.glb', 'spoiled');
  rmSync(join(folder, 'out/asteroid-3.png'));
  expect([counts('--seeds 1..4'), contentsOf(join(folder, 'out'))]).toEqual([[2, 2], first]);
  expect(counts('--seeds 4..5 --maps 16')).toEqual([2, 0]);
  expect(counts('--seeds 1..5 --lods 0 --radius 1.0')).toEqual([2, 3]);
  expect(list().filter((name) => name.includes('-color'))).toEqual([]);
});

test('a killed bake leaves only whole files, keeps a second one out until then, and is finished by the next', async () => {
  const { run, folder } = workspace();
  const [line, out] = [`${ROCKS} --seeds 1..150`, join(folder, 'out')];
  const killed = start(`${line} -o out`, folder);
  await eventually(() => expect(countGlbs(out)).toBeGreaterThan(5));
  process.kill(killed.pid, 'SIGSTOP');
  expect(run(`${line} -o out`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`process ${killed.pid} is baking`),
  });
  await killed.kill();
  const [partial, finished, { ino }] = [contentsOf(out), countGlbs(out), statSync(join(out, 'asteroid-1.glb'))];
  const { baked, kept } = JSON.parse(run(`${line} -o out`).stdout);
  // The one that was being moved into place may be baked again.
  expect([baked > 0, baked + kept, finished - kept <= 1]).toEqual([true, 150, true]);
  run(`${line} -o whole`);
  expect(contentsOf(out)).toEqual(contentsOf(join(folder, 'whole')));
  expect(contentsOf(out)).toMatchObject(partial);
  expect(statSync(join(out, 'asteroid-1.glb')).ino).toBe(ino);
});

test('a seed whose file cannot be written is reported, and the rest go on', () => {
  const { run, read, folder } = workspace();
  mkdirSync(join(folder, 'out/asteroid-2.glb'), { recursive: true });
  const { status, stdout, stderr } = run(`${ROCKS} --seeds 1..3 -o out`);
  expect([status, stderr]).toEqual([1, 'terrella: seed 2 failed: cannot write asteroid-2.glb (EISDIR)\n']);
  expect(JSON.parse(stdout)).toMatchObject({ baked: 2, failed: [{ seed: 2 }] });
  expect(JSON.parse(read('out/manifest.json')).items.map(({ seed }) => seed)).toEqual([1, 3]);
});

/** Runs a command with a read-only disk over `folder`, which only that command sees. It takes Linux's namespaces. */
function onReadOnlyDisk(folder, ...command) {
  const script = 'mount -t tmpfs -o ro none "$0" && exec "$@"';
  return spawnSync('unshare', ['--map-root-user', '--mount', 'sh', '-c', script, folder, ...command], {
    encoding: 'utf8',
  });
}

test('a read-only disk is named as the cause', ({ skip }) => {
  const { folder } = workspace();
  if (onReadOnlyDisk(folder, 'true').status !== 0) skip('this system cannot mount a disk for one command');
  for (const output of [folder, join(folder, 'new', 'out')]) {
    const { stderr } = onReadOnlyDisk(folder, process.execPath, MAIN, 'bake', 'asteroid', '--seeds', '1', '-o', output);
    expect(stderr).toBe(`terrella: cannot write to ${output}: the disk is read-only\n`);
  }
});

test('a manifest of format 1 opens, with the hash of each file that was built', () => {
  const text = readFileSync(new URL('../samples/manifest-1.json', import.meta.url), 'utf8');
  const items = readManifest(text, 'sample');
  expect(items.flatMap(({ files }) => files.map(({ file }) => file))).toEqual(['moon-1.glb', 'moon-1.png']);
  expect(items).toEqual(JSON.parse(text).items);
});

test.each([
  ['moon --seeds 5..1 -o out', '--seeds is "5..1"; expected up to 100000 whole numbers'],
  ['moon --seeds 1 --voxel 1 -o out', '--voxel does not apply to a planet'],
  ['maze --seeds 1 --radius 1 -o out', 'radius is "1"; expected a number from 8 to 256'],
  ['moon --seeds 1 --grid 256 --patch 16 -o out', 'the limit is'],
  ['moon --seeds 1 --redis localhost -o out', 'expected redis://HOST:PORT'],
  ['moon --seeds 1 -o manifest.json', 'part of that path is a file'],
  ['moon --seeds 1 -o .', "manifest.json is not a bake's manifest"],
])('"bake %s" exits with 2, and writes nothing', (line, message) => {
  const { run, write, read, list } = workspace();
  write('manifest.json', '{ "name": "my app" }');
  expect(run(`bake ${line}`)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  expect([list(), `${read('manifest.json')}`]).toEqual([['manifest.json'], '{ "name": "my app" }']);
});
