// What lets a daemon run for weeks and reach far: its window of updates, its checkpoints, and its bounded log.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'libsql';
import { replay, z } from 'terrella/host';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SendWindow } from '../../src/host/server/window.ts';
import { Authority } from '../../src/host/simulation/authority.ts';
import { checkpointFor } from '../../src/host/simulation/checkpoints.ts';
import { Save } from '../../src/host/storage/save.ts';
import { workspace } from '../support/command.js';
import { hosted, joined, rawSocket } from '../support/daemon.js';
import tally from '../support/tally.js';

describe('on a made-up line', () => {
  /** Five minutes of rounds, of which the last four count. The client is `trip(now)` away, and takes `pace(now)` over each update. */
  function run(trip, pace) {
    const [window, acks] = [new SendWindow(50), []];
    let [free, sent, longest] = [0, 0, 0];
    for (let now = 0; now < 300_000; now++) {
      while (acks[0]?.at <= now) window.acknowledge(acks.shift().sequence, now);
      if (now % 50 > 0 || window.isFull) continue;
      const arrival = now + trip(now) / 2;
      free = Math.max(free, arrival) + pace(now);
      acks.push({ sequence: window.send(now), at: free + trip(now) / 2 });
      if (now >= 60_000) [sent, longest] = [sent + 1, Math.max(longest, (free - arrival) / pace(now))];
    }
    return { rate: sent / 240, longest };
  }

  test.each([
    ['near', () => 1],
    ['200 ms away', () => 200],
    ['600 ms away', () => 600],
    ['200 ms away, with jitter', (now) => 170 + ((now * 7919) % 61)],
    ['on a route that has grown longer', (now) => (now < 3000 ? 20 : 300)],
  ])('a quick client that is %s gets nearly every update', (_, trip) => {
    expect(run(trip, () => 1).rate).toBeGreaterThanOrEqual(19);
  });

  test.each([
    ['is slow', 1, () => 200],
    ['is very slow', 1, () => 2000],
    ['is a little slow', 1, () => 70],
    ['is distant, and becomes slow', 200, (now) => (now < 5000 ? 1 : 300)],
  ])('a client that %s has a short queue', (_, trip, pace) => {
    expect(run(() => trip, pace).longest).toBeLessThanOrEqual(3);
  });
});

test('what was sent in time is taken, however long the daemon has stalled', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void (vi.useRealTimers(), vi.restoreAllMocks()));
  const host = await hosted(tally, { cadence: 1 });
  const [prompt, silent, busy] = [
    await rawSocket(host),
    await rawSocket(host),
    await rawSocket(host, host.players[0].token),
  ];
  await busy.nth('welcome');
  // However long a stall is, an interval fires once at its end.
  const now = performance.now.bind(performance);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + 60_000);
  vi.advanceTimersToNextTimer();
  prompt.send({ type: 'hello', protocol: 1, token: host.players[1].token });
  for (let id = 0; id < 1000; id++) busy.send({ type: 'operation', id: `${id}`, name: 'hide', payload: '' });
  await Promise.all([prompt.nth('welcome'), busy.nth('receipt', 1000)]);
  vi.advanceTimersByTime(5000);
  expect([await silent.closed, prompt.all('error'), busy.all('error')]).toEqual([4401, [], []]);
});

test.each([
  ['a small state, with players', { bytes: 20_000 }, 720],
  ['a large state, with players', { bytes: 4e6 }, 28],
  ['a large state, with nobody', { bytes: 4e6, isAttended: false }, 0],
  ['a large state whose steps are costly', { bytes: 4e6, load: 0.5 }, 720],
])('in an hour, %s has so many snapshots', (_, { bytes, isAttended = true, load = 0.001 }, expected) => {
  let [snapshots, snapshotAt, savedAt] = [0, 0, 0];
  for (let now = 0; now <= 3.6e6; now += 1000) {
    const [sinceSnapshot, sinceSaved] = [now - snapshotAt, now - savedAt];
    const due = checkpointFor({
      bytes,
      cost: 50,
      sinceSnapshot,
      sinceSaved,
      work: load * sinceSnapshot,
      entries: 0,
      isAttended,
    });
    expect(sinceSaved).toBeLessThanOrEqual(isAttended ? 5000 : 60_000);
    if (due) savedAt = now;
    if (due === 'snapshot') [snapshots, snapshotAt] = [snapshots + 1, now];
  }
  expect(Math.abs(snapshots - expected)).toBeLessThanOrEqual(1);
});

