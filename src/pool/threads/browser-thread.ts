import type { Reply } from '../answer.ts';
import { launch } from './launch.ts';
import { whenLifelineDrops, type Lifeline } from './lifeline.ts';
import type { StartThread } from './thread.ts';

/** One core is left to draw the page. */
export function defaultWorkers(): number {
  return (navigator.hardwareConcurrency || 2) - 1;
}

export const startThread: StartThread = (onDeath) => {
  const life = new AbortController();
  let current: { resolve(reply: Reply): void; reject(error: unknown): void } | undefined;
  let running: Worker | undefined;
  const die = (reason: string): void => {
    current?.reject(new Error(reason));
    onDeath();
  };

  const launched = launch(life.signal).then((worker) => {
    worker.onmessage = ({ data }: MessageEvent<Reply | Lifeline>): void => {
      if ('lifeline' in data) whenLifelineDrops(data, () => die('it stopped'));
      else current?.resolve(data);
    };
    worker.onmessageerror = (): void => die('its reply could not be read');
    worker.onerror = (event): void => {
      // The job's promise reports this, so the page's own error handler need not.
      event.preventDefault();
      die(event.message || 'it failed');
    };
    return (running = worker);
  });
  launched.catch((error: Error) => die(error.message));

  return {
    run: (job, transfer) =>
      new Promise((resolve, reject) => {
        current = { resolve, reject };
        // The first job waits, since what is transferred to a worker that then fails to load cannot be sent to another.
        if (running) running.postMessage(job, transfer);
        else launched.then((worker) => worker.postMessage(job, transfer)).catch(reject);
      }),
    end(): Promise<void> {
      life.abort();
      current?.reject(new Error('it was ended'));
      return Promise.resolve();
    },
  };
};
