// Saves of version 1 of each game, whose daemons were killed before their first snapshot. The hashes are those that
// that version gave for them, and never change.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { replay } from 'terrella/host';
import { expect, test } from 'vitest';
import { dig } from '../../src/games/dig/game.ts';
import { workspace } from '../support/command.js';
import { hosted, joined } from '../support/daemon.js';
import { space } from '../support/space.js';

function copyOf(name) {
  const save = join(workspace().folder, 'save.db');
  copyFileSync(new URL(`../samples/${name}-1-killed.db`, import.meta.url), save);
  return save;
}

test('a killed save of space opens whole, plays on, and replays across its migration', async () => {
  const save = copyOf('space');
  const hash = 'ffb9963d88e294077d3608266031bfae0c3a18a2cebd79ac0ffdbede74212c3f';
  expect(await replay(space, save)).toMatchObject({ tick: 3668, hash });

  const host = await hosted(space, { save });
  await host.send('simulation.rate', { rate: 0 });
  const [owner, guest] = [await joined(host), await joined(host, 1)];
  expect(owner.documents.status).toMatchObject({ credits: 375, ship: { order: 'mine', cargo: { now: 4 } } });
  expect(owner.documents.status.log.at(-1)).toBe('Docked at Start II Free Port');
  expect(owner.rows('zone').find(({ kind }) => kind === 'deposit').selection.Ore).toBe(60 - 30 - 4);
  // That version let a player take another's name, and the guest was holding the thrust.
  expect(guest.documents.players.you.name).toBe('Player 1');
  expect(guest.documents.status.ship).toMatchObject({ order: 'hold', cargo: { now: 30 } });

  await owner.perform('simulation.rate', { rate: 128 });
  await owner.until(() => owner.documents.status.log.at(-1).startsWith('The hold is full'));
  await host.dispose();
  const { state, ...replayed } = await replay(space, save);
  expect([replayed, state.run.zones[0].ore[4], host.errors]).toEqual([host.hash(), 0, []]);
});

test('a killed save of dig opens whole, plays on, and replays across its migration', async () => {
  const save = copyOf('dig');
  const { state: before, ...end } = await replay(dig, save);
  expect(end).toEqual({ tick: 157, hash: '2adcaf19b00fff74779d66697928ae9c22839da458820c85d21d59e2f543a4ab' });

  const host = await hosted(dig, { save });
  const guest = await joined(host, 1);
  expect(guest.documents).toMatchObject({ edits: before.edits, crew: [{ holes: 3 }] });
  // That version had moved the start, and recalled this player to it.
  expect(guest.rows('cave')[0].position).toEqual(before.flyers.p2.position.map(Math.fround));
  await guest.until(() => guest.tick >= before.flyers.p2.readyAt);
  expect(await guest.perform('dig', { direction: [0, -1, 0] })).toMatchObject({ accepted: true });
  await host.dispose();
  expect(await replay(dig, save)).toMatchObject(host.hash());
});
