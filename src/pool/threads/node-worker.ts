/** What a worker thread runs in Node. */
import { parentPort, type TransferListItem } from 'node:worker_threads';
import { answer, type Job } from '../answer.ts';
import type { JobTable } from '../jobs.ts';
import { transferables } from './transfer.ts';

async function work(job: Job): Promise<void> {
  const loaded = job.module === undefined ? undefined : ((await import(job.module)) as { JOBS: JobTable });
  const reply = await answer(job, loaded?.JOBS);
  parentPort?.postMessage(reply, transferables(reply) as TransferListItem[]);
}

/** Ends the worker with that error, whatever the process does about unhandled rejections. */
function die(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}

parentPort?.on('message', (job: Job) => void work(job).catch(die)).on('messageerror', die);
