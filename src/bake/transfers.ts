/**
 * Moves a job's files to and from their hash in Redis, a little at a time. Sent whole, they would hold up lock renewals
 * and polls for as long as they take to cross a slow link, even from another connection.
 */
import type { Redis } from 'ioredis';
import type { Files } from './job.ts';
import { filesKey, KEPT_SECONDS } from './redis.ts';

/** In bytes. It is fixed, so two workers that run one job write the same fields. */
const PIECE = 64 * 1024;
/** The number of pieces in a command adapts, so that each command takes about this many milliseconds. */
const COMMAND_TIME = 500;
const MOST_PIECES = 64;
/** How many times to send files that Redis then loses, as by restarting or evicting them. */
const MOST_UPLOADS = 3;

const fieldOf = (ending: string, index: number): string => (index === 0 ? ending : `${ending}:${index}`);

function piecesOf(ending: string, { buffer, byteOffset, length }: Uint8Array): [field: string, bytes: Buffer][] {
  const whole = Buffer.from(buffer, byteOffset, length);
  return Array.from({ length: Math.ceil(length / PIECE) || 1 }, (_, index) => [
    fieldOf(ending, index),
    whole.subarray(index * PIECE, (index + 1) * PIECE),
  ]);
}

/** Transfers take turns, so that one command at most is on the link. */
export class Transfers {
  private readonly redis: Redis;
  private last: Promise<unknown> = Promise.resolve();
  private batchSize = 1;

  constructor(redis: Redis) {
    this.redis = redis;
  }

  /** If it fails, it frees what it had stored. */
  upload(jobId: string, files: Files): Promise<void> {
    const [{ redis }, key] = [this, filesKey(jobId)];
    const pieces = Object.entries(files).flatMap(([ending, bytes]) => piecesOf(ending, bytes));
    const send = (batch: typeof pieces): Promise<unknown> =>
      Promise.all([redis.hset(key, Object.fromEntries(batch)), redis.expire(key, KEPT_SECONDS)]);
    return this.inTurn(async () => {
      try {
        for (let uploads = 0; uploads < MOST_UPLOADS; uploads++) {
          await this.inBatches(pieces, send);
          if ((await redis.hlen(key)) >= pieces.length) return;
        }
        throw new Error('it keeps dropping them; give it more memory, and set maxmemory-policy to noeviction');
      } catch (error) {
        // The pieces expire anyway, and the first error is the one that names the cause.
        await redis.del(key).catch(() => {});
        throw error;
      }
    });
  }

  /** Gives undefined if the files have expired, or another coordinator has taken them. */
  download(jobId: string): Promise<Record<string, Buffer> | undefined> {
    const [{ redis }, key] = [this, filesKey(jobId)];
    return this.inTurn(async () => {
      const fields = await redis.hkeys(key);
      const pieces = new Map<string, Buffer>();
      await this.inBatches(fields, async (batch) => {
        (await redis.hmgetBuffer(key, ...batch)).forEach((bytes, index) => bytes && pieces.set(batch[index], bytes));
      });
      if (fields.length === 0 || pieces.size < fields.length) return undefined;
      const join = (ending: string): Buffer => {
        const parts: Buffer[] = [];
        for (let part; (part = pieces.get(fieldOf(ending, parts.length)));) parts.push(part);
        return Buffer.concat(parts);
      };
      return Object.fromEntries(fields.filter((field) => !field.includes(':')).map((ending) => [ending, join(ending)]));
    });
  }

  /** Resolves once every transfer asked for so far has ended. */
  async drain(): Promise<void> {
    await this.last;
  }

  private inTurn<Result>(transfer: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(transfer);
    this.last = result.catch(() => {});
    return result;
  }

  private async inBatches<Item>(items: readonly Item[], move: (batch: Item[]) => Promise<unknown>): Promise<void> {
    for (let next = 0; next < items.length;) {
      const [batch, began] = [items.slice(next, next + this.batchSize), performance.now()];
      await move(batch);
      next += batch.length;
      const fitting = Math.floor((batch.length * COMMAND_TIME) / (performance.now() - began));
      // A short last batch is mostly latency, and says little about the link.
      if (batch.length === this.batchSize)
        this.batchSize = Math.max(1, Math.min(fitting, 2 * batch.length, MOST_PIECES));
    }
  }
}
