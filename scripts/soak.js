// Players come, fly, dig and go for half an hour, or for the minutes given. Memory must level off, and so must the save.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { lightClient, steer, withDaemons } from '../bench/crowd/load.js';
import { DIG } from '../bench/crowd/table.js';

const MINUTES = Number(process.argv[2] ?? 30);
const [PLAYERS, AT_ONCE] = [32, 16];
/** The peak of the last third may pass that of the middle third by this share. Caches fill in the first. */
const SLACK = 0.1;

async function soak(name, start, options) {
  const daemon = await start({ game: 'dig', options: { players: PLAYERS, ...options } });
  const end = performance.now() + 60_000 * MINUTES;
  let [visits, operations] = [0, 0];
  const visit = async (player) => {
    const client = await lightClient(player, DIG);
    const stop = steer(client);
    await sleep(2000 + 10_000 * Math.random());
    if (++visits % 10 === 0) await client.send('dig', { direction: [0, -1, 0] });
    stop();
    client.close();
    operations += client.accepted;
  };
  const comers = Array.from({ length: AT_ONCE }, async () => {
    while (performance.now() < end) await visit(daemon.players[Math.floor(PLAYERS * Math.random())]);
  });
  const samples = [];
  while (performance.now() < end) {
    await sleep(10_000);
    samples.push({ ...(await daemon.ask('memory')), save: options.save ? statSync(options.save).size : 0 });
  }
  await Promise.all(comers);

  console.log(`${name}: ${visits} visits, ${operations} operations. The peaks of each third, in MB:`);
  for (const measure of ['live', 'rss', ...(options.save ? ['save'] : [])]) {
    const third = (at) => samples.slice((at * samples.length) / 3, ((at + 1) * samples.length) / 3);
    const peaks = [0, 1, 2].map((at) => Math.max(...third(at).map((sample) => sample[measure])) / 1e6);
    const isFlat = peaks[2] <= (1 + SLACK) * peaks[1];
    if (!isFlat) process.exitCode = 1;
    console.log(`  ${isFlat ? 'ok  ' : 'FAIL'} ${measure}: ${peaks.map((peak) => peak.toFixed(1)).join(', ')}`);
  }
}

await withDaemons((start, save) =>
  Promise.all([soak('With a save and --keep 400', start, { save, keep: 400 }), soak('With no save', start, {})]),
);
