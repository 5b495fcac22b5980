/** An executor whose jobs go through BullMQ. It polls, so no lost event can leave a job waiting for ever. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue } from 'bullmq';
import { sha256 } from '../host/simulation/hash.ts';
import { JobError, keyOf, type Files, type Job, type BakeExecutor } from './job.ts';
import { filesKey, KEPT_SECONDS, openLink, QUEUE, type Digests, type Link } from './redis.ts';

/** In milliseconds. */
const POLL_EVERY = 100;
const COUNT_EVERY = 2000;
const SILENCE = 30_000;
/** Jobs in Redis beyond those that are running. It bounds the memory that unclaimed results take there. */
const SPARE_JOBS = 16;

class RemoteExecutor implements BakeExecutor {
  capacity = SPARE_JOBS;
  private readonly link: Link;
  private readonly queue: Queue<Job, Digests>;
  /** The reject callback of each job in flight. */
  private readonly waiting = new Set<(error: Error) => void>();
  private readonly timer: NodeJS.Timeout;
  private failure?: Error;
  private heardAt = performance.now();
  private hasWarned = false;

  constructor(link: Link, onIdle: () => void) {
    this.link = link;
    this.queue = new link.bullmq.Queue(QUEUE, { connection: link.redis });
    this.queue.on('error', () => {});
    link.redis.on('end', () => this.fail('the connection was lost'));
    this.timer = setInterval(() => void this.takeStock(onIdle).catch(() => {}), COUNT_EVERY);
  }

  bake(job: Job): Promise<Files> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.waiting.add(reject);
      void this.follow(job)
        .then(resolve, (error: Error) => (error instanceof JobError ? reject(error) : this.fail(error.message)))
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

  /** A job's id is a hash of its content, so a restarted coordinator resumes the jobs and results of the last one. */
  private async follow(job: Job): Promise<Files> {
    const jobId = keyOf(job);
    const kept = { age: KEPT_SECONDS };
    for (; !this.failure; await sleep(POLL_EVERY)) {
      const state = await this.queue.getJobState(jobId);
      if (state === 'unknown') await this.queue.add('bake', job, { jobId, removeOnComplete: kept, removeOnFail: kept });
      const files = (state === 'completed' || state === 'failed') && (await this.claim(jobId));
      if (files) return files;
    }
    throw this.failure;
  }

  /** Returns undefined if the result has expired or another coordinator has taken it. The job is then run again. */
  private async claim(jobId: string): Promise<Files | undefined> {
    const { redis } = this.link;
    const [ended, files] = await Promise.all([this.queue.getJob(jobId), redis.hgetallBuffer(filesKey(jobId))]);
    await Promise.all([this.queue.remove(jobId), redis.del(filesKey(jobId))]);
    if (!ended?.returnvalue && ended?.failedReason) throw new JobError(ended.failedReason);
    if (!ended?.returnvalue || Object.keys(files).length === 0) return undefined;
    const digests = Object.entries(ended.returnvalue);
    if (digests.every(([ending, digest]) => ending in files && sha256(files[ending]) === digest)) return files;
    throw new JobError("a worker's files do not match their hashes");
  }
}

/** `onIdle` is called once, if jobs wait and there is no worker. */
export async function remoteExecutor(url: string, onIdle: () => void): Promise<BakeExecutor> {
  return new RemoteExecutor(await openLink(url, { reconnects: false }), onIdle);
}
