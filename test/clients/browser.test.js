import { decode } from 'fast-png';
import { coordinate, heightfield, paint, ramp } from 'terrella/field';
import { defineGame, z } from 'terrella/host';
import { fieldWorld } from 'terrella/world';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { dig } from '../../dist/games/dig/game.js';
import { launchChromium, withPage } from '../support/browser.js';
import { hosted, joined } from '../support/daemon.js';
import { buttonOf, drawn, openSurface, runUntil } from '../support/page.js';
import { space } from '../support/space.js';

const VIEWPORT = { width: 800, height: 500 };
/** The middle of the view, clear of every panel. */
const MIDDLE = { x: 280, y: 90, width: 280, height: 300 };

/** Software rendering takes both cores from the workers that mesh. A quarter of the pixels leaves them some. */
const HALF_DENSITY = 'window.devicePixelRatio = 0.5';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

async function snapshot(page, clip) {
  const { data, channels } = decode(await page.screenshot({ clip }));
  return Array.from({ length: data.length / channels }, (_, i) => data.subarray(channels * i, channels * i + 3));
}

const picture = (page, clip = MIDDLE) => drawn(page).then(() => snapshot(page, clip));
const share = (pixels, test) => pixels.filter(test).length / pixels.length;
const changed = (a, b, least = 6) =>
  share(a, (pixel, i) => pixel.some((value, c) => Math.abs(value - b[i][c]) > least));
const press = (page, name) => buttonOf(page, name).click();

/** The share of the view that changes when a layer is switched in the menu. */
async function effectOf(page, layer) {
  const before = await picture(page);
  await press(page, 'Menu');
  await page.getByRole('dialog', { name: 'Menu' }).getByLabel(layer).click();
  await press(page, 'Close');
  return changed(before, await picture(page), 2);
}

async function arena() {
  const host = await hosted(space, { cadence: 20 });
  const owner = await joined(host);
  await owner.perform('simulation.rate', { rate: 0 });
  await owner.perform('attend', { stops: false });
  return { host, owner, url: host.players[0].url };
}

test('the map shows tint, isolines, rows and a modal, and sends operations', async () => {
  const { host, owner, url } = await arena();
  const play = async (page) => {
    await page.getByLabel('Seed').locator('visible=true').fill('7');
    await press(page, 'New game');
    await owner.until(() => owner.documents.status.phase === 'flying');
    await owner.until(() => owner.documents.clock.requested === 1);
    await owner.perform('simulation.rate', { rate: 0 });
    await owner.perform('player.rename', { name: '<img src=x>' });
    await page.locator('.label', { hasText: 'Free Port' }).waitFor();
    expect(await effectOf(page, 'Gravity')).toBeGreaterThan(0.02);
    expect(await effectOf(page, 'Web of life')).toBeGreaterThan(0.1);
    await page.mouse.move(400, 200);
    await page.mouse.wheel(0, 1200);
    expect(await effectOf(page, 'Nebula')).toBeGreaterThan(0.1);

    await press(page, 'Jump on the route');
    await owner.until(() => owner.documents.status.ship.order === 'jump');
    await page.keyboard.press('KeyX');
    await owner.until(() => owner.documents.status.ship.order === 'hold');
    await page.mouse.click(400, 268);
    await page.locator('.selection', { hasText: /<img src=x>|Free Port|turret/ }).waitFor();
    expect(await page.locator('img').count()).toBe(0);
    await openSurface(page, 'Chart');
    await drawn(page);
    expect(await page.locator('.label').allTextContents()).toContain(owner.documents.status.zone.name);
    expect(await page.locator('.missing').count()).toBe(0);
  };
  await withPage(browser, `${url}&surface=map`, play, VIEWPORT);
  expect(host.errors).toEqual([]);
}, 180_000);

