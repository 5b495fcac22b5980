import { createHash } from 'node:crypto';
import { createPool } from 'terrella/pool';
import { onTestFinished } from 'vitest';

/** A pool that lasts for one test. */
export function testPool(options) {
  const pool = createPool(options);
  onTestFinished(() => pool.dispose());
  return pool;
}

/** The type and the SHA-256 of each of a mesh's arrays. */
export function hashes(mesh) {
  const hash = (array) => `${array.constructor.name} ${createHash('sha256').update(array).digest('hex')}`;
  return Object.fromEntries(Object.entries(mesh).map(([name, array]) => [name, hash(array)]));
}

/** The worker threads that start during this test, in order. */
export function watchWorkers() {
  const workers = [];
  const note = (worker) => workers.push(worker);
  process.on('worker', note);
  onTestFinished(() => void process.off('worker', note));
  return workers;
}
