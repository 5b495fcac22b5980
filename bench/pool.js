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

export const poolRows = [againstOneWorker];
