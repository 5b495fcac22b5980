import { availableParallelism } from 'node:os';
import { Worker, type TransferListItem } from 'node:worker_threads';
import type { Reply } from '../answer.ts';
import type { StartThread } from './thread.ts';

export function defaultWorkers(): number {
  return availableParallelism();
}

/** A worker inherits the flags of its process, and `--input-type` would forbid starting it from a file. */
const SCRIPT = `import(${JSON.stringify(new URL('./node-worker.js', import.meta.url).href)})`;

export const startThread: StartThread = (onDeath) => {
  const worker = new Worker(SCRIPT, { eval: true });
  let current: { resolve(reply: Reply): void; reject(error: unknown): void } | undefined;
  const die = (error: Error): void => {
    current?.reject(error);
    onDeath();
  };
  worker.on('message', (reply: Reply) => {
    // An idle worker does not keep the process running.
    worker.unref();
    current?.resolve(reply);
  });
  worker.on('error', die).on('messageerror', die);
  worker.on('exit', (code) => die(new Error(`it exited with code ${code}`)));
  return {
    run: (job, transfer) =>
      new Promise((resolve, reject) => {
        current = { resolve, reject };
        worker.ref();
        worker.postMessage(job, transfer as TransferListItem[]);
      }),
    end: async () => void (await worker.terminate()),
  };
};
