// The page as a player meets it: by mouse, by keyboard and by touch, on small screens, and when things go wrong.
import { sphere } from 'terrella/field';
import { defineAsset, defineGame, startHost, z } from 'terrella/host';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import gems from '../../examples/gems.js';
import { dig } from '../../dist/games/dig/game.js';
import { launchChromium, withPage } from '../support/browser.js';
import { hosted, joined } from '../support/daemon.js';
import { buttonOf, drawn, fingersOf, middleOf, runUntil } from '../support/page.js';
import { space } from '../support/space.js';

const LAPTOP = { width: 900, height: 560 };
const PHONE = { width: 390, height: 700, hasTouch: true };
/** Nothing here reads pixels, and software rendering is slow. */
const LOW_DENSITY = 'window.devicePixelRatio = 0.25';

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

const open = (url, action, viewport = LAPTOP) => withPage(browser, url, action, viewport, LOW_DENSITY);
const textOf = (page) => page.locator('body').innerText();

/** A paused arena. `state` is the daemon's own, for a test to set a scene with. */
async function arena() {
  let state;
  const host = await hosted({ ...space, init: (options) => (state = space.init(options)) }, { cadence: 20 });
  const owner = await joined(host);
  await owner.perform('simulation.rate', { rate: 0 });
  await owner.perform('newGame', { arena: true });
  const [url, guestUrl] = host.players.map((player) => `${player.url}&surface=map`);
  return { host, owner, state, url, guestUrl };
}

/** The pairs of cards that cover each other, and the cards that leave the page. */
const collisions = (page) =>
  page.$$eval('.lane .panel', (panels) => {
    const cards = panels
      .filter((panel) => panel.checkVisibility())
      .map((panel) => [panel.innerText.slice(0, 12), panel.getBoundingClientRect()]);
    const page = panels[0].closest('main').getBoundingClientRect();
    return cards.flatMap(([name, a], index) => [
      ...(a.left < page.left || a.right > page.right || a.top < page.top || a.bottom > page.bottom ? [name] : []),
      ...cards
        .slice(index + 1)
        .flatMap(([other, b]) =>
          a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom ? [`${name} and ${other}`] : [],
        ),
    ]);
  });

test('space: a step, a label, a dialogue, a refit and a new game each do what was meant, and once', async () => {
  const { host, owner, state, url } = await arena();
  const status = () => owner.documents.status;
  await open(url, async (page, errors) => {
    const { tick } = owner;
    await buttonOf(page, 'Step').click();
    await owner.until(() => owner.tick === tick + 1);

    const label = await page.locator('.label', { hasText: 'Free Port' }).boundingBox();
    await page.mouse.click(label.x + label.width - 3, label.y + label.height / 2);
    await page.locator('.selection', { hasText: 'Free Port' }).waitFor();
    await buttonOf(page, 'Menu').click();
    await buttonOf(page, 'How to play').click();
    await page.getByRole('dialog', { name: 'How to play' }).waitFor();
    expect(await textOf(page)).toMatch(/Mining[^]*Trading[^]*Fighting/i);
    for (const key of ['KeyW', 'Space', 'Digit4', 'Escape']) await page.keyboard.press(key, { delay: 60 });
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    await owner.perform('attend', { stops: false });
    expect([status().ship.order, owner.documents.clock.requested]).toEqual(['hold', 0]);

    await page.locator('.selection').getByRole('button', { name: 'Dock' }).click();
    await runUntil(owner, 128, () => status().phase === 'docked');
    await buttonOf(page, 'Undock').waitFor();
    for (const size of [{ width: 390, height: 700 }, { width: 844, height: 390 }, LAPTOP]) {
      await page.setViewportSize(size);
      expect(await collisions(page)).toEqual([]);
    }
    state.run.pilots.p1.credits = 5000;
    await buttonOf(page, 'Refit…').click();
    await buttonOf(page, 'Hauler').dblclick({ delay: 80 });
    await buttonOf(page, 'Hauler').and(page.locator('[aria-pressed=true]')).waitFor();
    expect(await textOf(page)).toContain('You need 4425 cr more');
    await buttonOf(page, 'Close').dblclick({ delay: 80 });
    await owner.perform('attend', { stops: false });
    expect([status().credits, status().phase, await page.locator('.toast').count()]).toEqual([4525, 'docked', 0]);

    await buttonOf(page, 'Menu').click();
    await buttonOf(page, 'New game').dblclick({ delay: 80 });
    await page.getByRole('dialog', { name: 'End this run?' }).waitFor();
    expect(state.run.kind).toBe('arena');
    await buttonOf(page, 'End it and start again').click();
    await owner.until(() => status().credits === 300 && owner.documents.clock.requested === 1);

    await buttonOf(page, 'Menu').click();
    await buttonOf(page, 'New game').click();
    await host.dispose();
    await page.getByText('open the link that it printed').waitFor();
    expect(await buttonOf(page, 'End it and start again').isDisabled()).toBe(true);
    // The browser logs each attempt to reconnect.
    await page.goto('about:blank');
    errors.push(...errors.splice(0).filter((line) => !line.startsWith('WebSocket connection')));
  });
  expect(host.errors).toEqual([]);
});

