// The least that a user may have: the oldest three.js, no bundler, and a system for which libsql has no build.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium, makeProject, OLDEST_THREE, SERVE, withPage } from '../support/browser.js';
import { lacks } from '../support/programs.js';

const GAME = `
  import { connect } from 'terrella/client';
  import { startHost } from 'terrella/host';
  import tally from './tally.js';

  const host = await startHost(tally);
  const owner = await connect(host.players[0].url);
  for (const text of ['once', 'twice']) await owner.send('note', { text }, 'same');
  await owner.perform('note', { text: 'other' });
  console.log(owner.documents.notes.join());
  owner.dispose();
  await host.dispose();`;

let folder;
beforeAll(() => {
  const files = ['test/support/stage.js', 'test/support/tally.js'];
  folder = makeProject("import './stage.js';", files, { three: OLDEST_THREE, platform: 'freebsd' });
  writeFileSync(join(folder, 'game.js'), GAME);
}, 180_000);
afterAll(() => rmSync(folder, { recursive: true }));

const node = (...args) => promisify(execFile)(process.execPath, args, { cwd: folder }).catch((error) => error);

async function expectOnlySavesToFail() {
  expect((await node('game.js')).stdout).toBe('once,other\n');
  const refused = await node('node_modules/terrella/dist/cli/main.js', 'serve', 'tally.js', '--save', 'game.db');
  expect(refused.stderr).toMatch(/^terrella: a save file needs the optional package libsql, .* without --save\n$/);
  expect([refused.code, existsSync(join(folder, 'game.db'))]).toEqual([1, false]);
}

test('it installs on FreeBSD, where a game runs and only a save asks for libsql', async () => {
  expect(existsSync(join(folder, 'node_modules/libsql'))).toBe(false);
  await expectOnlySavesToFail();
});

test('the same holds where libsql installs with no binary, as on Windows on Arm', async () => {
  for (const name of ['libsql', '@neon-rs']) {
    cpSync(join('node_modules', name), join(folder, 'node_modules', name), { recursive: true });
  }
  await expectOnlySavesToFail();
});

describe.skipIf(lacks('chromium'))(`three ${OLDEST_THREE}, from an import map`, () => {
  let browser, server;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchChromium(), SERVE['an import map'](folder)]);
  }, 180_000);
  afterAll(() => Promise.all([browser?.close(), server?.close()]), 180_000);

  const inPage = (action) => withPage(browser, server.resolvedUrls.local[0], (page) => page.evaluate(action));

  test('every entry but the host is there, with all of its exports', async () => {
    const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
    const entries = Object.entries(exports).filter(([name, path]) => path.endsWith('.js') && name !== './host');
    const names = JSON.stringify(entries.map(([name]) => name.replace('.', 'terrella')));
    const listing = `Promise.all(${names}.map(async (name) => Object.keys(await import(name))))`;
    const { stdout } = await node('--input-type=module', '-e', `console.log(JSON.stringify(await ${listing}))`);
    expect(await inPage(listing)).toEqual(JSON.parse(stdout));
  });

  test.each(['WebGLRenderer', 'WebGPURenderer'])('%s draws, replaces and frees a body and a world', async (name) => {
    async function show({ THREE, BodySystem, WorldView, openStage, pebble, fieldWorld, field, caveWorld }, name) {
      const stage = await openStage(name);
      const { renderer, scene, camera } = stage;
      scene.add(new THREE.AmbientLight('white', 3));
      const middle = async (view, ready) => (await stage.settle(view, ready)).at(0.5, 0.5).map((level) => level > 100);

      const material = new THREE.MeshLambertMaterial({ color: 'blue' });
      const bodies = new BodySystem({ renderer, material, cellPixels: 1 });
      bodies.add('a', pebble(1), { parent: scene });
      const seen = [await middle(bodies, bodies.ready('a'))];
      const { onGpu } = bodies.stats();
      // The material outlives the body, and must not keep its mesh in memory.
      const arrays = [];
      scene.traverse(({ geometry }) => geometry && arrays.push(new WeakRef(geometry.index.array)));
      globalThis.kept = { material, renderer, arrays };
      bodies.dispose();

      camera.position.set(0, 10, 0);
      camera.lookAt(0, 0, 0);
      const color = field.ramp(field.coordinate('y'), [
        [-2, '#ff0000'],
        [-1, '#00ff00'],
      ]);
      const world = fieldWorld(field.paint(field.heightfield(0.1), { color }));
      const view = new WorldView(world, { renderer, parent: scene, distance: 24 });
      seen.push(await middle(view, view.ready()));
      view.edit({ brush: 'sphere', center: [0, 0, 0], radius: 3 });
      seen.push(await middle(view, view.ready()));
      view.showSkipped = true;
      await stage.frame(view);
      view.dispose();
      new WorldView(caveWorld({ strata: ['flooded'] }), { renderer, parent: scene }).dispose();
      const { workers, objects } = stage.census();
      return { revision: THREE.REVISION, seen, onGpu, workers, objects };
    }
    const found = await withPage(browser, server.resolvedUrls.local[0], async (page) => {
      const shown = await page.evaluate(`(${show})(kit, '${name}')`);
      await page.requestGC();
      return { ...shown, isFreed: await page.evaluate('kept.arrays.map((array) => !array.deref())') };
    });
    expect(found).toEqual({
      isFreed: [true],
      revision: OLDEST_THREE.split('.')[1],
      seen: [2, 1, 0].map((lit) => [0, 1, 2].map((channel) => channel === lit)),
      onGpu: +(name === 'WebGPURenderer'),
      workers: 0,
      objects: 2,
    });
  });
});
