// A daemon in a process of its own, which answers the questions of the process that loads it.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { startHost } from 'terrella/host';
import { GAMES } from './games.js';

const { game, options, ...settings } = JSON.parse(process.argv[2]);
const host = await startHost(GAMES[game](settings), options);
const bytesWritten = () => Number(/^wchar: (\d+)/m.exec(readFileSync('/proc/self/io', 'utf8'))[1]);

const ANSWERS = {
  /** The milliseconds that its thread has worked for. */
  busy: () => performance.eventLoopUtilization().active,
  memory() {
    globalThis.gc();
    const { heapUsed, external, rss } = process.memoryUsage();
    return { live: heapUsed + external, rss };
  },
  /** The bytes that it writes in some hours. Its clock skips the waits between steps, and every step is taken. */
  async idle(hours) {
    const [now, before] = [performance.now.bind(performance), bytesWritten()];
    let skipped = 0;
    performance.now = () => now() + skipped;
    const { setTimeout: wait } = globalThis;
    globalThis.setTimeout = (action) => wait(action, 1);
    for (; skipped < hours * 3.6e6; skipped += 200) await sleep(1);
    return bytesWritten() - before;
  },
  async log(count) {
    for (let sent = 0; sent < count; sent += 1000)
      await Promise.all(Array.from({ length: 1000 }, (_, at) => host.send('run', { x: at % 2, z: 0 })));
  },
};

process.on('message', async ([question, argument]) => process.send([await ANSWERS[question](argument)]));
process.on('disconnect', () => process.exit());
process.send([{ players: host.players, invite: host.invite }]);
