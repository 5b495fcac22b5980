import { connect } from 'terrella/client';
import { startHost } from 'terrella/host';
import { dig } from '../../dist/games/dig/game.js';
import { launchChromium } from '../../test/support/browser.js';
import { drawn, openSurface, runUntil } from '../../test/support/page.js';
import { playOut, space, table } from '../../test/support/space.js';

const browser = await launchChromium();

/** `play` is given the players' clients, and a function that photographs a surface of the first. */
async function shoot(game, options, play) {
  const host = await startHost(game, options);
  const clients = await Promise.all(host.players.map(({ url }) => connect(url)));
  const page = await browser.newPage({ viewport: { width: 1440, height: 810 } });
  page.setDefaultTimeout(600_000);
  const photograph = async (surface, name, arrange) => {
    await page.goto('about:blank');
    await page.goto(host.players[0].url);
    await openSurface(page, surface);
    await arrange?.(page);
    await drawn(page);
    await page.screenshot({ path: `docs/pictures/${name}.jpg`, quality: 88 });
    console.log(`Wrote docs/pictures/${name}.jpg`);
  };
  try {
    await play(clients, photograph);
  } finally {
    for (const client of clients) client.dispose();
    await Promise.all([page.close(), host.dispose()]);
  }
}

const drag = (right, down) => async (page) => {
  await page.mouse.move(720, 500);
  await page.mouse.down();
  await page.mouse.move(720 + right, 500 + down, { steps: 3 });
  await page.mouse.up();
};

try {
  await shoot(space, {}, async ([bot], photograph) => {
    await bot.perform('simulation.rate', { rate: 0 });
    await bot.perform('newGame', { seed: 10 });
    await bot.perform('attend', { stops: false });
    await photograph('Flight', 'space-flight', drag(60, 0));
    await bot.perform('dock', { target: bot.rows('zone').find(({ kind }) => kind === 'station').id });
    await runUntil(bot, 16, () => bot.documents.status.phase === 'docked');
    await photograph('Flight', 'space-docked');
  });

  const fight = await table({ seed: 1 });
  const isAttacking = () => fight.ship().order.kind === 'attack';
  // A target may fall to somebody else before the ship gets there. The bot then plays on.
  playOut(fight, () => {
    fight.until(() => !isAttacking() || fight.zone().shots.some(({ byPlayer }) => byPlayer));
    return isAttacking();
  });
  fight.simulation.stepTo(fight.simulation.session.tick + 14);
  await shoot({ ...space, init: () => fight.state, step() {} }, {}, async (_, photograph) => {
    await photograph('Map', 'space-map');
    await photograph('Chart', 'space-chart');
    await photograph('Flight', 'space-fight');
  });

  await shoot(dig, { players: 2 }, async ([, friend], photograph) => {
    for (const direction of [
      [1, -0.5, 0],
      [1, -0.6, 0.3],
      [1, -0.7, -0.2],
    ]) {
      const { tick } = await friend.perform('dig', { direction });
      await friend.until(() => friend.tick > tick + 8);
    }
    await photograph('Flight', 'dig');
  });
} finally {
  await browser.close();
}
