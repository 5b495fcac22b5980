// Documents that grow, scenes that are read once for everybody, and rows that are limited to what is near.
import fc from 'fast-check';
import { defineAsset, defineGame, z } from 'terrella/host';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyChanges } from '../../src/contract/patch.ts';
import { AllowedAssets } from '../../src/host/publication/allowed-assets.ts';
import { RowsCopy } from '../../src/host/publication/rows-copy.ts';
import { hosted, joined, rawSocket } from '../support/daemon.js';

const FLAG = defineAsset({ svg: '<svg/>' });

function meadow(more) {
  const counts = { scenes: 0, reads: {} };
  const counted = (item) => ({ toJSON: () => ((counts.reads[item] = (counts.reads[item] ?? 0) + 1), item) });
  const game = {
    init: () => ({ marks: [], round: 0, places: { p1: 0, p2: 100 } }),
    step() {},
    operations: {
      mark: { payload: z.int(), apply: ({ marks }, mark) => void marks.push(mark) },
      restart: {
        payload: z.array(z.int()),
        apply: (state, marks) => void Object.assign(state, { marks, round: state.round + 1 }),
      },
      go: { payload: z.number(), apply: ({ places }, x, { player }) => void (places[player.id] = x) },
    },
    documents: {
      marks: {
        schema: z.array(z.int()),
        shared: true,
        growing: true,
        read: ({ marks }) => marks.map(counted),
        revision: ({ round }) => round,
      },
    },
    scenes: {
      grass: ({ places }) => (
        counts.scenes++,
        {
          rows: [
            { id: 1, kind: 'walker', position: [places.p1, 0, 0], velocity: [0, 0, 0] },
            { id: 2, kind: 'walker', position: [places.p2, 0, 0], velocity: [0, 0, 0] },
            { id: 3, kind: 'flag', position: [105, 0, 0], asset: FLAG },
            { id: 4, kind: 'hill', position: [50, 0, 0], radius: 45 },
          ],
        }
      ),
    },
    sharedScenes: ['grass'],
    surfaces: {},
    ...more,
  };
  return { game, counts };
}

test('a growing document is sent as additions, its old items are not read again, and a revision starts it afresh', async () => {
  const { game, counts } = meadow();
  const host = await hosted(game);
  const [owner, raw] = [await joined(host), await rawSocket(host, host.players[1].token)];
  await owner.send('simulation.rate', { rate: 0 });
  for (const mark of [5, 6]) await owner.perform('mark', mark);
  raw.send({ type: 'subscribe', documents: ['marks'] });
  expect((await raw.nth('update')).documents).toEqual({ marks: { value: [5, 6] } });
  await owner.perform('mark', 7);
  expect((await raw.nth('update', 2)).documents).toEqual({ marks: { patch: [{ op: 'add', path: '/2', value: 7 }] } });
  // This client is behind meanwhile, and then gets all that it has missed.
  for (const mark of [8, 9]) await owner.perform('mark', mark);
  raw.send({ type: 'ack', sequence: 2 });
  expect((await raw.nth('update', 3)).documents.marks.patch.map(({ value }) => value)).toEqual([8, 9]);
  const before = counts.reads[7];
  await owner.perform('go', 1);
  expect([owner.documents.marks, counts.reads[7]]).toEqual([[5, 6, 7, 8, 9], before]);
  for (const marks of [[1, 2, 3, 4, 5], [1]]) {
    await owner.perform('restart', marks);
    expect(owner.documents.marks).toEqual(marks);
  }
});

test('a growing document that is replaced with no revision is still sent afresh', async () => {
  const { game } = meadow();
  const owner = await joined(
    await hosted({ ...game, documents: { marks: { ...game.documents.marks, revision: undefined } } }),
  );
  for (const marks of [[1, 2], [3, 4, 5], [3, 4, 6], [], [7]]) {
    await owner.perform('restart', marks);
    expect(owner.documents.marks).toEqual(marks);
  }
});

test('a shared scene is read once for each round of updates, however many follow it', async () => {
  const { game, counts } = meadow();
  const host = await hosted(game, { players: 8, cadence: 20 });
  const clients = await Promise.all(host.players.map((_, player) => joined(host, player)));
  let [updates, before] = [0, counts.scenes];
  for (const client of clients) client.on('update', () => updates++);
  await clients[1].until(() => updates >= 80);
  expect(counts.scenes - before).toBeLessThan(updates / 3);
  await clients[0].perform('go', 7);
  await clients[7].until(() => clients[7].rows('grass')[0].position[0] === 7);
});

