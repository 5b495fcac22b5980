// The page as it is used: by mouse, keyboard and touch, with every control in sight.
import { caveWorld } from 'terrella/caves';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchChromium } from '../support/browser.js';
import { readings, settled, startExplorer } from '../support/explorer.js';
import { lacks } from '../support/programs.js';
import { clickButton, clickTab, control, errorOf, newPage, noticeOf, openRoomy } from './driver.js';
import { PATIENT, ROOMY, started, stateOf, type, valueOf } from './driver.js';

const PLANET = 'cellPixels=24&sun.shadows=false';

describe.skipIf(lacks('chromium'))('the explorer', () => {
  let server, browser;
  beforeAll(async () => void ([server, browser] = [await startExplorer(), await launchChromium()]), 180_000);
  afterAll(() => Promise.all([browser?.close(), server?.stop()]), 180_000);

  const open = (hash, options) => openRoomy(browser, server, `#${hash}`, options);
  const eventually = (read) => expect.poll(read, PATIENT);

  test('every change can be undone, by button, key or Back, and each tab keeps its state', async () => {
    const page = await open(`preset=moon&${PLANET}&relief={"gain":0.3,"octaves":3}`);
    const relief = () => Promise.all(['gain', 'octaves'].map((key) => valueOf(page, `relief.${key}`)));
    await type(page, 'relief.gain', '0.45');
    expect(await relief()).toEqual(['0.45', '3']);

    await control(page, 'preset').selectOption('mars');
    expect(await noticeOf(page)).toBe('Changing preset cleared relief.gain and relief.octaves. Undo brings that back.');
    await clickButton(page, 'Undo');
    expect([await valueOf(page, 'preset'), await relief(), await noticeOf(page)]).toEqual([
      'moon',
      ['0.45', '3'],
      undefined,
    ]);
    await page.keyboard.press('Control+Shift+Z');
    expect(await valueOf(page, 'preset')).toBe('mars');
    await page.goBack();
    await eventually(relief).toEqual(['0.45', '3']);

    const entries = await page.evaluate('history.length');
    const slider = page.locator('.tp-lblv:has([aria-label="relief.gain"]) .tp-sldv_t');
    await slider.scrollIntoViewIfNeeded();
    const track = await slider.boundingBox();
    await page.mouse.move(track.x + 2, track.y + track.height / 2);
    await page.mouse.down();
    await page.mouse.move(track.x + track.width / 5, track.y + track.height / 2, { steps: 4 });
    await page.mouse.up();
    expect(await valueOf(page, 'relief.gain')).toBe(await stateOf(page, 'relief.gain'));
    // The drag's one entry takes the place of the one that Back left.
    expect([await valueOf(page, 'relief.gain'), await page.evaluate('history.length')]).toEqual([
      expect.not.stringMatching(/^0.45$/),
      entries,
    ]);
    await page.keyboard.press('Control+Z');
    expect(await relief()).toEqual(['0.45', '3']);

    await clickTab(page, 'Noise');
    await control(page, 'primitive').selectOption('simplex');
    await page.reload();
    await clickTab(page, 'Planet');
    await clickTab(page, 'Planet');
    expect(await relief()).toEqual(['0.45', '3']);
    await clickTab(page, 'Noise');
    expect(await valueOf(page, 'primitive')).toBe('simplex');
    await clickButton(page, 'Reset');
    expect(await page.evaluate('location.hash')).toBe('#view=noise');
    await page.keyboard.press('u');
    expect(await valueOf(page, 'primitive')).toBe('simplex');
  });

  test('digs outlast a reload, a new seed and Enter, and undoing one never buries the camera', async () => {
    const world = caveWorld({ seed: 7, strata: ['maze'] });
    const [x, y, z] = world.spawnPoint();
    const pit = [{ mode: 'dig', center: [x, y - 0.5, z], radius: 2 }];
    const eye = [x, y - 1, z];
    expect(world.field.sample(eye)[0]).toBeLessThan(0);
    const page = await open(
      `view=caves&archetype=maze&distance=8&voxel=1&edits=${JSON.stringify(pit)}&camera=[${eye},0,0]`,
    );
    // No frame passes between the dig and the reload.
    await Promise.all([
      page.waitForEvent('load'),
      page.evaluate(`document.querySelector('[data-code="Enter"]').click(), location.reload()`),
    ]);
    await started(page);
    expect(await stateOf(page, 'edits')).toHaveLength(2);

    await clickButton(page, 'New seed');
    expect([await stateOf(page, 'edits'), await noticeOf(page)]).toEqual([null, expect.stringContaining('2 edits')]);
    await clickButton(page, 'Undo');
    await page.keyboard.press('Enter');
    expect([await stateOf(page, 'seed'), (await stateOf(page, 'edits')).length]).toEqual([null, 3]);

    for (let dig = 0; dig < 3; dig++) await page.keyboard.press('u');
    await settled(page);
    expect([await stateOf(page, 'edits'), await noticeOf(page)]).toEqual([[], expect.stringContaining('was in rock')]);
    expect(world.field.sample((await stateOf(page, 'camera')).slice(0, 3))[0]).toBeGreaterThan(0);
  });

  test('a legal value is taken as it is typed, and any other is explained until the next input', async () => {
    const page = await open('view=noise&primitive=fbm');
    for (const [path, text, allowed] of [
      ['noise.gain', 'abc', 'a number from'],
      ['noise.frequency', '1,5', 'a number from'],
      ['noise.frequency', '2,000', 'a number from'],
      ['noise.frequency', '', 'a number from'],
      ['noise.octaves', '99', 'a whole number from 1 to 16'],
      ['noise.octaves', '2.5', 'a whole number from 1 to 16'],
    ]) {
      const before = await valueOf(page, path);
      await type(page, path, text);
      expect(await errorOf(page)).toContain(`${path} is "${text}"; expected ${allowed}`);
      expect([await valueOf(page, path), await stateOf(page, path)]).toEqual([before, null]);
    }
    for (const text of ['20', '0.0012345678']) {
      await type(page, 'noise.frequency', text);
      const found = [valueOf(page, 'noise.frequency'), stateOf(page, 'noise.frequency'), errorOf(page)];
      expect(await Promise.all(found)).toEqual([text, text, undefined]);
    }
    await page.keyboard.press('Control+Z');
    expect(await valueOf(page, 'noise.frequency')).toBe('20');

    // The click that ends the typing is also a change, and must not take the refusal away.
    await control(page, 'noise.gain').fill('much');
    await clickButton(page, 'New seed');
    expect(await errorOf(page)).toContain('noise.gain is "much"');
    await page.keyboard.press('ArrowLeft');
    expect(await errorOf(page)).toBeUndefined();

    await page.evaluate('location.hash = "view=noise&time=1e9&noise.time=1e9&moving=true"');
    await eventually(async () => Number(await stateOf(page, 'time'))).toBeLessThan(1e6);
    await page.keyboard.press('Space');
    await settled(page);
    expect([await errorOf(page), await valueOf(page, 'time')]).toEqual([undefined, await stateOf(page, 'time')]);
    expect((await readings(page)).samples).toBeGreaterThan(0);

    await page.evaluate(`location.hash = "${PLANET}"`);
    for (const name of ['relief', 'palette', 'climate']) await clickButton(page, name);
    await type(page, 'climate.temperature', '-100');
    expect([await valueOf(page, 'climate.temperature'), await stateOf(page, 'climate.temperature')]).toEqual([
      '-100',
      '-100',
    ]);
    await type(page, 'palette.low', 'red');
    expect(await errorOf(page)).toContain('palette.low is "red"; expected an sRGB colour');
    await type(page, 'palette.low', '#FF0000');
    expect([await errorOf(page), await valueOf(page, 'palette.low')]).toEqual([undefined, '#ff0000ff']);
  });

  test('the belt cruises level, keeps its speed over a stop, and loses no click or change of URL', async () => {
    const page = await newPage(browser, server, ROOMY);
    await page.addInitScript(`for (const type of ['popstate', 'hashchange'])
      addEventListener(type, (event) => window.isDeaf && event.stopImmediatePropagation())`);
    await page.goto(`${server.url}#view=asteroids&rocks=20&cellPixels=24&cruise=40`);
    const cameraZ = async () => (await stateOf(page, 'camera'))?.[2] ?? 0;
    await eventually(cameraZ).toBeLessThan(-10);
    await clickButton(page, 'Stop or go');
    const [, height, stop] = await stateOf(page, 'camera');
    expect([height, await stateOf(page, 'moving')]).toEqual([4, 'false']);
    await page.keyboard.press('Space');
    expect([await valueOf(page, 'cruise'), await stateOf(page, 'moving')]).toEqual(['40', null]);
    await eventually(cameraZ).toBeLessThan(stop);

    await clickTab(page, 'Noise');
    expect(await stateOf(page, 'view')).toBe('noise');
    await page.goBack();
    await control(page, 'cruise').waitFor();
    expect(await cameraZ()).toBeLessThan(stop);

    // The page hears of a new URL late. Here it hears only after it has had a camera to write.
    await page.evaluate(`(async () => {
      window.isDeaf = true;
      location.hash = 'view=noise&primitive=ridged';
      const before = sessionStorage['terrella asteroids'];
      while (sessionStorage['terrella asteroids'] === before) await new Promise(requestAnimationFrame);
      window.isDeaf = false;
      dispatchEvent(new Event('hashchange'));
    })()`);
    expect([await stateOf(page, 'view'), await valueOf(page, 'primitive')]).toEqual(['noise', 'ridged']);
  });

  test('on a phone, nothing covers a message, and a message covers nothing', async () => {
    const page = await open('view=noise&primitive=fbm', { viewport: { width: 390, height: 700 }, hasTouch: true });
    await page.getByRole('button', { name: 'Parameters' }).tap();
    await type(page, 'noise.octaves', '99');
    for (const [width, height] of [
      [390, 700],
      [320, 568],
      [844, 390],
      [1440, 810],
    ]) {
      await page.setViewportSize({ width, height });
      const parts = ['#error', '#panel', 'header', '#tools', 'footer'];
      const boxes = await Promise.all(parts.map((part) => page.locator(part).boundingBox()));
      const overlap = (a, b) =>
        a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
      const faults = parts.filter((_, at) => {
        const box = boxes[at];
        const isCut = box.x + box.width > width || box.y + box.height > height || box.height < 30;
        return isCut || boxes.some((other) => other !== box && overlap(box, other));
      });
      expect([width, faults]).toEqual([width, []]);
    }
    // On a wide screen, a long footer hides no tab.
    await page.evaluate('hint.textContent = hint.textContent.repeat(4)');
    expect(await page.evaluate('views.scrollWidth - views.clientWidth')).toBe(0);
  });
});
