import { readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadDefinition, planet } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { abs, add, fbm, paint, plane, simplex, sphere } from 'terrella/field';
import { fieldWorld } from 'terrella/world';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { workspace } from '../support/command.js';
import { readings, settled, startExplorer } from '../support/explorer.js';
import { lacks } from '../support/programs.js';
import { clickButton, clickTab, control, download, errorOf, noticeOf, openRoomy, PATIENT, press } from './driver.js';
import { stateOf, type, valueOf } from './driver.js';

const TYPO = '{\n  "preset": "moon",\n  "relief": { "gian": 1 }\n}';

const bytesOf = (contents) =>
  Buffer.from(typeof contents === 'string' || Buffer.isBuffer(contents) ? contents : JSON.stringify(contents));
const eventually = (read) => expect.poll(read, PATIENT);
const tabOf = (page) => page.textContent('[aria-current="page"]');
const downloaded = async (page) => loadDefinition((await download(page, 'j'))[1]);

async function drop(page, name, contents) {
  const dataTransfer = await page.evaluateHandle(
    ([path, base64]) => {
      const transfer = new globalThis.DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], path));
      return transfer;
    },
    [name, bytesOf(contents).toString('base64')],
  );
  for (const kind of ['dragover', 'drop']) await page.dispatchEvent('canvas', kind, { dataTransfer });
}

async function dropAndShow(page, name, contents) {
  await drop(page, name, contents);
  await eventually(() => tabOf(page)).toBe(name);
}

