/** Takes jobs from BullMQ, and puts their files back in Redis. */
import { sha256 } from '../host/simulation/hash.ts';
import { type Job } from './job.ts';
import { localExecutor } from './local.ts';
import { causeOf, NOT_STORED, openLink, QUEUE, type Digests } from './redis.ts';
import { Transfers } from './transfers.ts';

/**
 * The job lock's duration in milliseconds, and so about how long a dead worker's job waits for another. Jobs run on
 * threads, which leaves the main thread free to renew locks.
 */
const LOCK = 6000;
/** How many times a job may stall, by losing its worker, before it counts as failed. */
const MOST_STALLS = 3;

export interface WorkerListener {
  onBaked(job: Job, failure?: string): void;
  onConnection(isUp: boolean): void;
  /** Told of an error that no job reports, such as a lost lock, in place of a warning on the console. */
  readonly onProblem?: (message: string) => void;
}

export interface RunningWorker {
  readonly place: string;
  /** Finishes the jobs in hand first, unless Redis is down. */
  dispose(): Promise<void>;
}

export async function startWorker(url: string, threads: number, listener: WorkerListener): Promise<RunningWorker> {
  const { bullmq, redis, place } = await openLink(url, { reconnects: true });
  // Files have a connection of their own, so that they never stand in front of a lock's renewal.
  const { redis: uploads } = await openLink(url, { reconnects: true }).catch((error: unknown) => {
    redis.disconnect();
    throw error;
  });
  const transfers = new Transfers(uploads);
  const executor = localExecutor(threads);
  const worker = new bullmq.Worker<Job, Digests>(
    QUEUE,
    async ({ id = '', data }) => {
      const files = await executor.bake(data);
      await transfers.upload(id, files).catch((cause: Error) => {
        throw new Error(NOT_STORED + causeOf(cause), { cause });
      });
      return Object.fromEntries(Object.entries(files).map(([ending, bytes]) => [ending, sha256(bytes)]));
    },
    {
      connection: redis,
      concurrency: threads,
      lockDuration: LOCK,
      stalledInterval: LOCK / 3,
      maxStalledCount: MOST_STALLS,
      runRetryDelay: 500,
    },
  );
  let isUp = true;
  const change = (now: boolean): void => void (now !== isUp && listener.onConnection((isUp = now)));
  redis.on('reconnecting', () => change(false)).on('ready', () => change(true));
  const { onProblem = console.warn } = listener;
  /** What has been reported since the last job was finished. Most errors repeat at every retry. */
  const reported = new Set<string>();
  let isClosed = false;
  const report = (error: Error): void => {
    const cause = causeOf(error);
    if (!isClosed && !reported.has(cause)) onProblem(`Trouble with Redis at ${place}: ${cause}`);
    reported.add(cause);
  };
  worker.on('error', report);
  uploads.on('error', report);
  worker.on('completed', ({ data }) => {
    reported.clear();
    listener.onBaked(data);
  });
  worker.on('failed', (job, { message }) => job && listener.onBaked(job.data, message));
  await worker.waitUntilReady();
  return {
    place,
    async dispose(): Promise<void> {
      if (isUp) await worker.close();
      else void worker.close(true).catch(() => {});
      isClosed = true;
      redis.disconnect();
      uploads.disconnect();
      await executor.dispose();
    },
  };
}
