import { availableParallelism } from 'node:os';
import type { TransferListItem, Worker } from 'node:worker_threads';
import { Piscina } from 'piscina';
import type { Job, Reply } from '../answer.ts';
import type { StartThread } from './thread.ts';

export function defaultWorkers(): number {
  return availableParallelism();
}

/**
 * Each Piscina instance holds one thread, because `WorkerQueue` does the queueing, in Node as in browsers. Piscina's
 * own queue would never settle a job that waits for a thread which dies while starting.
 */
export const startThread: StartThread = (onDeath) => {
  const piscina = new Piscina<Job, Reply>({
    filename: new URL('./node-worker.js', import.meta.url).href,
    // With a minimum above zero, Piscina would replace a dead thread, even after being destroyed.
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: Infinity,
    atomics: 'disabled',
    recordTiming: false,
  });
  let worker: Worker | undefined;
  let failure: unknown;
  piscina.on('error', (error) => {
    failure ??= error;
    onDeath();
  });
  return {
    async run(job, transfer): Promise<Reply> {
      const reply = piscina.run(job, { transferList: transfer as TransferListItem[] });
      worker ??= piscina.threads[0].on('exit', onDeath);
      try {
        return await reply;
      } catch (error) {
        throw failure ?? error;
      }
    },
    end: () => piscina.destroy(),
  };
};