describe.skipIf(lacks('chromium'))('the explorer', () => {
  let server, browser;
  beforeAll(async () => void ([server, browser] = [await startExplorer(), await launchChromium()]), 180_000);
  afterAll(() => Promise.all([browser?.close(), server?.stop()]), 180_000);

  test('opens the planet that it downloaded, a GLB and a closed field, and refuses as the command does', async () => {
    const page = await openRoomy(
      browser,
      server,
      '#preset=moon&seed=3&relief.gain=0.3&cellPixels=24&sun.shadows=false',
    );
    const [name, buffer] = await download(page, 'j');
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), clickButton(page, 'Open')]);
    await chooser.setFiles({ name, buffer, mimeType: 'application/json' });
    await eventually(() => tabOf(page)).toBe('moon-3.json');
    await type(page, 'relief.octaves', '2');
    await page.reload();
    await control(page, 'relief.gain').waitFor();
    const expected = planet({ preset: 'moon', seed: 3, relief: { gain: 0.3, octaves: 2 } });
    expect((await downloaded(page)).toJSON()).toEqual(expected.toJSON());

    for (const sample of ['planet-1.glb', 'extra-height-1.json']) {
      const bytes = readFileSync(`test/samples/${sample}`);
      await dropAndShow(page, sample, bytes);
      expect((await downloaded(page)).toJSON()).toEqual(loadDefinition(bytes).toJSON());
    }
    await dropAndShow(page, '<b>bäll & co.json', sphere({ radius: 70, center: [500, 0, 0] }));
    await settled(page);
    const { radius, triangles } = await readings(page);
    expect([Math.round(radius), triangles > 1000]).toEqual([70, true]);

    const { run, write } = workspace();
    for (const [file, contents] of Object.entries({ 'typo.json': TYPO, 'text.glb': TYPO, 'empty.json': '' })) {
      write(file, contents);
      await drop(page, file, contents);
      const { stderr } = run(`planet ${file}`);
      await eventually(async () => `terrella: ${await errorOf(page)}\n`).toBe(stderr);
    }
    await drop(page, 'air.json', add(abs(simplex()), 1));
    await eventually(() => errorOf(page)).toMatch(/^air.json: the field is positive everywhere/);
    expect(await tabOf(page)).toBe('<b>bäll & co.json');
    await clickButton(page, 'Undo');
    expect([await tabOf(page), await errorOf(page)]).toEqual(['extra-height-1.json', undefined]);

    await page.evaluate('location.hash = "view=opened&file=00000000:theirs.json&seed=5"');
    await eventually(() => errorOf(page)).toContain('no copy of theirs.json');
    expect(await stateOf(page, 'seed')).toBe('5');
  });

  test("streams worlds, caves and endless fields, and adds digs to a file's own edits", async () => {
    const page = await openRoomy(browser, server, '#view=opened');
    const edits = Array.from({ length: 20_000 }, (_, at) => ({ brush: 'sphere', center: [at, -50, 900], radius: 1 }));
    const lawn = paint(plane(), { color: '#5f8236', material: 'lawn' });
    await dropAndShow(page, 'lawn.json', fieldWorld(lawn, { edits }));
    await control(page, 'voxel').selectOption('2');
    await type(page, 'distance', '140');
    await control(page, 'distance').blur();
    await press(page, 'Enter');
    expect(await readings(page)).toMatchObject({ edits: 20_001, triangles: expect.toSatisfy((count) => count > 0) });
    const dug = await downloaded(page);
    const [{ center }] = await stateOf(page, 'edits');
    expect(dug.edits).toEqual(
      [...edits, { brush: 'sphere', center, radius: 1.5 }].map((edit) => ({ mode: 'dig', ...edit })),
    );
    expect(center[1]).toBeCloseTo(0, 1);

    const caves = caveWorld({ seed: 4, strata: ['maze'], edits: edits.slice(0, 1) });
    await dropAndShow(page, 'maze.json', caves);
    expect([await valueOf(page, 'seed'), (await downloaded(page)).toJSON()]).toEqual(['4', caves.toJSON()]);
    await dropAndShow(page, 'plane.json', plane());
    expect(await valueOf(page, 'scale')).toBe('1');
    await dropAndShow(page, 'noise.json', fbm({ octaves: 1 }));
    expect([await valueOf(page, 'scale'), await noticeOf(page), await errorOf(page)]).toEqual([
      '30',
      undefined,
      undefined,
    ]);
  });

  test('follows a file through saves, renames, faults and absence', async () => {
    const { folder, write, run } = workspace();
    const path = join(folder, 'my world.json');
    const moon = (gain) => `// A comment.\n{ "Preset": "moon", "relief": { "gain": ${gain} } }`;
    write('my world.json', moon(0.3));
    const following = await startExplorer('my world.json', folder);
    onTestFinished(following.stop);
    const page = await openRoomy(browser, following, '');
    const gain = () => valueOf(page, 'relief.gain');
    expect([await tabOf(page), await gain()]).toEqual(['my world.json', '0.3']);

    await page.evaluate('location.hash = "view=followed&cellPixels=24&sun.shadows=false"');
    await type(page, 'relief.octaves', '2');
    write('next', moon(0.4));
    renameSync(join(folder, 'next'), path);
    await eventually(gain).toBe('0.4');
    expect([await valueOf(page, 'relief.octaves'), await noticeOf(page)]).toEqual([
      '2',
      expect.stringContaining('overrides its relief.octaves'),
    ]);

    for (const spoil of [() => write('my world.json', TYPO), () => rmSync(path)]) {
      spoil();
      const message = run(['planet', 'my world.json']).stderr.replace('terrella: ', '');
      await eventually(() => errorOf(page)).toBe(`${message}The last good version is shown.`);
    }
    await type(page, 'relief.octaves', '3');
    expect([await gain(), await errorOf(page)]).toEqual(['0.4', expect.stringContaining('no such file')]);
    await clickTab(page, 'Noise');
    expect(await errorOf(page)).toBeUndefined();
    await clickTab(page, 'my world.json');
    write('my world.json', moon(0.5));
    await eventually(gain).toBe('0.5');
    expect(await errorOf(page)).toBeUndefined();

    await clickButton(page, 'Reset');
    write('my world.json', JSON.stringify(sphere({ radius: 3 })));
    await eventually(async () => (await readings(page)).radius).toBeCloseTo(3, 1);
  });
});
