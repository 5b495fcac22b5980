// What the host does for the players of any game: their names, their held keys, and the words that they are shown.
import { join } from 'node:path';
import { replay, z } from 'terrella/host';
import { expect, test } from 'vitest';
import gems from '../../examples/gems.js';
import { workspace } from '../support/command.js';
import { hosted, joined, served } from '../support/daemon.js';
import tally from '../support/tally.js';

const velocityOf = (client, id) => client.rows('lawn').find((row) => row.id === id)?.velocity;

test('a name must show, and must not pass for another player’s', async () => {
  const host = await hosted(tally);
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  await owner.send('player.rename', { name: 'Ada Byron' });
  const reasons = async (...names) =>
    (await Promise.all(names.map((name) => guest.send('player.rename', { name })))).map(({ reason }) => reason);
  expect(
    new Set(await reasons('', ' ', '\u200b', '\u3164\u2800', '\ufe0f\u0301', '\u00ad\u2060', '\u{1d159}\ufffc')),
  ).toEqual(new Set(['a name needs at least one character that can be seen']));
  expect(new Set(await reasons('Ada Byron', 'ada  byron', 'Ada\u200b Byron', 'Ａｄａ Byron', 'Аda Вyron'))).toEqual(
    new Set(["that is another player's name"]),
  );
  expect(await reasons('player 7')).toEqual(['that name is kept for the player with that number']);
  expect(await reasons('x'.repeat(33))).toEqual(['a name can have at most 32 characters']);
  expect(await reasons('Ada', 'Ada', 'Player 2', '👩‍🚀', 'می‌خواهم')).toEqual(Array(5).fill(undefined));
});

test.each([
  [{ shipName: '' }, 'Ship name cannot be empty'],
  [{ shipName: 'a' }, 'Ship name must have at least 2 characters'],
  [{ shipName: 'ab' }, 'Bid cannot be empty'],
  [{ shipName: 'ab', bid: 'x' }, 'Bid must be a number'],
  [{ shipName: 'ab', bid: 1.5 }, 'Bid must be a whole number'],
  [{ shipName: 'ab', bid: 0 }, 'Bid must be more than 0'],
  [{ shipName: 'ab', bid: 10 }, 'Nobody has that much'],
  [{ shipName: 'ab', bid: 1, side: 'up' }, 'Side must be one of red, blue'],
])('%j is refused with a notice for the player, and so is a repeat', async (payload, notice) => {
  const bid = z.int().positive().max(9, 'nobody has that much');
  const schema = z.object({ shipName: z.string().min(2), bid, side: z.enum(['red', 'blue']) });
  const client = await joined(await hosted({ ...tally, operations: { go: { payload: schema, apply() {} } } }));
  const receipts = [await client.send('go', payload, 'one'), await client.send('go', payload, 'one')];
  expect(receipts).toMatchObject(Array(2).fill({ reason: expect.stringMatching(/^payload\./), notice }));
});

test('a held control is let go when its connection closes, whether or not it is the player’s last', async () => {
  const save = join(workspace().folder, 'gems.db');
  const host = await hosted(gems, { save });
  const [watcher, idle, playing] = [await joined(host), await joined(host), await joined(host)];
  const { tick } = await playing.perform('run', { x: 1, z: 0 });
  await idle.perform('player.rename', { name: 'Ada' });
  idle.dispose();
  await watcher.until(() => velocityOf(watcher, 1)[0] === 6 && watcher.tick > tick + 5);
  playing.dispose();
  await watcher.until(() => velocityOf(watcher, 1)[0] === 0);

  const guest = await joined(host, 1);
  await guest.perform('run', { x: 0, z: -1 });
  guest.dispose();
  await watcher.until(() => !velocityOf(watcher, 2));
  await host.dispose();
  const { state, ...replayed } = await replay(gems, save);
  expect([state.runners.p2.velocity, replayed]).toEqual([[0, 0, 0], host.hash()]);
});

test('controls that share an operation are each let go, and nothing else in their payloads is sent again', async () => {
  const [sent, control] = [[], (name, key) => ({ operation: 'act', payload: { name, down: { held: [key] } } })];
  const host = await hosted({
    ...tally,
    operations: { act: { payload: z.looseObject({}), apply: (_, payload) => void sent.push(payload) } },
    surfaces: { main: { ...tally.surfaces.main, controls: [control('run', 'KeyW'), control('fire', 'Space')] } },
  });
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  for (const payload of [
    { name: 'run', down: 1, buy: 'sword' },
    { name: 'fire', down: 1 },
    { name: 'fire', down: 0 },
  ])
    await guest.perform('act', payload);
  guest.dispose();
  await owner.until(() => owner.documents.players.all[1]?.present === false);
  expect(sent.slice(3)).toEqual([{ name: 'run', down: 0 }]);
});

test('a control that was held as the daemon was killed is let go when it starts again', async () => {
  const args = ['examples/gems.js', '--port', '0', '--save', join(workspace().folder, 'gems.db')];
  const first = await served(args);
  await (await joined(first, 0, { reconnect: false })).perform('run', { x: -1, z: 1 });
  await first.stop('SIGKILL');
  expect(velocityOf(await joined(await served(args)), 1)).toEqual([0, 0, 0]);
});
