/** What a worker thread runs in Node. */
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { answer, type Job } from '../answer.ts';
import type { JobTable } from '../jobs.ts';
import { transferables } from './transfer.ts';

export default async function work(job: Job): Promise<unknown> {
  const loaded = job.module === undefined ? undefined : ((await import(job.module)) as { JOBS: JobTable });
  const reply = await answer(job, loaded?.JOBS);
  // Piscina looks for things to transfer only at the top of a result.
  return move({ [transferableSymbol]: transferables(reply), [valueSymbol]: reply });
}