test('space: a guest is told who has the clock, and is given it when the owner has no ship', async () => {
  const { owner, state, url, guestUrl } = await arena();
  await open(guestUrl, async (page) => {
    await owner.perform('jump', owner.documents.status.guide[0].payload);
    await owner.perform('attend', { stops: false });
    await owner.perform('attend', { fact: 'wormholeTransit', stops: true });
    await owner.perform('simulation.rate', { rate: 128 });
    await page.getByText('Another pilot: wormhole transit').waitFor();
    await page.getByText('Waiting for Player 1').waitFor();
    expect(await textOf(page)).not.toContain('wormholeTransit');

    state.run.zones[1].crafts.find(({ pilot }) => pilot === 'p1').health = 0;
    await owner.perform('simulation.step');
    await open(url, async (lost) => {
      await lost.getByText('Your ship is lost').locator('visible=true').waitFor();
      await buttonOf(lost, 'Resume (R)').click({ trial: true });
    });
    await buttonOf(page, 'Resume (R)').click();
    await owner.until(() => owner.documents.clock.interruption === null);
  });
});

test("a user's game is played by touch as it stands, and a reload lets go of a held key", async () => {
  const host = await hosted(gems, { cadence: 20 });
  const owner = await joined(host);
  const runner = () => owner.rows('lawn').find(({ id }) => id === 1);
  await open(
    host.players[0].url,
    async (page) => {
      const [touch, stick] = [await fingersOf(page), await middleOf(page.locator('.stick'))];
      await touch({ x: stick.x - 35, y: stick.y - 35 });
      await owner.until(() => runner().velocity.join() === '-6,0,-6');
      await touch({ x: stick.x + 200, y: stick.y - 20 });
      await owner.until(() => runner().velocity.join() === '6,0,0');
      await touch();
      await owner.until(() => runner().velocity.join() === '0,0,0');

      await page.keyboard.down('ArrowDown');
      await owner.until(() => runner().velocity.join() === '0,0,6');
      await page.reload();
      await owner.until(() => runner().velocity.join() === '0,0,0');
      await page.locator('.stick').waitFor();
    },
    PHONE,
  );
});

test('dig: a tap digs under the finger, two fingers fly, and a bad name is explained', async () => {
  const host = await hosted(dig, { cadence: 20 });
  const owner = await joined(host);
  const flyer = () => owner.rows('cave')[0];
  await open(
    host.players[0].url,
    async (page) => {
      await page.locator('.sight').waitFor();
      const [touch, sight, [x, y, z]] = [
        await fingersOf(page),
        await middleOf(page.locator('.sight')),
        flyer().position,
      ];
      await page.touchscreen.tap(sight.x + 120, sight.y + 150);
      const [{ center }] = await owner.until(() => owner.documents.edits.length > 0 && owner.documents.edits);
      // The flyer faces +X, so +Z is to its right.
      expect((center[2] - z) / (y - center[1])).toBeCloseTo(120 / 150, 1);
      expect(center[0]).toBeGreaterThan(x);

      const stick = { ...(await middleOf(page.locator('.stick'))), id: 1 };
      stick.y -= 40;
      await touch(stick);
      await touch(stick, { ...(await middleOf(buttonOf(page, 'Up'))), id: 2 });
      await owner.until(() => flyer().velocity[0] > 1 && flyer().velocity[1] > 1);
      await touch();
      await page.getByLabel('Your name').press('Enter');
      await page.getByText('A name needs at least one character that can be seen').waitFor();
      expect(await collisions(page)).toEqual([]);
    },
    PHONE,
  );
});

