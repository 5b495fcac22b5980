import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loadDefinition } from 'terrella';
import { readImage } from 'terrella/export';
import { image } from 'terrella/field';
import { expect, onTestFinished, test } from 'vitest';
import { fileSource } from '../../src/cli/files/source.ts';
import { workspace } from '../support/command.js';
import { startExplorer } from '../support/explorer.js';

const [FINE, COARSE] = ['grey-16', 'palette-4'].map((name) => readFileSync(`test/export/images/${name}.png`));
const OPTIONS = { projection: 'sphere', heightRange: [0, 0.05] };
const nodesOf = (png) => image(readImage(png), OPTIONS).toJSON().nodes;

/** A planet in `world/moon.json` whose extra height comes from `source`. */
function project(source) {
  const space = workspace();
  mkdirSync(join(space.folder, 'world/maps'), { recursive: true });
  const nodes = [{ type: 'image', parameters: { source, ...OPTIONS } }];
  space.write('world/moon.json', JSON.stringify({ preset: 'moon', extraHeight: { nodes } }));
  space.write('world/maps/hills.png', FINE);
  const path = (name) => join(space.folder, name);
  return { ...space, path, load: () => fileSource(path('world/moon.json')).load({}) };
}

test('a command finds an image beside the definition, and what it writes needs that no longer', () => {
  const { run, read, path } = project('maps/hills.png');
  expect(run('planet world/moon.json --grid 8 --patch 1 -o moon.glb')).toMatchObject({ status: 0, stderr: '' });
  rmSync(path('world/maps'), { recursive: true });
  expect(loadDefinition(read('moon.glb')).toJSON().extraHeight.nodes).toEqual(nodesOf(FINE));
  expect(run('shader world/moon.json --language c')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^terrella: world.moon.json: line 1: .*"maps\/hills.png": .*no such file.*\n$/),
  });
});

test('an .r16 takes its size from the definition, and a link may lead elsewhere inside the folder', () => {
  const { write, path, load } = project({ file: 'link.R16', columns: 11 });
  write('world/maps/hills.r16', readImage(FINE).data);
  symlinkSync('maps/hills.r16', path('world/link.R16'));
  expect(load().toJSON().extraHeight.nodes).toEqual(nodesOf(FINE));
});

test('no name and no link leads out of the folder', () => {
  for (const name of ['../out.png', 'maps\\..\\..\\out.png', '/out.png', 'C:\\out.png', 'link.png', 'up/out.png']) {
    const { write, path, load } = project(name);
    write('out.png', FINE);
    symlinkSync('../out.png', path('world/link.png'));
    symlinkSync('..', path('world/up'));
    expect(load).toThrow("outside the definition's folder");
  }
});

test.each([
  ['zeros.png', 'the image is damaged: it does not start as a PNG does'],
  ['zeros.jpg', 'expected a name that ends in .png or .r16'],
])('%s is not taken for raw samples', (name, words) => {
  const { write, load } = project(name);
  write(`world/${name}`, new Uint8Array(32));
  expect(load).toThrow(words);
});

test('the explorer is sent the images inside the definition, and again when one changes', async () => {
  const { write, path } = project('maps/hills.png');
  const server = await startExplorer(path('world/moon.json'));
  onTestFinished(server.stop);
  let known = '';
  const ask = async () => {
    const response = await fetch(`${server.url}followed?known=${known}`);
    const { version, error } = JSON.parse(decodeURIComponent(response.headers.get('terrella-file')));
    known = version;
    return error ?? (await response.text());
  };
  expect(JSON.parse(await ask())).toEqual({ preset: 'moon', extraHeight: { nodes: nodesOf(FINE) } });
  expect(await ask()).toBe('');
  write('world/maps/hills.png', FINE.subarray(0, 99));
  expect(await ask()).toContain('"maps/hills.png": the image is damaged: it is cut short');
  write('world/maps/hills.png', COARSE);
  expect(JSON.parse(await ask()).extraHeight.nodes).toEqual(nodesOf(COARSE));
});
