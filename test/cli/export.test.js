import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadDefinition, planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { expect, test } from 'vitest';
import { writeFiles } from '../../src/cli/files/output.ts';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { MAIN, workspace } from '../support/command.js';
import { distanceBetween } from '../support/distance.js';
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

test('the collider’s error, compression and level files are reported, stored, and can be turned off again', async () => {
  const { run, read, list } = workspace();
  const flags =
    '--grid 12 --patch 2 --size 16 --radius 50 --lods 2 --lod-files --collider --collider-error 2 --compress';
  const result = JSON.parse(run(`planet moon ${flags} --json`).stdout);
  const options = { name: 'moon', grid: 12, patch: 2, size: 16, radius: 50, lods: 2, collider: true, colliderError: 2 };
  const made = await exportBody(planet({ preset: 'moon' }), { ...options, lodFiles: true, compress: true });
  expect(result).toMatchObject({ lodFiles: ['moon-lod1.glb', 'moon-lod2.glb'], collider: made.collider });

  const { stdout } = run('planet moon-lod2.glb -o again.glb');
  expect(stdout).toContain(`within ${+made.collider.error.toPrecision(4)} m of the visible mesh (--collider-error 2)`);
  expect(stdout).toContain('Wrote again-lod2.glb (moon_LOD2)');
  ['.glb', '-lod1.glb', '-lod2.glb'].forEach((ending, level) => {
    const bytes = [made.glb, ...made.lodFiles][level];
    expect([read(`moon${ending}`).equals(bytes), read(`again${ending}`).equals(bytes)]).toEqual([true, true]);
  });

  expect(run('planet moon.glb --lods 0 --no-collider --no-compress -o plain.glb').stderr).toBe('');
  const plain = await exportBody(planet({ preset: 'moon' }), {
    name: 'moon',
    grid: 12,
    patch: 2,
    size: 16,
    radius: 50,
  });
  expect(read('plain.glb').equals(plain.glb)).toBe(true);
  expect(list().filter((name) => name.startsWith('plain'))).toEqual(['plain.glb', 'plain.png']);
});

test('meshoptimizer and glTF’s extensions are loaded only when they are needed', () => {
  const { write, folder } = workspace();
  write(
    'hooks.mjs',
    `import { writeSync } from 'node:fs';
    export function resolve(name, context, next) {
      if (/^meshoptimizer|^.gltf-transform.extensions/.test(name)) writeSync(2, name + ' ');
      return next(name, context);
    }`,
  );
  write('spy.mjs', `(await import('node:module')).register('./hooks.mjs', import.meta.url);`);
  const loadedBy = (...flags) => {
    const line = ['--import', './spy.mjs', MAIN, ...'planet moon --grid 6 --patch 1 --size 16'.split(' '), ...flags];
    const { status, stderr } = spawnSync(process.execPath, line, { cwd: folder, encoding: 'utf8' });
    return [status, ...(stderr.match(/(meshoptimizer|gltf-transform)\S*/g) ?? []).sort()];
  };
  expect(loadedBy()).toEqual([0]);
  expect(loadedBy('--compress')).toEqual([0, 'gltf-transform/extensions', 'meshoptimizer/encoder']);
});

test('a GLB of format 1 opens, and rebuilds to the shape that it holds', async () => {
  const { run, read, write } = workspace();
  write('old.glb', SAMPLE);
  expect(run('planet old.glb -o new.glb').status).toBe(0);
  expect(await validatorProblems(read('new.glb'))).toEqual([]);
  const [before, after] = [(await readGlb(SAMPLE)).meshes, (await readGlb(read('new.glb'))).meshes];
  expect(after.map(({ name }) => name)).toEqual(['moon_LOD0', 'moon_LOD1', 'moon_collider-colonly']);
  for (const mesh of after) expect(audit(mesh)).toMatchObject(SOUND_PLANET);
  // The collider is held to the visible ground, and not to the stored collider, which strays from it.
  expect(distanceBetween(after[2], before[0])).toBeLessThan(0.11);
  after.slice(0, 2).forEach((mesh, at) => {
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
  ['--collider-error -1', '--collider-error is "-1"; expected a number from 0 to', SAMPLE],
  ['--no-collider --collider-error 1', 'colliderError has no effect without collider', SAMPLE],
  ['--lods 0 --lod-files', 'lodFiles has no effect without lods', SAMPLE],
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
