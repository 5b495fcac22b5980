import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadDefinition, planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { expect, test } from 'vitest';
import { writeFiles } from '../../src/cli/files.ts';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { MAIN, workspace } from '../support/command.js';
import { readGlb, validatorProblems, withJson } from '../support/glb.js';
import { largest } from '../support/points.js';

const EVERYTHING = '--grid 12 --patch 2 --size 32 --radius 5 --maps 64 --lods 2 --collider';
const ENDINGS = ['-color.png', '-height.png', '-normal.png', '.glb', '.png'];

// Made by: terrella planet moon --seed 4 --grid 8 --patch 1 --no-creases --radius 10 --size 16 --maps 16 --lods 1 --collider
const SAMPLE = readFileSync(new URL('../samples/planet-1.glb', import.meta.url));

test('the command writes what exportBody gives, and rebuilds every file from the GLB alone', async () => {
  const { run, read, list } = workspace();
  const { status, stdout, stderr } = run(`planet moon --seed 3 ${EVERYTHING} --json`);
  expect([status, stderr, list()]).toEqual([0, '', ENDINGS.map((ending) => `moon${ending}`)]);
  const options = { name: 'moon', grid: 12, patch: 2, size: 32, radius: 5, maps: 64, lods: 2, collider: true };
  const { glb, png, maps, meshes } = await exportBody(planet({ preset: 'moon', seed: 3 }), options);
  expect(JSON.parse(stdout)).toMatchObject({
    meshes,
    maps: { height: 'moon-height.png', heightRange: maps.heightRange },
  });

  expect(run('planet moon.glb').stdout).toContain('Wrote moon-rebuilt.glb');
  [maps.color, maps.height, maps.normal, glb, png].forEach((bytes, at) => {
    expect([read(`moon${ENDINGS[at]}`).equals(bytes), read(`moon-rebuilt${ENDINGS[at]}`).equals(bytes)]).toEqual([
      true,
      true,
    ]);
  });
});

test('a GLB of format 1 opens, and rebuilds to the shape that it holds', async () => {
  const { run, read, write } = workspace();
  write('old.glb', SAMPLE);
  expect(run('planet old.glb -o new.glb').status).toBe(0);
  expect(await validatorProblems(read('new.glb'))).toEqual([]);
  const [before, after] = [(await readGlb(SAMPLE)).meshes, (await readGlb(read('new.glb'))).meshes];
  expect(after.map(({ name }) => name)).toEqual(['moon_LOD0', 'moon_LOD1', 'moon_collider-colonly']);
  after.forEach((mesh, at) => {
    expect(audit(mesh)).toMatchObject(SOUND_PLANET);
    expect(largest(mesh.positions.map((metres, part) => Math.abs(metres - before[at].positions[part])))).toBeLessThan(
      1e-3,
    );
  });
});

test('flags override what a GLB stores, and init recovers its definition', async () => {
  const { run, read, write, list } = workspace();
  write('old.glb', SAMPLE);
  expect(run('planet old.glb --seed 8 --maps 0 --lods 0 --no-collider -o new.glb').status).toBe(0);
  expect(run('init old.glb').status).toBe(0);
  expect(list()).toEqual(['new.glb', 'new.png', 'old.glb', 'old.json']);
  const { root, meshes } = await readGlb(read('new.glb'));
  expect(meshes.map(({ name }) => name)).toEqual(['moon']);
  expect(root.getExtras().terrella).toMatchObject({ definition: { seed: 8 }, options: { grid: 8, radius: 10 } });
  expect(loadDefinition(read('old.json')).toJSON()).toEqual(loadDefinition(SAMPLE).toJSON());
});

const stored = (changes) => withJson(SAMPLE, ({ extras }) => Object.assign(extras.terrella, changes));

test.each([
  ['', 'in.glb: the GLB is damaged: it has 5000 of its', SAMPLE.subarray(0, 5000)],
  ['', 'in.glb: this is not a GLB', ''],
  ['', 'in.glb: the GLB holds no definition', withJson(SAMPLE, (json) => delete json.extras)],
  ['', "in.glb: the GLB's format is 2, but this Terrella reads formats up to 1", stored({ format: 2 })],
  ['', 'in.glb: options.grid is 9000', stored({ options: { grid: 9000 } })],
  ['--maps 15', '--maps is "15"; expected an even number from 16 to 8192', SAMPLE],
  ['--lods 5', 'lods is 5; expected at most 1', SAMPLE],
  ['-o taken.glb', 'cannot write taken-normal.png: it exists and is not a file', SAMPLE],
])('planet in.glb %s exits with 2 and writes nothing: %s', (flags, message, bytes) => {
  const { run, write, list, folder } = workspace();
  write('in.glb', bytes);
  mkdirSync(join(folder, 'taken-normal.png'));
  const { status, stdout, stderr } = run(`planet in.glb ${flags}`.trim());
  expect([status, stdout, stderr, list()]).toEqual([
    2,
    '',
    expect.stringContaining(message),
    ['in.glb', 'taken-normal.png'],
  ]);
  expect(stderr.trimEnd()).not.toContain('\n');
});

test.skipIf(process.platform === 'win32')(
  'if the picture does not fit on the disk, the GLB before it is not kept',
  () => {
    const { read, write, list, folder } = workspace();
    write('moon.glb', 'earlier work');
    const line = 'planet moon --grid 6 --patch 1 --size 256'.split(' ');
    const limited = ['-c', 'ulimit -f 24; exec "$@"', 'sh', process.execPath, MAIN, ...line];
    const { status, stderr } = spawnSync('sh', limited, { cwd: folder, encoding: 'utf8' });
    expect([status, stderr]).toEqual([1, expect.stringContaining('cannot write moon.png')]);
    expect([list(), `${read('moon.glb')}`]).toEqual([['moon.glb'], 'earlier work']);
  },
);

test('if the last file cannot be moved into place, the earlier moves are undone', () => {
  const { read, write, list, folder } = workspace();
  write('replaced', 'earlier work');
  mkdirSync(join(folder, 'taken'));
  const files = new Map(['replaced', 'new', 'taken'].map((name) => [join(folder, name), 'later work']));
  expect(() => writeFiles(files)).toThrow(/cannot write .*taken/);
  expect([list(), `${read('replaced')}`]).toEqual([['replaced', 'taken'], 'earlier work']);
});
