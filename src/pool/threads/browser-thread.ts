import type { Reply } from '../answer.ts';
import { whenLifelineDrops, type Lifeline } from './lifeline.ts';
import type { StartThread } from './thread.ts';

/** One core is left to draw the page. */
export function defaultWorkers(): number {
  return (navigator.hardwareConcurrency || 2) - 1;
}

export const startThread: StartThread = (onDeath) => {
  // Bundlers find the worker's script only if `new Worker(new URL(…))` is written as one expression.
  const worker = new Worker(new URL('./browser-worker.js', import.meta.url), { type: 'module' });
  let current: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;
  const die = (reason: string): void => {
    current?.reject(new Error(reason));
    onDeath();
  };

  worker.onmessage = ({ data }: MessageEvent<Reply | Lifeline>): void => {
    if ('lifeline' in data) whenLifelineDrops(data, () => die('it stopped'));
    else current?.resolve(data);
  };
  worker.onmessageerror = (): void => die('its reply could not be read');
  worker.onerror = (event): void => {
    // The job's promise reports this, so the page's own error handler need not.
    event.preventDefault();
    die(event.message || 'its script could not be loaded');
  };

  return {
    run: (job, transfer) =>
      new Promise((resolve, reject) => {
        current = { resolve, reject };
        worker.postMessage(job, transfer);
      }),
    end(): Promise<void> {
      worker.terminate();
      current?.reject(new Error('it was ended'));
      return Promise.resolve();
    },
  };
};
