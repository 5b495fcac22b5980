import { join } from 'node:path';
import { loadDefinition } from 'terrella';
import { buildChunk } from 'terrella/caves';
import { replay } from 'terrella/host';
import { expect, test } from 'vitest';
import { dig } from '../../src/games/dig/game.ts';
import { workspace } from '../support/command.js';
import { hosted, joined } from '../support/daemon.js';

const DOWN = { direction: [0, -1, 0] };

/** The world as a client knows it. */
function worldOf({ documents }) {
  const { definition, edits } = documents['fields/cave'].rock.source;
  return loadDefinition(definition).edit(documents[edits.document]);
}

const flyerOf = (client, row = client.documents.you.row) => client.rows('cave').find(({ id }) => id === row);
const stepsLater = (client, steps, from = client.tick) => client.until(() => client.tick >= from + steps);

test("two players see each other's holes, and the log replays to the same state", async () => {
  const save = join(workspace().folder, 'dig.db');
  const host = await hosted(dig, { save, seed: 7 });
  const players = [await joined(host), await joined(host, 1)];
  const untouched = worldOf(players[0]);
  const floors = players.map((player) => untouched.raycast(flyerOf(player).position, DOWN.direction).position);
  for (const player of players) expect(await player.send('dig', DOWN)).toMatchObject({ accepted: true });
  for (const player of players) await player.until(() => player.documents.edits.length === 2);
  const under = floors.flatMap(([x, y, z]) => [x, y - 1, z]);
  const isAir = (world) => [...world.field.sample(under)].map((value) => value > 0);
  expect([untouched, ...players.map(worldOf)].map(isAir)).toEqual([
    [false, false],
    [true, true],
    [true, true],
  ]);
  const place = floors[0].map((metres) => Math.floor(metres / 8));
  const [before, first, second] = [untouched, ...players.map(worldOf)].map(
    (world) => buildChunk(world, { place }).positions,
  );
  expect(first).toEqual(second);
  expect(first).not.toEqual(before);

  await players[0].send('fly', { forward: 1, up: -1 });
  await stepsLater(players[0], 20);
  await host.dispose();
  expect(await replay(dig, save)).toMatchObject(host.hash());
});

test('a flyer stops at the floor, sinks into the hole that it digs, and can be recalled', async () => {
  const player = await joined(await hosted(dig, { seed: 3 }));
  const start = flyerOf(player).position;
  const clearance = () => worldOf(player).raycast(flyerOf(player).position, DOWN.direction).distance;
  await player.perform('fly', { up: -1 });
  await stepsLater(player, 25);
  expect([clearance() > 0.44, clearance() < 0.8]).toEqual([true, true]);
  const [, resting] = flyerOf(player).position;
  await player.perform('dig', DOWN);
  await stepsLater(player, 25);
  expect([flyerOf(player).position[1] < resting - 1.2, clearance() > 0.44]).toEqual([true, true]);
  await player.perform('fly', {});
  await stepsLater(player, 30);
  await player.perform('recall');
  expect(Math.hypot(...flyerOf(player).position.map((value, axis) => value - start[axis]))).toBeLessThan(2);
});

test('the daemon checks reach, rate and the safety of players', async () => {
  const player = await joined(await hosted(dig, { seed: 7 }));
  const [world, { position }] = [worldOf(player), flyerOf(player)];
  const headings = Array.from({ length: 16 }, (_, i) => [Math.cos(i), 0.2, Math.sin(i)]);
  const direction = headings.find((heading) => !world.raycast(position, heading, { maxDistance: 9.5 }));
  const sent = [
    ['dig', { direction }],
    ['dig', { direction: [0, 0, 0] }],
    ['dig', { center: [0, 0, 0] }],
    ['fill', DOWN],
    ['dig', DOWN],
    ['dig', DOWN],
  ];
  const receipts = await Promise.all(sent.map((operation) => player.perform(...operation)));
  expect(receipts.map(({ reason }) => reason)).toEqual([
    'there is no rock within 9 m that way',
    'payload.direction: a direction cannot be zero',
    'payload: Unrecognized key: "center"',
    'that would bury a player',
    undefined,
    'the tool is still cooling',
  ]);
  expect(player.documents.edits).toHaveLength(1);
});
