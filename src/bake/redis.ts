/** What a coordinator and its workers share: the optional packages, the connection and the names in Redis. */
import type * as BullMq from 'bullmq';
import type { Redis } from 'ioredis';
import { VERSION } from './job.ts';

/** Workers of another version may build other bytes, so each version has a queue of its own. */
export const QUEUE = `terrella-${VERSION}`;
/** How long a result waits for a coordinator that has died. */
export const KEPT_SECONDS = 24 * 60 * 60;
/** In milliseconds. */
const CONNECT_WITHIN = 3000;

/** Files go in a hash of their own: a job's return value is JSON, and BullMQ copies it into its stream of events. */
export const filesKey = (jobId: string): string => `${QUEUE}:files:${jobId}`;

/** Starts the reason for a failure that is Redis's fault, and not the seed's. */
export const NOT_STORED = 'cannot store the files in Redis: ';

/** Whether a message holds Redis's refusal to go over its `maxmemory`. */
export const saysFull = (message: string): boolean => message.includes('OOM command not allowed');

/** The cause of an error from Redis or its connection, in words for the user. */
export function causeOf({ message, code = 'no reason given' }: NodeJS.ErrnoException): string {
  return saysFull(message) ? 'it is out of memory: free some, or raise its maxmemory' : message || code;
}

/** The SHA-256 of each file, by its ending. */
export type Digests = Record<string, string>;

export interface Link {
  readonly bullmq: typeof BullMq;
  readonly redis: Redis;
  /** The address, with no password. */
  readonly place: string;
}

async function loadPackages(): Promise<[typeof BullMq, { Redis: typeof Redis }]> {
  try {
    return [await import('bullmq'), await import('ioredis')];
  } catch (cause) {
    if (!/MODULE_NOT_FOUND/.test((cause as NodeJS.ErrnoException).code ?? '')) throw cause;
    throw new Error('--redis needs two optional packages; run: npm install bullmq ioredis', { cause });
  }
}

/** The first connection attempt is never retried, so a wrong address is reported at once. */
export async function openLink(url: string, { reconnects }: { reconnects: boolean }): Promise<Link> {
  const [bullmq, { Redis }] = await loadPackages();
  const place = new URL(url).host;
  let isUp = false;
  const redis = new Redis(url, {
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (isUp && reconnects ? 500 : null),
    disconnectTimeout: 0,
  });
  let failure: Error | undefined;
  redis.on('error', (error: Error) => (failure ??= error));
  const deadline = setTimeout(() => {
    failure ??= new Error('it gave no answer');
    redis.disconnect();
  }, CONNECT_WITHIN);
  try {
    await redis.connect();
    await redis.ping();
  } catch (cause) {
    redis.disconnect();
    const { message, code } = (failure ?? cause) as NodeJS.ErrnoException;
    throw new Error(`cannot reach Redis at ${place} (${message || code}); start it, or check --redis`, { cause });
  } finally {
    clearTimeout(deadline);
  }
  isUp = true;
  return { bullmq, redis, place };
}
