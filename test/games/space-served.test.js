import { join } from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import { galaxy, zoneOf } from 'terrella/galaxy';
import { replay } from 'terrella/host';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.js';
import { hosted, joined, rawSocket } from '../support/daemon.js';
import { decide, space, viewOf } from '../support/space.js';

/** Plays at 128×, and decides whenever a fact has stopped the clock. */
async function play(bot, memory, isEnough) {
  const ajv = new Ajv({ strict: false });
  while (['flying', 'docked'].includes(bot.documents.status.phase) && !isEnough()) {
    const order = decide(viewOf(bot), memory);
    if (order) {
      expect(ajv.validate(bot.documents.operations[order.operation].payload, order.payload)).toBe(true);
      expect(await bot.perform(order.operation, order.payload)).toMatchObject({ accepted: true });
      memory.sent.push(order.operation);
    }
    if (bot.documents.status.phase === 'docked') continue;
    await bot.perform('simulation.rate', { rate: 128 });
    await bot.until(() => bot.documents.clock.interruption);
  }
}

test('a bot passes the tutorial across a restart, and its log replays to the same hash', async () => {
  const save = join(workspace().folder, 'space.db');
  const [memory, errors] = [{ sent: [] }, []];
  const jumps = () => memory.sent.filter((name) => name === 'jump').length;

  const first = await hosted(space, { save });
  let bot = await joined(first);
  await bot.perform('simulation.rate', { rate: 0 });
  await bot.perform('newGame');
  await play(bot, memory, () => jumps() === 5);
  const before = bot.documents.status;
  await first.dispose();

  const second = await hosted(space, { save });
  bot = await joined(second);
  expect(bot.documents.status).toEqual(before);
  await play(bot, memory, () => false);
  expect(memory).toMatchObject({ hasFought: true, hasMined: true });
  expect(memory.sent).toEqual(expect.arrayContaining(['attack', 'mine', 'dock', 'sell', 'jump']));
  expect(bot.documents.status).toMatchObject({ phase: 'won', verdict: 'Tutorial passed', next: 'sector' });

  await bot.perform('newGame', { seed: 'onward' });
  expect(bot.documents.status.objective).toMatch('Reach the exit');
  await second.dispose();
  const { state, ...replayed } = await replay(space, save);
  expect(replayed).toEqual(second.hash());
  expect(state).toMatchObject({ tutorialPassed: true, run: { kind: 'sector', seed: 'onward' } });
  expect([...errors, ...first.errors, ...second.errors]).toEqual([]);
}, 180_000);

/** A socket that follows every document, acknowledges each update, and keeps all that it is sent. */
async function tapped(host) {
  const tap = await rawSocket(host, host.players[0].token);
  const sizes = [];
  tap.socket.on('message', (data, isBinary) => {
    sizes.push(data.length);
    const message = isBinary ? {} : JSON.parse(data);
    if (message.type === 'update') tap.send({ type: 'ack', sequence: message.sequence });
  });
  tap.send({ type: 'subscribe', documents: Object.keys((await tap.nth('welcome')).documents) });
  await tap.nth('update');
  return { ...tap, bytes: () => sizes.reduce((a, b) => a + b, 0) };
}

test('traffic at 128× is within twice that at 1×', async () => {
  const host = await hosted(space, { cadence: 20 });
  const tap = await tapped(host);
  await host.send('newGame');
  await host.send('attend', { stops: false });
  const updatesLater = (count) => tap.nth('update', tap.all('update').length + count);
  const measure = async (rate) => {
    await host.send('simulation.rate', { rate });
    const first = await updatesLater(3);
    const bytes = tap.bytes();
    const last = await updatesLater(20);
    return { bytes: tap.bytes() - bytes, steps: last.tick - first.tick };
  };
  // Updates keep one cadence at any rate, so as many of them span as much time.
  const [slow, fast] = [await measure(1), await measure(128)];
  expect(fast.steps).toBeGreaterThan(10 * slow.steps);
  expect(fast.bytes).toBeLessThan(2 * slow.bytes);
});

test('no message holds a zone until it is discovered', async () => {
  const seed = 987_654_321;
  const world = galaxy({ kind: 'tutorial', seed });
  const host = await hosted(space);
  const [tap, bot] = [await tapped(host), await joined(host)];
  const told = async () => {
    // The tap's next update may have been on its way before the bot's last.
    const { tick } = bot;
    while (!(tap.all('update').at(-1)?.tick > tick)) await tap.nth('update', tap.all('update').length + 1);
    const text = JSON.stringify(tap.messages);
    expect(text).not.toMatch(`${seed}`);
    const isTold = ({ name, position }) => new RegExp(`\\b${name}\\b`).test(text) || text.includes(`[${position[0]},`);
    return world.zones.filter(isTold).map(({ id }) => id);
  };
  const inOrder = (ids) => [...new Set(ids)].sort((a, b) => a - b);

  await bot.perform('newGame', { seed });
  expect(await told()).toEqual(inOrder(world.discovered));
  await bot.perform('attend', { stops: false });
  await bot.perform('jump', bot.documents.status.guide[0].payload);
  await bot.perform('simulation.rate', { rate: 128 });
  await bot.until(() => bot.documents.status.zone.id !== world.entrance);
  const around = zoneOf(world, bot.documents.status.zone.id).exits.map(({ to }) => to);
  expect(await told()).toEqual(inOrder([...world.discovered, ...around]));
});
