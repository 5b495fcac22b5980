// How long a receipt takes, from a daemon in a process of its own that writes to a save on the disk.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'terrella/client';
import { figure } from './measure.js';

const SECONDS = 5;
/** Each client sends about as often as a player who is steering. */
const OPERATIONS_A_SECOND = 10;

async function latencies(count) {
  const folder = mkdtempSync(join(tmpdir(), 'terrella-'));
  const args = [
    'serve',
    'examples/gems.js',
    '--json',
    '--port',
    '0',
    '--players',
    `${count}`,
    '--save',
    join(folder, 'save.db'),
  ];
  const daemon = spawn(process.execPath, ['dist/cli/main.js', ...args], { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const { players } = JSON.parse((await once(createInterface(daemon.stdout), 'line'))[0]);
    const clients = await Promise.all(players.map(({ url }) => connect(url, { documents: ['score', 'rows/lawn'] })));
    const [times, period] = [[], 1000 / OPERATIONS_A_SECOND];
    const steer = async (client, turn) => {
      const start = performance.now();
      const { accepted, reason } = await client.send('run', { x: (turn % 2) * 2 - 1, z: 0 });
      if (!accepted) throw new Error(reason);
      times.push(performance.now() - start);
    };
    // Sending does not wait for receipts, so a slow daemon is not spared any load.
    const sends = clients.flatMap((client, place) =>
      Array.from({ length: SECONDS * OPERATIONS_A_SECOND }, (_, turn) =>
        sleep((turn + place / count) * period).then(() => steer(client, turn)),
      ),
    );
    await Promise.all(sends);
    for (const client of clients) client.dispose();
    return times.sort((a, b) => a - b);
  } finally {
    daemon.kill();
    await once(daemon, 'close');
    rmSync(folder, { recursive: true });
  }
}

export async function printReceiptTable() {
  console.log('| Clients | Operations a second | Median receipt | 99th percentile |\n| --- | --- | --- | --- |');
  for (const count of [1, 10, 100]) {
    const times = await latencies(count);
    const at = (share) => `${figure(times[Math.floor(share * times.length)])} ms`;
    console.log(`| ${count} | ${figure(count * OPERATIONS_A_SECOND)} | ${at(0.5)} | ${at(0.99)} |`);
  }
}