test.each([
  ['shared', ['grass']],
  ['read for each player', []],
])('rows that are %s can be limited to those near', async (_, sharedScenes) => {
  const near = {
    grass: ({ places }, { player }) =>
      places[player.id] < 0 ? undefined : { position: [places[player.id], 0, 0], distance: 10 },
  };
  const host = await hosted(meadow({ sharedScenes, near }).game);
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  const seenBy = (client) => [
    client.rows('grass').map(({ id }) => id),
    [...client.frames.grass.ids],
    Object.keys(client.documents.assets).length,
  ];
  expect([owner, guest].map(seenBy)).toEqual([
    [[1, 4], [1], 0],
    [[2, 3, 4], [2], 1],
  ]);
  await expect(owner.fetchAsset(FLAG.variants[0])).rejects.toThrow('is missing');
  const everything = [[1, 2, 3, 4], [1, 2], 1];
  for (const [x, seen] of [
    [95, everything],
    [300, [[1], [1], 0]],
    [-1, everything],
  ]) {
    await owner.perform('go', x);
    expect(seenBy(owner)).toEqual(seen);
  }
});

test('an asset that has just left a manifest can be fetched for a while longer', async () => {
  const near = { grass: ({ places }) => ({ position: [places.p1, 0, 0], distance: 10 }) };
  const owner = await joined(await hosted(meadow({ near }).game));
  for (const x of [100, 0]) await owner.perform('go', x);
  expect(owner.documents.assets).toEqual({});
  expect(Buffer.from(await owner.fetchAsset(FLAG.variants[0])).toString()).toBe('<svg/>');
});

test('an asset is let go 30 seconds after it last left the manifest', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const [allowed, other] = [new AllowedAssets(), defineAsset({ svg: '<svg id="other"/>' })];
  const heldAfter = (seconds, assets) => {
    vi.advanceTimersByTime(seconds * 1000);
    allowed.list(assets);
    return [FLAG, other].map(({ variants }) => allowed.variantWith(variants[0].hash) !== undefined);
  };
  expect(heldAfter(0, [FLAG])).toEqual([true, false]);
  expect(heldAfter(100, [other])).toEqual([true, true]);
  expect(heldAfter(20, [FLAG])).toEqual([true, true]);
  expect(heldAfter(5, [])).toEqual([true, true]);
  expect(heldAfter(26, [])).toEqual([true, false]);
  expect(heldAfter(5, [])).toEqual([false, false]);
});

test.each([
  [
    { scenes: { grass: (_, { player }) => ({ rows: [{ id: player.number, kind: 'x', position: [0, 0, 0] }] }) } },
    '"grass" is shared by all players, so it may not use context.player',
  ],
  [
    { documents: { marks: { schema: z.any(), growing: true, read: () => ({}) } } },
    'is marked as growing, but is no list',
  ],
  [{ near: { grass: () => ({ position: [0, 0, 0], radius: 5 }) } }, 'expected { position: [x, y, z], distance }'],
])('a declaration that does not hold is reported (%#)', async (more, message) => {
  const host = await hosted(meadow(more).game);
  await expect(joined(host)).rejects.toThrow('the game failed to show its state');
  expect(host.errors[0].message).toContain(message);
});

test('a declaration must name a scene', () => {
  expect(() => defineGame(meadow({ sharedScenes: ['gras'] }).game)).toThrow(
    'sharedScenes[0] is "gras"; did you mean "grass"?',
  );
  expect(() => defineGame(meadow({ near: { gras() {} } }).game)).toThrow('unknown key "gras" in near');
});

test('whatever rows become, in place or anew, a client that follows the updates has their JSON', () => {
  const data = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom(undefined, NaN, new Date(0), [undefined], { a: undefined }, [], {}),
  );
  const row = fc.record(
    {
      id: fc.nat(4),
      kind: fc.constantFrom('a', 'b'),
      position: fc.tuple(fc.nat(1), fc.nat(1), fc.nat(1)),
      velocity: fc.constant([0, 0, 0]),
      heading: fc.nat(1),
      asset: fc.constantFrom({ key: 'x' }, { key: 'y' }),
      selection: fc.record({ value: data }),
    },
    { requiredKeys: ['id', 'kind', 'position'] },
  );
  const coldOf = ({ position, heading, velocity, asset, ...rest }) => ({
    ...rest,
    asset: asset?.key,
    ...(!velocity && { position, heading }),
  });
  fc.assert(
    fc.property(fc.array(fc.array(row, { maxLength: 6 }), { minLength: 2, maxLength: 8 }), (moments) => {
      let [copy, held] = [];
      const live = [];
      for (const rows of moments) {
        rows.forEach((next, at) => (live[at] = at % 2 ? next : Object.assign(live[at] ?? {}, next)));
        const [previous, shown] = [copy, live.slice(0, rows.length)];
        copy = RowsCopy.of(shown, previous);
        const { value, patch } = copy === previous ? { patch: [] } : JSON.parse(copy.updateFrom(previous));
        held = value ?? applyChanges(held, patch);
        expect(held).toEqual(JSON.parse(JSON.stringify(Object.fromEntries(shown.map((one) => [one.id, coldOf(one)])))));
      }
    }),
    { numRuns: 500, seed: 1 },
  );
});
