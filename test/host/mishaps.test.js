// A game's own slips, and upgrades after a crash, must lose nothing and leave nobody waiting.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from 'terrella/client';
import { defineAsset, replay, startHost, z } from 'terrella/host';
import { expect, test, vi } from 'vitest';
import { Save } from '../../src/host/storage/save.ts';
import { workspace } from '../support/command.js';
import { hosted, joined } from '../support/daemon.js';

const sums = {
  init: () => ({ total: 1 }),
  step() {},
  operations: {
    divide: { payload: z.number(), apply: (state, by) => void (state.total /= by) },
    reset: { payload: z.int().nullish(), apply: (state, to) => void (state.total = to === null ? -1 : (to ?? 0)) },
  },
  documents: { total: { schema: z.string(), read: ({ total }) => `${total}` } },
  surfaces: {},
};

/** A save as a kill would leave it, and the same once it is closed. */
async function played(by) {
  const { folder } = workspace();
  const [closed, killed] = ['closed.db', 'killed.db'].map((name) => join(folder, name));
  const host = await hosted(sums, { save: closed });
  await host.send('divide', by);
  copyFileSync(closed, killed);
  await host.dispose();
  return { closed, killed };
}

test('a save whose state an operation has spoiled still opens, and can be mended', async () => {
  const { closed: save } = await played(0);
  const host = await hosted(sums, { save });
  const owner = await joined(host);
  expect(owner.documents.total).toBe('Infinity');
  await owner.perform('reset', 7);
  await host.dispose();
  expect((await replay(sums, save)).state).toEqual({ total: 7 });
});

test("one version's operations are never run by another's rules", async () => {
  const { closed, killed } = await played(4);
  const next = { ...sums, version: 2, migrate: ({ total }) => ({ total: 100 * total }) };
  await expect(startHost(next, { save: killed })).rejects.toThrow('start and stop version 1 first');
  await (await hosted(sums, { save: killed })).dispose();
  for (const save of [closed, killed]) {
    const host = await hosted(next, { save });
    expect((await joined(host)).documents.total).toBe('25');
    await host.dispose();
    await expect(replay(next, save)).rejects.toThrow('played under version 1 of the game, which version 2 cannot');
  }
});

test('while the save cannot be written, a joiner is told why, a receipt stands, and a leaver goes once it can', async () => {
  const host = await hosted(sums, { players: 3 });
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  const first = await owner.send('reset', 1, 'once');
  const write = vi.spyOn(Save.prototype, 'write').mockImplementation(() => expect.unreachable('no room'));
  try {
    await expect(connect(host.players[2].url)).rejects.toThrow('no room');
    // Sent together, they share the write that fails.
    const [again, other] = await Promise.all([owner.send('reset', 2, 'once'), owner.send('reset', 3)]);
    expect([again, other.accepted]).toEqual([first, false]);
    write.mockClear();
    guest.dispose();
    await vi.waitFor(() => expect(write).toHaveBeenCalled(), 30_000);
  } finally {
    write.mockRestore();
  }
  await owner.until(() => !owner.documents.players.all[1].present);
  expect(owner.documents.total).toBe('1');
});

test('a payload may be null or absent, where its schema allows', async () => {
  const owner = await joined(await hosted(sums));
  const after = async (payload) => (await owner.perform('reset', payload), owner.documents.total);
  expect([await after(null), await after(undefined)]).toEqual(['-1', '0']);
});

const slip = () => expect.unreachable('a slip');

test.each([
  [{ join: slip }, 'the game failed on player.join'],
  [{ documents: { total: { schema: z.int(), read: () => 1.5 } } }, 'the game failed to show its state'],
])('connecting to a game that fails at once says so (%#)', async (change, message) => {
  const host = await hosted({ ...sums, ...change });
  await expect(connect(host.players[0].url)).rejects.toThrow(message);
});

test('a player whom the game fails to see off is gone all the same', async () => {
  const host = await hosted({ ...sums, leave: slip });
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  guest.dispose();
  await owner.until(() => owner.documents.players.all[1]?.present === false);
  expect([owner.documents.players.all[1].number, host.errors.length]).toEqual([2, 1]);
});

test('an operation that the daemon would close the socket for is refused before it is sent', async () => {
  const owner = await joined(await hosted(sums));
  const deep = JSON.parse('['.repeat(33) + ']'.repeat(33));
  await expect(owner.send('new game')).rejects.toThrow('name is "new game"');
  await expect(owner.send('reset', 1, 'a b')).rejects.toThrow('id is "a b"');
  await expect(owner.send('reset', deep)).rejects.toThrow('nests more than 32 deep');
  expect((await owner.send('reset', deep[0])).accepted).toBe(false);
  expect((await owner.send('reset', 1)).accepted).toBe(true);
});

test.each([
  [{ svg: 5 }, 'defineAsset: svg is 5'],
  [{ gltf: Promise.resolve() }, 'not a promise'],
  [{ svg: '<svg/>', glb: new Uint8Array(1) }, 'unknown key "glb"'],
  [{}, 'at least one of svg, gltf and definition'],
])('an asset is refused by name (%#)', (options, message) => {
  expect(() => defineAsset(options)).toThrow(message);
});
