/** What a worker runs in a browser. */
import { answer, type Job } from '../answer.ts';
import { holdLifeline } from './lifeline.ts';
import { transferables } from './transfer.ts';

// The first message tells the page that this script has loaded.
self.postMessage('started');

const watched = holdLifeline().then((lifeline) => lifeline && self.postMessage(lifeline));

async function work(job: Job): Promise<void> {
  await watched;
  const reply = await answer(job);
  self.postMessage(reply, { transfer: transferables(reply) });
}

// Rethrow as an uncaught error, since the page is not notified of a worker's unhandled rejection.
self.onmessage = ({ data }: MessageEvent<Job>): void => void work(data).catch((error) => reportError(error));
self.onmessageerror = (): void => reportError(new Error('its job could not be read'));
