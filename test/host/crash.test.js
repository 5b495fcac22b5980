import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { replay } from 'terrella/host';
import { expect, test } from 'vitest';
import { workspace } from '../support/command.js';
import { hosted, joined, served, TALLY } from '../support/daemon.js';
import tally from '../support/tally.js';

const ROUNDS = Number(process.env.KILLS ?? 5);

const HURRIED = fileURLToPath(new URL('../support/hurried-tally.js', import.meta.url));

test.each([
  ['the whole log', [TALLY]],
  ['frequent checkpoints and a bounded log', [HURRIED, '--keep', '400']],
])(
  `${ROUNDS} rounds of kill -9 lose no acknowledged operation, and apply none twice, with %s`,
  { timeout: 1_800_000 },
  async (_, args) => {
    const save = join(workspace().folder, 'game.db');
    const start = (port) => served([...args, '--players', '3', '--port', port, '--save', save]);
    let daemon = await start('0');
    // They come back by themselves, and send again whatever has no receipt.
    const clients = await Promise.all([0, 1, 2].map((player) => joined(daemon, player, { documents: ['notes'] })));
    await clients[0].send('simulation.rate', { rate: 16 });
    const acknowledged = [];
    let [sent, isOver] = [0, false];
    const streams = [...clients, ...clients].map(async (client) => {
      while (!isOver) {
        const text = `${sent++}`;
        acknowledged.push({ text, ...(await client.send('note', { text })) });
      }
    });
    const isBounded = args.includes('--keep');
    while (isBounded && acknowledged.length < 1350) await sleep(5);
    for (let round = 0; round < ROUNDS; round++) {
      for (const before = acknowledged.length; acknowledged.length < before + 20;) await sleep(5);
      await sleep((round * 37) % 60);
      await daemon.stop('SIGKILL');
      daemon = await start(daemon.port);
    }
    isOver = true;
    await Promise.all(streams);
    await clients[0].perform('simulation.rate', { rate: 0 });
    const expected = acknowledged.toSorted((a, b) => a.index - b.index).map(({ text }) => text);
    expect([expected.length, acknowledged.every(({ accepted }) => accepted)]).toEqual([sent, true]);
    expect(clients[0].documents.notes).toEqual(expected);

    for (const client of clients) client.dispose();
    await daemon.stop('SIGKILL');
    const last = await hosted(tally, { save });
    expect((await joined(last)).documents.notes).toEqual(expected);
    await last.dispose();
    if (isBounded) return expect(replay(tally, save)).rejects.toThrow('has kept only the end of its log');
    expect(await replay(tally, save)).toMatchObject({ ...last.hash(), state: { notes: expected } });
  },
);
