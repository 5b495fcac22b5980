/** An executor whose jobs go through BullMQ. It polls, so no lost event can leave a job waiting for ever. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { sha256 } from '../host/simulation/hash.ts';
import { JobError, keyOf, type Files, type Job, type BakeExecutor } from './job.ts';
import {
  causeOf,
  filesKey,
  KEPT_SECONDS,
  NOT_STORED,
  openLink,
  QUEUE,
  saysFull,
  type Digests,
  type Link,
} from './redis.ts';
import { Transfers } from './transfers.ts';

/** In milliseconds. */
const POLL_EVERY = 100;
const COUNT_EVERY = 2000;
const SILENCE = 30_000;
/** Long enough for the polls of other jobs to find their results. */
const WAIT_FOR_ROOM = 1000;
/** Jobs in Redis beyond those that are running. It bounds the memory that unclaimed results take there. */
const SPARE_JOBS = 16;

class RemoteExecutor implements BakeExecutor {
  capacity = SPARE_JOBS;
  private readonly link: Link;
  private readonly queue: Queue<Job, Digests>;
  private readonly transfers: Transfers;
  /** The reject callback of each job in flight. */
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly timer: NodeJS.Timeout;
  private failure?: Error;
  private heardAt = performance.now();
  private hasWarned = false;
  /** How many results have been taken out of Redis. */
  private claimed = 0;

  constructor(link: Link, onIdle: () => void) {
    this.link = link;
    this.queue = new link.bullmq.Queue(QUEUE, { connection: link.redis });
    this.transfers = new Transfers(link.redis);
    // The queue only repeats the connection's errors, each of which rejects a command or ends the connection.
    this.queue.on('error', () => {});
    link.redis.on('end', () => this.fail('the connection was lost'));
    this.timer = setInterval(() => void this.takeStock(onIdle).catch(() => {}), COUNT_EVERY);
  }

  bake(job: Job): Promise<Files> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.waiting.add(reject);
      void this.follow(job)
        .then(resolve, (error: Error) => (error instanceof JobError ? reject(error) : this.fail(causeOf(error))))
        .finally(() => this.waiting.delete(reject));
    });
  }

  dispose(): Promise<void> {
    clearInterval(this.timer);
    this.fail('the bake has ended');
    this.link.redis.disconnect();
    return Promise.resolve();
  }

  private fail(reason: string): void {
    this.failure ??= new Error(`Redis at ${this.link.place} failed (${reason}); run the same command again to finish`);
    for (const reject of this.waiting) reject(this.failure);
  }

  private async takeStock(onIdle: () => void): Promise<void> {
    if (performance.now() - this.heardAt > SILENCE) return this.fail('it has stopped answering');
    const active = await this.queue.getActiveCount();
    this.heardAt = performance.now();
    this.capacity = SPARE_JOBS + 2 * active;
    if (this.hasWarned || active > 0 || (await this.queue.getWorkersCount()) > 0) return;
    this.hasWarned = true;
    onIdle();
  }

  /** If Redis has no room for a job or its files, tries again for as long as taking other results out makes some. */
  private async follow(job: Job): Promise<Files> {
    for (;;) {
      const claimedBefore = this.claimed;
      try {
        return await this.poll(job);
      } catch (error) {
        const { message } = error as Error;
        if (error instanceof JobError || !(saysFull(message) || message.startsWith(NOT_STORED))) throw error;
        await sleep(WAIT_FOR_ROOM);
        await this.transfers.drain();
        if (this.claimed === claimedBefore) throw error;
      }
    }
  }

  /** A job's id is a hash of its content, so a restarted coordinator resumes the jobs and results of the last one. */
  private async poll(job: Job): Promise<Files> {
    const jobId = keyOf(job);
    const kept = { age: KEPT_SECONDS };
    let isOwn = false;
    for (; !this.failure; await sleep(POLL_EVERY)) {
      const state = await this.queue.getJobState(jobId);
      if (state === 'unknown') {
        await this.queue.add('bake', job, { jobId, removeOnComplete: kept, removeOnFail: kept });
        isOwn = true;
      } else if (state === 'completed') {
        const files = await this.claim(jobId);
        if (files) return files;
      } else if (state === 'failed') {
        const reason = (await this.queue.getJob(jobId))?.failedReason;
        await this.remove(jobId);
        // An earlier run's job may have failed for a cause that has since been mended, so it is run again.
        if (isOwn && reason) throw reason.startsWith(NOT_STORED) ? new Error(reason) : new JobError(reason);
      }
    }
    throw this.failure;
  }

  /** Returns undefined if the result has expired or another coordinator has taken it. The job is then run again. */
  private async claim(jobId: string): Promise<Files | undefined> {
    const files = await this.transfers.download(jobId);
    if (files) this.claimed++;
    const digests = (await this.queue.getJob(jobId))?.returnvalue;
    // Another coordinator has taken the job, and any pieces now there belong to a later run of it.
    if (!digests) return undefined;
    await this.remove(jobId);
    if (!files) return undefined;
    const isIntact = ([ending, digest]: [string, string]): boolean =>
      ending in files && sha256(files[ending]) === digest;
    if (Object.entries(digests).every(isIntact)) return files;
    throw new JobError("a worker's files do not match their hashes");
  }

  private async remove(jobId: string): Promise<void> {
    // The files go first, since freeing them is allowed even when Redis is full.
    await Promise.all([this.link.redis.del(filesKey(jobId)), this.queue.remove(jobId)]);
  }
}

/** `onIdle` is called once, if jobs wait and there is no worker. */
export async function remoteExecutor(url: string, onIdle: () => void): Promise<BakeExecutor> {
  return new RemoteExecutor(await openLink(url, { reconnects: false }), onIdle);
}