test('in 3D, a label is hidden by a nearer body, and the mouse is taken with a word and no error', async () => {
  const asset = defineAsset({ definition: sphere() });
  const post = (id, label, [y, z]) => ({ id, kind: 'post', label, position: [100, y, z], radius: 0.1, selection: {} });
  // From the origin, the ball hides a circle of radius 31.4 at the posts' distance.
  const rows = [
    { id: 1, kind: 'eye', position: [0, 0, 0] },
    { id: 2, kind: 'ball', position: [10, 0, 0], radius: 3, asset },
    post(3, 'Behind its rim', [-29, 0]),
    post(4, 'Over it', [32.5, 0]),
  ];
  const view = {
    type: 'world',
    scene: 'all',
    projection: 'perspective',
    cameras: [{ mode: 'first-person', follow: 1, distance: 0 }],
  };
  const bid = {
    type: 'input',
    anchor: 'top-left',
    kind: 'number',
    local: 'bid',
    label: 'Bid',
    onSubmit: { operation: 'bid', payload: { bid: { local: 'bid' } } },
  };
  const game = defineGame({
    init: () => ({}),
    step() {},
    operations: { bid: { payload: z.object({ bid: z.number() }), apply() {} } },
    scenes: { all: () => ({ rows }) },
    surfaces: { main: { title: 'Posts', root: { type: 'stack', children: [view, bid] } } },
  });
  await open(
    (await hosted(game, { cadence: 20 })).players[0].url,
    async (page) => {
      await drawn(page);
      expect(await page.locator('.label').allTextContents()).toEqual(['Over it']);
      const focalLength = 200 / Math.tan((34 * Math.PI) / 180);
      expect((await middleOf(page.locator('.label'))).y).toBeLessThan(200 - 0.325 * focalLength);

      await page.getByLabel('Bid').press('Enter');
      await page.getByText('Bid cannot be empty').waitFor();
      await page.getByText('Click to look around with the mouse').waitFor();
      // This is what a browser does to the second press of a double click, if the lock has just begun.
      await page.evaluate(
        `document.querySelector('canvas').dispatchEvent(new PointerEvent('pointerdown', { pointerId: 77 }))`,
      );
      await page.mouse.dblclick(60, 300);
      await page.getByText('Escape frees the mouse').waitFor();
    },
    { width: 400, height: 400 },
  );
});

test("a user's cards, counters and dialogues work as they were written", async () => {
  const card = (anchor) => ({
    type: 'column',
    anchor,
    panel: true,
    children: [{ type: 'text', text: `The card at ${anchor}` }],
  });
  const modal = (text, when) => ({ type: 'modal', when, children: [{ type: 'text', text }] });
  const children = [
    ...['top', 'top', 'left', 'center', 'right', 'bottom'].map(card),
    { type: 'world', scene: 'none', projection: 'map', cameras: [{ distance: 1 }] },
    { type: 'button', anchor: 'bottom-left', label: { document: 'count' }, onPress: { operation: 'add' } },
    modal('Hold Space to start', { value: { document: 'count' }, not: true }),
  ];
  const game = defineGame({
    init: () => ({ count: 0 }),
    step() {},
    operations: { add: { payload: z.looseObject({}), apply: (state, { by = 1 }) => void (state.count += by) } },
    documents: { count: { schema: z.int(), read: ({ count }) => count } },
    scenes: { none: () => ({}) },
    surfaces: {
      main: {
        title: 'x',
        root: { type: 'stack', children },
        controls: [{ operation: 'add', payload: { by: { held: ['Space'] } } }],
      },
    },
  });
  await open(
    (await hosted(game)).players[0].url,
    async (page) => {
      await page.getByText('Hold Space to start').waitFor();
      await page.keyboard.press('Space');
      const { x, y } = await middleOf(buttonOf(page, '1'));
      await page.mouse.move(x, y);
      for (let clickCount = 1; clickCount <= 5; clickCount++) {
        await page.mouse.down({ clickCount });
        await page.mouse.up({ clickCount });
        await buttonOf(page, `${clickCount + 1}`).waitFor();
      }
      expect(await collisions(page)).toEqual([]);
    },
    { width: 390, height: 500 },
  );
});

test('a browser keeps the seat that an invitation gave it, and the owner can revoke the link and remove the player', async () => {
  const host = await startHost(gems, { invite: true });
  onTestFinished(() => host.dispose());
  await open(host.invite, async (guest) => {
    await guest.getByText('Player 2').waitFor();
    await guest.reload();
    await guest.getByText('Player 2').waitFor();
    const link = host.renewInvite();
    await guest.goto('about:blank');
    await guest.goto(link);
    await guest.getByText('Player 2').waitFor();
    expect([host.players.length, guest.url(), await buttonOf(guest, 'Players').count()]).toEqual([2, link, 0]);
    await open(
      host.players[0].url,
      async (owner) => {
        await buttonOf(owner, 'Players').click();
        expect(await owner.getByLabel('Invitation').inputValue()).toBe(link);
        for (const name of ['Revoke the link', 'Remove', 'Remove for good']) {
          await buttonOf(owner, name).click();
          await buttonOf(owner, name).waitFor({ state: 'hidden' });
        }
      },
      PHONE,
    );
    await guest.getByText('the owner has removed you').first().waitFor();
    await guest.reload();
    await guest.getByText('Cannot join').waitFor();
    expect([host.invite, host.players.length]).toEqual([undefined, 1]);
  });
});
