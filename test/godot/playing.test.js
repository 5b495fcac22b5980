// The same project plays each game, by input events alone. A second client of the same player only watches.
import { expect, test } from 'vitest';
import { dig } from '../../dist/games/dig/game.js';
import gems from '../../examples/gems.js';
import { launchChromium, withPage } from '../support/browser.js';
import { hosted, joined } from '../support/daemon.js';
import { pictureOf, playing } from '../support/godot-tests.js';
import { drawn } from '../support/page.js';
import { lacks } from '../support/programs.js';
import { space } from '../support/space.js';

const play = test.skipIf(lacks('godot') || lacks('xvfb'));

play('it starts a space game, flies, docks at a planet and jumps', { timeout: 400_000 }, async () => {
  const host = await hosted(space, { cadence: 20, players: 1 });
  const [godot, watcher] = [await playing(host.players[0].url, { draws: true }), await joined(host)];
  const status = () => watcher.documents.status;
  const ship = () => watcher.rows('zone').find(({ id }) => id === status().ship.row);
  /** Gives an order by its button, and resumes compressed time whenever something stops it. */
  const travel = async (order, hasArrived) => {
    await godot.press(order);
    await watcher.until(() => status().ship.order !== 'hold');
    await godot.press('128×');
    await godot.until(async () => {
      if (watcher.documents.clock.interruption && !hasArrived()) await godot.tap('R');
      return hasArrived();
    });
    await godot.tap('0');
  };

  await godot.click(await godot.find('boxes', ''));
  await godot.call('type', '10');
  await godot.press('New game');
  await godot.find('texts', 'Zithern');
  await watcher.until(() => status().phase === 'flying' && ship());

  const { heading } = ship();
  for (const key of ['W', 'A']) await godot.call('key', key, true);
  await watcher.until(() => status().ship.speed > 3 && Math.abs(ship().heading - heading) > 0.2);
  expect(status().ship.order).toBe('helm');
  for (const key of ['W', 'A']) await godot.call('key', key, false);
  await godot.click({ x: 420, y: 420 });
  await watcher.until(() => status().ship.order === 'fly');
  await godot.tap('X');
  await watcher.until(() => status().ship.order === 'hold');

  await travel('Dock', () => status().phase === 'docked');
  await godot.find('buttons', 'Undock');
  await godot.drawn();
  const station = watcher.rows('zone').find(({ id }) => id === status().station.row);
  expect(station.on).toBeDefined();
  // The pad's yellow marking shows only on a mesh that is fine there, and the station stands in the middle of it.
  const isMarking = ([red, green, blue]) => red > 120 && green > 0.65 * red && blue < 0.5 * green;
  const picture = pictureOf(await godot.photograph());
  for (const x of [280, 460])
    expect(picture.share({ x, y: 240, width: 60, height: 80 }, isMarking)).toBeGreaterThan(0.04);
  const { rows, lacks: missing } = await godot.look();
  expect([...missing, ...Object.values(rows).filter(({ isMissing }) => isMissing)]).toEqual([]);

  await godot.press('Undock');
  await watcher.until(() => status().phase === 'flying');
  await travel('Jump on the route', () => status().zone.name !== 'Zithern');
  await godot.find('texts', status().zone.name);
  await godot.press('CHART');
  await godot.find('labels', 'Zithern');
  expect(host.errors).toEqual([]);
});

play('it loads planets whose coarse and fine meshes the daemon has ready at once, as on a second visit', async () => {
  const host = await hosted(space, { cadence: 20, players: 1 });
  const watcher = await joined(host);
  await watcher.perform('simulation.rate', { rate: 0 });
  await watcher.perform('newGame', { seed: 10 });
  for (let visit = 0; visit < 2; visit++) {
    const godot = await playing(host.players[0].url);
    await godot.find('texts', 'Zithern');
    await godot.drawn();
    const rows = Object.values((await godot.look()).rows);
    expect(rows.filter(({ pixels, isMissing }) => pixels > 40 && !isMissing)).not.toEqual([]);
  }
});

play.skipIf(lacks('chromium'))('it digs a hole, which a browser player sees too', { timeout: 400_000 }, async () => {
  const host = await hosted(dig, { cadence: 20 });
  const size = { width: 480, height: 480 };
  const [godot, watcher] = [await playing(host.players[0].url, { draws: true, ...size }), await joined(host)];
  const floor = { x: 20, y: 310, width: 440, height: 60 };
  const change = (before, after, area) =>
    after.share(area, (pixel, x, y) => pixel.some((value, channel) => Math.abs(value - before.at(x, y)[channel]) > 30));
  const inGodot = () => godot.drawn().then(godot.photograph).then(pictureOf);

  // The player looks down, by dragging, and digs with a key.
  await godot.drawn();
  await godot.drag({ x: 240, y: 200 }, 0, 520);
  const browser = await launchChromium();
  const watch = async (page) => {
    await drawn(page);
    const [before, ownBefore] = [pictureOf(await page.screenshot()), await inGodot()];
    const difference = async () => change(before, pictureOf(await page.screenshot()), floor);
    expect(await difference()).toBeLessThan(0.01);
    await godot.tap('E');
    await watcher.until(() => watcher.documents.edits.length === 1);
    await expect.poll(difference, { timeout: 120_000 }).toBeGreaterThan(0.04);
    await godot.find('texts', '0 crystals, 1 hole');
    return ownBefore;
  };
  const before = await withPage(browser, host.players[1].url, watch, size, 'window.devicePixelRatio = 0.5').finally(
    () => browser.close(),
  );
  expect(change(before, await inGodot(), { x: 140, y: 200, width: 200, height: 120 })).toBeGreaterThan(0.2);
  expect(host.errors).toEqual([]);
});

play('it scores in examples/gems.js', async () => {
  const host = await hosted(gems, { cadence: 20, players: 1 });
  const godot = await playing(host.players[0].url, { draws: true, width: 400, height: 400 });
  await godot.find('texts', 'Gems: 0');
  await godot.drawn();
  const { rows } = await godot.look();
  // The view shows 10 units to either side, and the gem is at (−8, −5).
  expect(rows[0]).toMatchObject({ x: 40, y: 100, pixels: 10 });
  expect(pictureOf(await godot.photograph()).at(40, 100)).toEqual(
    [255, 181, 71].map((value) => expect.closeTo(value, -0.7)),
  );

  // The player steers by what the screen shows, in short presses.
  await godot.until(async ({ rows: { 0: gem, 1: runner }, texts }) => {
    const [right, down] = [gem.x - runner.x, gem.y - runner.y];
    const isAcross = Math.abs(right) > Math.abs(down);
    await godot.tap(isAcross ? (right > 0 ? 'Right' : 'Left') : down > 0 ? 'Down' : 'Up');
    await godot.call('frames', 2);
    return texts.some(({ text }) => /^Gems: [1-9]/.test(text));
  });
  expect((await joined(host)).documents.score).toBeGreaterThan(0);
});
