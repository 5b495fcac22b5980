/** Takes jobs from BullMQ, and puts their files back in Redis. */
import { sha256 } from '../host/simulation/hash.ts';
import { type Job } from './job.ts';
import { localExecutor } from './local.ts';
import { filesKey, KEPT_SECONDS, openLink, QUEUE, type Digests } from './redis.ts';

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
}

export interface RunningWorker {
  readonly place: string;
  /** Finishes the jobs in hand first, unless Redis is down. */
  dispose(): Promise<void>;
}

export async function startWorker(url: string, threads: number, listener: WorkerListener): Promise<RunningWorker> {
  const { bullmq, redis, place } = await openLink(url, { reconnects: true });
  const executor = localExecutor(threads);
  const worker = new bullmq.Worker<Job, Digests>(
    QUEUE,
    async ({ id = '', data }) => {
      const files = Object.entries(await executor.bake(data));
      const stored = files.map(([ending, bytes]) => [
        ending,
        Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length),
      ]);
      const replies = await redis
        .multi()
        .hset(filesKey(id), Object.fromEntries(stored) as object)
        .expire(filesKey(id), KEPT_SECONDS)
        .exec();
      for (const [error] of replies ?? []) if (error) throw error;
      return Object.fromEntries(files.map(([ending, bytes]) => [ending, sha256(bytes)]));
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
  // These errors all mean a lost connection or lock, after which the job goes to another worker.
  worker.on('error', () => {});
  worker.on('completed', ({ data }) => listener.onBaked(data));
  worker.on('failed', (job, { message }) => job && listener.onBaked(job.data, message));
  await worker.waitUntilReady();
  return {
    place,
    async dispose(): Promise<void> {
      if (isUp) await worker.close();
      else void worker.close(true).catch(() => {});
      redis.disconnect();
      await executor.dispose();
    },
  };
}
