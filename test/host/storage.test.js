import { copyFileSync, existsSync, readdirSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import Database from 'libsql';
import { InputError, replay, startHost } from 'terrella/host';
import { expect, onTestFinished, test, vi } from 'vitest';
import { workspace } from '../support/command.js';
import { hosted, joined, served, TALLY } from '../support/daemon.js';
import tally from '../support/tally.js';

/** A closed save of a short game. */
async function played(game = tally) {
  const space = workspace();
  const save = join(space.folder, 'game.db');
  const host = await hosted(game, { save, seed: 'amber' });
  const owner = await joined(host);
  await owner.send('simulation.rate', { rate: 128 });
  for (const text of ['first', '', 'slip', 'second']) await owner.perform('note', { text });
  await owner.send('simulation.rate', { rate: 0 });
  const receipt = await owner.send('note', { text: 'last' }, 'kept');
  owner.dispose();
  await host.dispose();
  return { ...space, save, host, receipt };
}

test('a restart and a replay of the log both give the same state, tokens and receipts', async () => {
  const { save, host, receipt, list } = await played();
  expect([list(), statSync(save).mode & 0o077]).toEqual([['game.db'], 0]);
  expect(await replay(tally, save)).toMatchObject({
    ...host.hash(),
    state: { seed: 'amber', notes: ['first', 'second', 'last'] },
  });
  const again = await hosted(tally, { save });
  expect([again.hash(), again.players[1].token]).toEqual([host.hash(), host.players[1].token]);
  expect(await (await joined(again)).send('note', { text: 'twice' }, 'kept')).toEqual(receipt);
});

test('a commit is flushed from the cache of the drive too', async () => {
  const exec = vi.spyOn(Database.prototype, 'exec');
  onTestFinished(() => exec.mockRestore());
  await hosted(tally, { save: join(workspace().folder, "it's a game?.db") });
  const read = (pragma) => exec.mock.contexts[0].prepare(`PRAGMA ${pragma}`).raw().all([])[0][0];
  expect(['fullfsync', 'save.synchronous', 'save.journal_mode'].map(read)).toEqual([1, 2, 'delete']);
});

test.skipIf(!existsSync('/proc/self/fd'))('the file is closed by dispose, by a replay and by a refusal', async () => {
  const { folder, save, read, write } = await played();
  const openFiles = () =>
    readdirSync('/proc/self/fd')
      .map((name) => `/proc/self/fd/${name}`)
      .filter((link) => existsSync(link) && readlinkSync(link).startsWith(realpathSync(folder)));
  expect(openFiles()).toEqual([]);
  const host = await hosted(tally, { save });
  expect(openFiles()).not.toEqual([]);
  await host.dispose();
  expect(openFiles()).toEqual([]);
  await replay(tally, save);
  expect(openFiles()).toEqual([]);
  await expect(startHost(tally, { save, seed: 2 })).rejects.toThrow('was started with seed');
  expect(openFiles()).toEqual([]);
  const bytes = read('game.db');
  const letter = bytes.indexOf('"text":"first"') + 9;
  for (const spoiled of [bytes.subarray(0, 5000), changed(bytes, 4096, 0, 0, 0), changed(bytes, letter, 0x6f)]) {
    write('game.db', spoiled);
    await expect(startHost(tally, { save })).rejects.toThrow('is damaged');
    expect(openFiles()).toEqual([]);
  }
});

test('the sign of a zero survives a save', async () => {
  const game = { ...tally, init: (options) => ({ ...tally.init(options), zero: -0 }) };
  const { save } = await played(game);
  const reading = { schema: tally.documents.secret.schema, read: ({ zero }) => `${1 / zero}` };
  const owner = await joined(await hosted({ ...game, documents: { ...tally.documents, reading } }, { save }));
  expect(owner.documents.reading).toBe('-Infinity');
});

test('a save of format 1 opens', async () => {
  const save = join(workspace().folder, 'copy.db');
  copyFileSync(new URL('../samples/save-1.db', import.meta.url), save);
  const [replayed, host] = [await replay(tally, save), await hosted(tally, { save })];
  expect([replayed.hash, host.hash().hash]).toEqual(
    Array(2).fill('0abb04a60941cd58d804575732323fa7d479c10b8a5086382f9f43dbdd88e51b'),
  );
  expect((await joined(host)).documents.notes).toEqual(['first', 'second']);
});

test('an older state goes through migrate, and a newer one is refused', async () => {
  const { save } = await played();
  await expect(startHost({ ...tally, version: 2 }, { save })).rejects.toThrow('give the game a migrate function');
  const migrate = (state, version) => ({ ...state, notes: [`from ${version}`] });
  const host = await hosted({ ...tally, version: 2, migrate }, { save });
  expect((await joined(host)).documents.notes).toEqual(['from 1']);
  await host.dispose();
  await expect(startHost(tally, { save })).rejects.toThrow(
    'holds version 2 of the game, and this is 1; upgrade the game',
  );
});

test('operations that follow the snapshot are run by the earlier version, and replay crosses each migration', async () => {
  const save = join(workspace().folder, 'tally.db');
  const daemon = await served([TALLY, '--port', '0', '--save', save]);
  await (await joined(daemon, 0, { reconnect: false })).perform('note', { text: 'old' });
  await daemon.stop('SIGKILL');

  const loud = { ...tally.operations.note, apply: (state, { text }) => void state.notes.push(text.toUpperCase()) };
  const migrate = (state, version) => ({ ...state, notes: [...state.notes, `from ${version}`] });
  const second = { ...tally, version: 2, migrate, operations: { ...tally.operations, note: loud } };
  await expect(startHost(second, { save })).rejects.toThrow('it was not closed cleanly');
  const third = { ...tally, version: 3, migrate, earlier: [tally, second] };
  let host;
  for (const game of [{ ...second, earlier: [tally] }, third]) {
    host = await hosted(game, { save });
    await host.send('note', { text: 'new' });
    await host.dispose();
  }
  const { state, ...replayed } = await replay(third, save);
  expect([state.notes, replayed]).toEqual([['old', 'from 1', 'NEW', 'from 2', 'new'], host.hash()]);
  await expect(replay({ ...third, earlier: [tally] }, save)).rejects.toThrow('played under version 2 of the game');
});

const changed = (bytes, at, ...values) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(values), bytes.subarray(at + values.length)]);

