import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { planet } from 'terrella';
import { createPool } from 'terrella/pool';
import { expectAlike } from './measure.js';

const BODIES = 48;
const OPTIONS = { grid: 24, patch: 2 };

const triangles = (meshes) => meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);

function againstOneWorker() {
  const pools = [2, 1].map((workers) => createPool({ workers }));
  let seed = 0;
  // Seeds never repeat, so each body is sent to a worker and loaded there, as in a real batch.
  const batch = (pool, first = (seed += BODIES)) =>
    Promise.all(
      Array.from({ length: BODIES }, (_, at) => pool.buildBody(planet({ preset: 'moon', seed: first + at }), OPTIONS)),
    );
  return {
    work: 'a batch on two workers',
    against: 'our own, on one',
    target: 1.7,
    // Each worker compiles for itself, and needs a spare core until it has.
    warmUp: 3000,
    unit: 'ms a body',
    scale: 1 / BODIES,
    ours: () => batch(pools[0]),
    peer: () => batch(pools[1]),
    async check() {
      const counts = await Promise.all(pools.map((pool) => batch(pool, 0).then(triangles)));
      expectAlike('The triangle count', ...counts, 0);
    },
    dispose: () => Promise.all(pools.map((pool) => pool.dispose())),
  };
}

/** What the machine's two cores allow: threads that share nothing, and are sent only a count. */
function bareThreads() {
  const script = `
    import('terrella').then(({ buildBody, planet }) => {
      const { parentPort } = require('node:worker_threads');
      let seed = 0;
      parentPort.on('message', (count) => {
        while (count-- > 0) buildBody(planet({ preset: 'moon', seed: ++seed }), ${JSON.stringify(OPTIONS)});
        parentPort.postMessage(0);
      });
    });`;
  const threads = [0, 1, 2].map(() => new Worker(script, { eval: true }));
  const share = (some) => Promise.all(some.map((one) => (one.postMessage(BODIES / some.length), once(one, 'message'))));
  return {
    work: 'a control: the same on two bare threads, with no pool',
    against: 'on one',
    warmUp: 3000,
    unit: 'ms a body',
    scale: 1 / BODIES,
    ours: () => share(threads.slice(1)),
    peer: () => share(threads.slice(0, 1)),
    check() {},
    dispose: () => Promise.all(threads.map((thread) => thread.terminate())),
  };
}

export const poolRows = [againstOneWorker, bareThreads];