test('the 3D client shows a meshed planet, a ship, the flow and the docked close-up, and sends operations', async () => {
  const { host, owner, url } = await arena();
  await owner.perform('newGame', { arena: true });
  const play = async (page) => {
    const isLivery = ([red, green, blue]) => green > red + 25 && blue > red + 25 && green > 60;
    expect(share(await picture(page, { x: 370, y: 250, width: 60, height: 40 }), isLivery)).toBeGreaterThan(0.01);
    expect(await effectOf(page, 'Currents')).toBeGreaterThan(0.002);

    await page.mouse.click(400, 380);
    await owner.until(() => owner.documents.status.ship.order === 'fly');
    await page.keyboard.press('KeyW');
    await owner.until(() => owner.documents.status.ship.order === 'helm');
    await owner.perform('dock', { target: owner.rows('zone').find(({ kind }) => kind === 'station').id });
    await runUntil(owner, 128, () => owner.documents.status.phase === 'docked');
    await page.getByRole('button', { name: 'Undock' }).waitFor();

    // Sand lies at the foot of the view, and the pad's yellow marking is there only if the definition was meshed.
    const isMarking = ([red, green, blue]) => red > 120 && green > 0.65 * red && blue < 0.5 * green;
    await expect
      .poll(async () => share(await picture(page, { x: 280, y: 240, width: 240, height: 90 }), isMarking), {
        timeout: 60_000,
      })
      .toBeGreaterThan(0.04);
    const ground = await picture(page, { x: 280, y: 350, width: 240, height: 60 });
    expect(share(ground, ([red, , blue]) => red > blue + 10)).toBeGreaterThan(0.4);
    await press(page, 'Undock');
    await owner.until(() => owner.documents.status.phase === 'flying');
    expect(await page.locator('.missing').count()).toBe(0);
  };
  await withPage(browser, url, play, VIEWPORT, HALF_DENSITY);
  expect(host.errors).toEqual([]);
}, 240_000);

test("the same page plays dig, where each player sees the other's holes", async () => {
  const host = await hosted(dig, { cadence: 20 });
  const clients = [await joined(host, 0), await joined(host, 1)];
  const flyerOf = (client) => client.rows('cave').find(({ id }) => id === client.documents.you.row);
  const [size, floor] = [
    { width: 480, height: 480 },
    { x: 20, y: 310, width: 440, height: 60 },
  ];
  for (const [watcher, digger] of [
    [0, 1],
    [1, 0],
  ]) {
    const watch = async (page) => {
      const before = await picture(page, floor);
      // Water ripples, but only faintly.
      const difference = async () => changed(before, await snapshot(page, floor), 30);
      expect(await difference()).toBeLessThan(0.01);
      expect(await clients[digger].perform('dig', { direction: [0, -1, 0] })).toMatchObject({ accepted: true });
      await expect.poll(difference, { timeout: 60_000 }).toBeGreaterThan(0.04);
      await page.getByLabel('Your name').fill(`Watcher ${watcher}`);
      await page.keyboard.press('Enter');
      await clients[digger].until(() => flyerOf(clients[watcher]).label === `Watcher ${watcher}`);
    };
    await withPage(browser, host.players[watcher].url, watch, size, HALF_DENSITY);
  }
  expect(host.errors).toEqual([]);
}, 240_000);

test("a game can publish a user's own world, and the page shows its paint and each edit", async () => {
  const color = ramp(coordinate('y'), [
    [-2, '#ff0000'],
    [-1, '#00ff00'],
  ]);
  const definition = fieldWorld(paint(heightfield(0.1), { color })).toJSON();
  const domain = { min: [-1e5, -1e5, -1e5], max: [1e5, 1e5, 1e5] };
  const ground = {
    type: 'scalar3',
    units: 'metres',
    domain,
    source: { kind: 'graph', definition, edits: { document: 'edits' } },
  };
  const root = {
    type: 'world',
    scene: 'land',
    projection: 'perspective',
    cameras: [{ distance: 12, elevation: 1.3 }],
    visualisers: [{ type: 'surface', field: 'ground', distance: 32 }],
    ambient: { color: '#ffffff', intensity: 3 },
  };
  const game = defineGame({
    init: () => ({ edits: [] }),
    step() {},
    operations: { dig: { apply: ({ edits }) => void edits.push({ brush: 'sphere', center: [0, 0, 0], radius: 5 }) } },
    documents: { edits: { schema: z.array(z.unknown()), read: ({ edits }) => edits } },
    scenes: { land: () => ({ rows: [], fields: { ground } }) },
    surfaces: { land: { title: 'Land', root } },
  });
  const host = await hosted(game, { cadence: 20 });
  const owner = await joined(host);
  const middle = { x: 130, y: 140, width: 60, height: 60 };
  const watch = async (page) => {
    expect(share(await picture(page, middle), ([red, green]) => green > 2 * red)).toBeGreaterThan(0.9);
    await owner.perform('dig');
    const redShare = async () => share(await snapshot(page, middle), ([red, green]) => red > 2 * green);
    await expect.poll(redShare, { timeout: 60_000 }).toBeGreaterThan(0.9);
  };
  await withPage(browser, host.players[0].url, watch, { width: 320, height: 320 }, HALF_DENSITY);
  expect(host.errors).toEqual([]);
});
