import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { planet } from 'terrella';
import { createPool } from 'terrella/pool';
import { expectAlike } from './measure.js';

const BODIES = 48;
const OPTIONS = { grid: 24, patch: 2 };

const triangles = (meshes) => meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);

let seed = 0;
// Seeds never repeat, so each body is sent to a worker and loaded there, as in a real batch.
const batch = (pool, first = (seed += BODIES)) =>
  Promise.all(
    Array.from({ length: BODIES }, (_, at) => pool.buildBody(planet({ preset: 'moon', seed: first + at }), OPTIONS)),
  );

// Each worker compiles for itself, and needs a spare core until it has.
const PER_BODY = { work: 'a batch on two workers', warmUp: 3000, unit: 'ms a body', scale: 1 / BODIES };

function againstOneWorker() {
  const pools = [2, 1].map((workers) => createPool({ workers }));
  return {
    ...PER_BODY,
    against: 'our own, on one',
    target: 1.7,
    ours: () => batch(pools[0]),
    peer: () => batch(pools[1]),
    async check() {
      const counts = await Promise.all(pools.map((pool) => batch(pool, 0).then(triangles)));
      expectAlike('The triangle count', ...counts, 0);
    },
    dispose: () => Promise.all(pools.map((pool) => pool.dispose())),
  };
}

/** What the machine's two cores allow: threads that share nothing, are sent only a count, and send back no mesh. */
function againstBareThreads() {
  const script = `
    import('terrella').then(({ buildBody, planet }) => {
      const { parentPort } = require('node:worker_threads');
      parentPort.on('message', ([first, count]) => {
        let triangles = 0;
        for (let seed = first; seed < first + count; seed++)
          triangles += buildBody(planet({ preset: 'moon', seed }), ${JSON.stringify(OPTIONS)}).indices.length / 3;
        parentPort.postMessage(triangles);
      });
    });`;
  const pool = createPool({ workers: 2 });
  const threads = [0, 1].map(() => new Worker(script, { eval: true }));
  const share = (first = (seed += BODIES)) =>
    Promise.all(
      threads.map((one, at) => (one.postMessage([first + (at * BODIES) / 2, BODIES / 2]), once(one, 'message'))),
    );
  return {
    ...PER_BODY,
    against: 'two bare threads',
    target: 0.95,
    ours: () => batch(pool),
    peer: () => share(),
    async check() {
      const [[some], [others]] = await share(0);
      expectAlike('The triangle count', triangles(await batch(pool, 0)), some + others, 0);
    },
    dispose: () => Promise.all([pool.dispose(), ...threads.map((thread) => thread.terminate())]),
  };
}

export const poolRows = [againstOneWorker, againstBareThreads];
