// Players come, fly, dig and go for half an hour, or for the minutes given. Memory must level off, and so must the save.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { lightClient, steer, withDaemons } from '../bench/crowd/load.js';
import { DIG, GEMS } from '../bench/crowd/table.js';

const MINUTES = Number(process.argv[2] ?? 30);
const [PLAYERS, AT_ONCE] = [32, 16];
/** The peak of the last third may pass that of the middle third by this share. */
const SLACK = 0.1;

function run(client) {
  const timer = setInterval(() => void client.send('run', { x: Math.random() - 0.5, z: Math.random() - 0.5 }), 250);
  return () => clearInterval(timer);
}

/** The caves of `dig` fill caches as they are explored. `gems` has none, so it shows the daemon's own memory. */
const PLAY = { dig: { documents: DIG, move: steer }, gems: { documents: GEMS, move: run } };

async function soak(name, start, game, options) {
  const { documents, move } = PLAY[game];
  const daemon = await start({ game, options: { players: PLAYERS, ...options } });
  const end = performance.now() + 60_000 * MINUTES;
  let [visits, operations] = [0, 0];
  const visit = async (player) => {
    const client = await lightClient(player, documents);
    const stop = move(client);
    await sleep(2000 + 10_000 * Math.random());
    if (++visits % 10 === 0 && game === 'dig') await client.send('dig', { direction: [0, -1, 0] });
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
  Promise.all(
    Object.keys(PLAY).flatMap((game) => [
      soak(`${game}, with a save and --keep 400`, start, game, { save: `${save}-${game}`, keep: 400 }),
      soak(`${game}, with no save`, start, game, {}),
    ]),
  ),
);
