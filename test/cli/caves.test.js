import { caveWorld } from 'terrella/caves';
import { exportCaves } from 'terrella/export';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.js';

const SMALL = '--radius 12 --voxel 1 --size 64';

test('a definition from init builds what the library does, and the GLB rebuilds itself', async () => {
  const { run, read } = workspace();
  expect(run('init maze --seed 4').stdout).toContain('terrella caves maze.json');
  const { meshes, png } = JSON.parse(run(`caves maze.json ${SMALL} --json`).stdout);
  const expected = await exportCaves(caveWorld({ seed: 4, strata: ['maze'] }), { radius: 12, voxel: 1, size: 64 });
  expect([meshes, read('maze.glb').equals(expected.glb), read(png).equals(expected.png)]).toEqual([
    expected.meshes,
    true,
    true,
  ]);
  expect([run('caves maze.glb').status, read('maze-rebuilt.glb').equals(expected.glb)]).toEqual([0, true]);
});

test('--check passes a world, fails it once an edit walls it in two, and writes nothing', () => {
  const { run, write, list } = workspace();
  const passed = run('caves maze --check --radius 56');
  expect([passed.status, passed.stdout]).toEqual([0, expect.stringMatching(/^ok +maze: arrival reaches departure/)]);

  const { departure } = caveWorld({ strata: ['maze'] }).strata[0];
  const around = (mode, radius) => ({ brush: 'sphere', mode, center: departure, radius });
  write('wall.json', JSON.stringify([around('fill', 8), around('dig', 3)]));
  const failed = run('caves maze --check --radius 56 --edits wall.json --json');
  expect([failed.status, list()]).toEqual([1, ['wall.json']]);
  expect(JSON.parse(failed.stdout)).toMatchObject({ passed: false, audit: [{ reachesDeparture: false }] });
});

test.each([
  ['caves tunels', 'unknown archetype "tunels"; did you mean "tunnels"?'],
  ['caves maze bad.json', 'expected only archetypes, or one file alone'],
  ['caves mars', 'mars is not a cave world'],
  ['planet maze', 'maze is a cave world'],
  ['caves bad.json', 'bad.json: line 2: stratum "maze": strata[0].height is 0'],
  ['caves maze --edits dug.json', /dug\.json: .*line 2: .*radius is -1/],
  ['caves maze --radius 256 --voxel 0.125', 'the limit is 24 million'],
])('"%s" exits with 2, says why, and leaves files as they were', (line, message) => {
  const { run, read, write, list } = workspace();
  write('bad.json', '{ "strata": [\n{ "archetype": "maze", "height": 0 }] }');
  write('dug.json', '[\n{ "brush": "sphere", "center": [0, 0, 0], "radius": -1 }]');
  write('kept.glb', 'earlier work');
  const { status, stdout, stderr } = run(`${line} -o kept.glb`);
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(message);
  expect([list(), `${read('kept.glb')}`]).toEqual([['bad.json', 'dug.json', 'kept.glb'], 'earlier work']);
});
