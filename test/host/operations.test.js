import { defineGame, InputError, startHost } from 'terrella/host';
import { expect, test } from 'vitest';
import { hosted, joined } from '../support/daemon.js';
import tally from '../support/tally.js';

test('a repeated id gets the first receipt and is applied once, and ids are apart for each player', async () => {
  const host = await hosted(tally);
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  const first = await owner.send('note', { text: 'a' }, 'one');
  const refused = await owner.send('note', { text: '' }, 'two');
  await owner.until(() => owner.tick > first.tick + 1);
  expect(await owner.send('note', { text: 'b' }, 'one')).toEqual(first);
  expect(await owner.send('note', { text: 'c' }, 'two')).toEqual(refused);
  await guest.send('note', { text: 'd' }, 'one');
  await owner.perform('note', { text: 'e' });
  expect([first.accepted, owner.documents.notes]).toEqual([true, ['a', 'd', 'e']]);
});

test.each([
  ['nite', {}, 'unknown operation "nite"; did you mean "note"?'],
  ['note', { text: 3 }, 'payload.text: Invalid input: expected string, received number'],
  ['note', { text: '' }, 'a note cannot be empty'],
  ['fail', 1, 'only the owner may send fail'],
  ['simulation.rate', { rate: 0 }, 'only the owner may send simulation.rate'],
  ['player.join', {}, 'unknown operation'],
  ['constructor', {}, 'unknown operation'],
  ['player.rename', { name: 'a\u202eb' }, 'control characters'],
])("a guest's %s with %j is rejected with its reason", async (name, payload, reason) => {
  const guest = await joined(await hosted(tally), 1);
  expect(await guest.perform(name, payload)).toMatchObject({
    accepted: false,
    reason: expect.stringContaining(reason),
  });
  expect([guest.documents.notes, guest.documents.clock.requested]).toEqual([[], 1]);
});

test('each player is told of the operations that they may send, with their schemas', async () => {
  const host = await hosted(tally);
  const [owner, guest] = [(await joined(host)).documents.operations, (await joined(host, 1)).documents.operations];
  expect(Object.keys(guest)).toEqual(['player.rename', 'note', 'alarm', 'hide']);
  expect(Object.keys(owner)).toHaveLength(8);
  expect(guest.note.payload).toMatchObject({ properties: { text: { type: 'string' } }, required: ['text'] });
});

test('an operation that throws half-way is undone, and its neighbours stand', async () => {
  const host = await hosted(tally);
  const owner = await joined(host);
  const receipts = await Promise.all(['a', 'slip', 'b'].map((text) => owner.perform('note', { text })));
  expect(receipts.map(({ accepted }) => accepted)).toEqual([true, false, true]);
  expect([owner.documents.notes, host.errors.map(({ message }) => message)]).toEqual([['a', 'b'], ['a slip in apply']]);
});

test('a step that throws is undone and stops the clock, until an operation mends the state', async () => {
  const host = await hosted(tally);
  const owner = await joined(host);
  const { tick } = await owner.send('simulation.rate', { rate: 0 });
  await owner.send('fail', tick + 3);
  await owner.send('simulation.rate', { rate: 1 });
  await owner.until(() => owner.documents.clock.fault);
  expect(owner.documents.clock).toMatchObject({
    tick: tick + 2,
    effective: 0,
    fault: expect.stringContaining(`step ${tick + 3}`),
  });
  await owner.send('fail', -1);
  await owner.until(() => owner.tick > tick + 3);
  expect([owner.documents.clock.fault, host.errors.length]).toEqual([null, 1]);
});

test('players join with their first connection, leave with their last, and may rename themselves', async () => {
  const events = [];
  const log =
    (event) =>
    (_, { player, players }) =>
      events.push(`${event} ${player.name} ${players.length}`);
  const host = await hosted({ ...tally, join: log('join'), leave: log('leave') });
  const [owner, first, second] = [await joined(host), await joined(host, 1), await joined(host, 1)];
  await first.send('player.rename', { name: ' <b>Ada</b> ' });
  first.dispose();
  await second.perform('note', { text: 'still here' });
  second.dispose();
  await owner.until(() => owner.documents.players.all[1]?.present === false);
  expect(events).toEqual(['join Player 1 1', 'join Player 2 2', 'leave <b>Ada</b> 1']);
});

const showing = (root) => ({ surfaces: { main: { title: 'x', root } } });

test.each([
  [{ stepp() {} }, 'defineGame: unknown key "stepp"; did you mean "step"?'],
  [{ init: 3 }, 'init is 3; expected a function'],
  [{ operations: { go: {} } }, 'operations.go.apply is missing'],
  [{ operations: { 'simulation.rate': { apply() {} } } }, 'that the host does not use'],
  [
    { operations: { go: { payload: { type: 'object' }, apply() {} } } },
    'operations.go.payload is an object; expected a schema',
  ],
  [{ documents: { score: { read() {} } } }, 'documents.score.schema is missing'],
  [{ surfaces: { main: { title: 'x', root: { type: 'txet' } } } }, 'surfaces.main.root.type'],
  [{ realtime: true }, 'did you mean "realTime"?'],
  [{ operations: { go: { owneronly: true, apply() {} } } }, 'unknown key "owneronly" in operations.go'],
  [{ operations: { go: { async apply() {} } } }, 'operations.go.apply is async'],
  [showing({ type: 'text', text: 'x', colour: 'red' }), 'unknown key "colour" in surfaces.main.root'],
  [showing({ type: 'text', text: [{ document: 'nots' }] }), 'root.text[0].document is "nots", but the game has no'],
  [showing({ type: 'button', label: 'x', onPress: { operation: 'go', payload: { scene: 'x' } } }), 'no such operation'],
])('a game with %j is refused', (change, message) => {
  expect(() => defineGame({ ...tally, ...change })).toThrow(InputError);
  expect(() => defineGame({ ...tally, ...change })).toThrow(message);
});

test.each([
  [{ seen: new Set() }, 'state.seen is a Set'],
  [{ list: [1, NaN] }, 'state.list[1] is NaN'],
])('a state of %o, which would not come back from a save, is refused', async (state, message) => {
  await expect(startHost({ ...tally, init: () => state })).rejects.toThrow(message);
});