test.each([
  ['a newer format', (bytes) => changed(bytes, 63, 2), 'has save format 2, and this Terrella reads up to 1'],
  ['text', () => Buffer.from('my diary'), 'is not a Terrella save'],
  ["another program's database", (bytes) => changed(bytes, 68, 0), 'is not a Terrella save'],
  ['half of a save', (bytes) => bytes.subarray(0, bytes.length / 2), 'is damaged'],
  ['a wiped page', (bytes) => changed(bytes, 4096, ...Array(4096).fill(0)), 'is damaged'],
  ['a changed letter in the log', (bytes) => changed(bytes, bytes.indexOf('"text":"first"') + 9, 0x6f), 'checksum'],
  ['a stray byte in the snapshot', (bytes) => changed(bytes, bytes.indexOf('\\"last') + 3, 0xff), 'checksum'],
])('%s is refused, and left as it was', async (_, spoil, message) => {
  const { save, read, write, list } = await played();
  const spoiled = spoil(read('game.db'));
  write('game.db', spoiled);
  const error = await startHost(tally, { save }).catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(message)]);
  expect([list(), read('game.db').equals(spoiled)]).toEqual([['game.db'], true]);
});

test('a save with any one byte changed is refused untouched, or opens to the very same state', async () => {
  const { folder, host, read, write } = await played();
  const bytes = read('game.db');
  const used = [...bytes.keys()].filter((at) => bytes[at] !== 0);
  let [count, refused] = [0, 0];
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.constantFrom(...used)), fc.integer({ min: 1, max: 255 }), async (at, flip) => {
      const [name, spoiled] = [`${count++}.db`, changed(bytes, at, bytes[at] ^ flip)];
      write(name, spoiled);
      const opened = await startHost(tally, { save: join(folder, name) }).catch((error) => error);
      await opened.dispose?.();
      if (opened instanceof Error)
        expect([opened.name, read(name).equals(spoiled), ++refused > 0]).toEqual(['InputError', true, true]);
      else expect(opened.hash()).toEqual(host.hash());
    }),
    { numRuns: 150 },
  );
  expect(refused).toBeGreaterThan(50);
});

test('a save of another game or seed is refused', async () => {
  const { save, read } = await played();
  const before = read('game.db');
  await expect(startHost({ ...tally, name: 'chess' }, { save })).rejects.toThrow(
    'is a save of "tally", not of "chess"',
  );
  await expect(startHost(tally, { save, seed: 2 })).rejects.toThrow('was started with seed "amber", not 2');
  expect(read('game.db').equals(before)).toBe(true);
});

test('a second daemon on the file is refused, in this process and in another', async () => {
  const { save } = await played();
  const first = await hosted(tally, { save });
  await expect(startHost(tally, { save })).rejects.toThrow('is in use by another daemon');
  await expect(served([TALLY, '--port', '0', '--save', save])).rejects.toThrow(
    /^terrella: .* is in use by another daemon.*\n$/,
  );
  expect((await first.send('note', { text: 'unharmed' })).accepted).toBe(true);
  await first.dispose();
  const second = await joined(await served([TALLY, '--port', '0', '--save', save]));
  expect(second.documents.notes.at(-1)).toBe('unharmed');
});

test('when a write fails, the operation is undone and rejected, the clock stops, and the file still opens', async () => {
  const save = join(workspace().folder, 'game.db');
  const daemon = await served([TALLY, '--port', '0', '--save', save], 'ulimit -f 200');
  const owner = await joined(daemon, 0, { reconnect: false });
  const kept = [];
  let receipt;
  for (;;) {
    const text = `${kept.length}`.padEnd(8000);
    receipt = await owner.send('note', { text }, `note-${kept.length}`);
    if (!receipt.accepted) break;
    kept.push(text);
  }
  expect(receipt).toMatchObject({ index: undefined, reason: expect.stringContaining('cannot be written') });
  await owner.until(() => owner.documents.clock.fault);
  expect([kept.length > 2, owner.documents.notes, owner.documents.clock.effective]).toEqual([true, kept, 0]);
  await daemon.stop('SIGTERM');
  expect(daemon.stderr()).toMatch(/^(terrella: .*game\.db cannot be written .*\n)+$/);
  const again = await joined(await hosted(tally, { save }));
  expect(again.documents.notes).toEqual(kept);
  expect((await again.send('note', { text: 'now' }, receipt.id)).accepted).toBe(true);
});