test('a large state is not written again to keep its steps, and a kill still finds them', async () => {
  const { folder } = workspace();
  const [save, killed] = ['game.db', 'killed.db'].map((name) => join(folder, name));
  const game = { ...tally, init: (options) => ({ ...tally.init(options), ballast: 'x'.repeat(1e6) }) };
  const host = await hosted(game, { save });
  const now = performance.now.bind(performance);
  const write = vi.spyOn(Save.prototype, 'write');
  onTestFinished(() => vi.restoreAllMocks());
  await vi.waitUntil(() => host.hash().tick > 2);
  vi.spyOn(performance, 'now').mockImplementation(() => now() + 61_000);
  await vi.waitUntil(() => write.mock.calls.length > 0, 10_000);
  copyFileSync(save, killed);
  const [[{ reached, ...others }]] = write.mock.calls;
  expect([reached > 2, others]).toEqual([true, {}]);
  const { state, ...replayed } = await replay(game, killed);
  expect([replayed.tick, state.mixed !== 0, (await hosted(game, { save: killed })).hash()]).toEqual([
    reached,
    true,
    replayed,
  ]);
});

const sums = {
  init: () => ({ total: 0 }),
  step() {},
  operations: { add: { payload: z.string().optional(), apply: (state) => void state.total++ } },
  documents: { total: { schema: z.int(), read: ({ total }) => total } },
  surfaces: {},
};
const addMany = (host, count) => Promise.all(Array.from({ length: count }, () => host.send('add')));

test.each([
  ['a file', true],
  ['memory', false],
])('a bounded log in %s keeps the latest ids of each player', async (_, isSaved) => {
  const save = isSaved ? join(workspace().folder, 'game.db') : undefined;
  const host = await hosted(sums, { save, keep: 400 });
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  const [old, quiet] = [await owner.send('add', '', 'old'), await guest.send('add', '', 'quiet')];
  await addMany(host, 5100);
  const recent = await owner.send('add', '', 'recent');
  await addMany(host, 390);
  expect([await guest.send('add', '', 'quiet'), await owner.send('add', '', 'recent')]).toEqual([quiet, recent]);
  expect((await owner.send('add', '', 'old')).index).toBeGreaterThan(old.index);
  await host.dispose();
  if (!save) return;
  const again = await hosted(sums, { save });
  expect((await joined(again)).documents.total).toBe(5494);
  await again.dispose();
  await expect(replay(sums, save)).rejects.toThrow('has kept only the end of its log');
  expect(new Database(save).prepare('SELECT count(*) count FROM log').get().count).toBeLessThan(510);
});

test('our client has at most 200 operations without a receipt, so a bounded log knows all that it may repeat', async () => {
  const host = await hosted(sums, { keep: 400 });
  const owner = await joined(host);
  const submit = vi.spyOn(Authority.prototype, 'submit').mockImplementation(() => new Promise(() => {}));
  onTestFinished(() => submit.mockRestore());
  for (let count = 0; count < 300; count++) owner.send('add').catch(() => {});
  await vi.waitUntil(() => submit.mock.calls.length >= 200, 10_000);
  const { tick } = owner;
  await owner.until(() => owner.tick > tick + 15);
  expect(submit).toHaveBeenCalledTimes(200);
});

test('a snapshot that fails is not tried again at each operation', async () => {
  const host = await hosted({
    ...sums,
    operations: { ...sums.operations, spoil: { apply: (state) => void (state.odd = NaN) } },
  });
  await host.send('spoil');
  await addMany(host, 5100);
  for (let count = 0; count < 20; count++) await host.send('add');
  expect(host.errors.map(({ message }) => message)).toEqual([expect.stringContaining('state.odd is NaN')]);
});

test('a start reads only the end of a long log, and damage before that is reported as the game runs', async () => {
  const { folder, read, write } = workspace();
  const save = join(folder, 'game.db');
  const first = await hosted(sums, { save });
  await first.send('add', 'needle');
  await addMany(first, 2100);
  await first.dispose();
  const bytes = read('game.db');
  bytes[bytes.indexOf('needle')]++;
  write('game.db', bytes);
  await expect(replay(sums, save)).rejects.toThrow('is damaged');
  const host = await hosted(sums, { save });
  expect((await joined(host)).documents.total).toBe(2101);
  await vi.waitUntil(() => host.errors.length > 0, 10_000);
  expect(host.errors[0].message).toMatch(/an old part of the log .* is damaged/);
});
