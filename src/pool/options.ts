import { defaultWorkers } from '#thread';
import { callback, declare, flag, integer, optional } from '../input/parameter.ts';
import { readRecord } from '../input/record.ts';
import type { TaskOptions } from './tasks.ts';

export interface PoolOptions {
  /** The most workers to run at once, from 1 to 256. One for each core in Node, and one fewer in a browser. */
  readonly workers?: number;
}

export interface BuildControl extends TaskOptions {
  /**
   * `true` spreads the body over every worker, and joins the pieces on the calling thread. `false` builds it on
   * one worker, and never blocks the caller. Left out, a large body is split if workers are free.
   */
  readonly split?: boolean;
}

const MAX_WORKERS = 256;

export const POOL_PARAMETERS = {
  workers: optional(integer({ meaning: 'The most workers to run at once', min: 1, max: MAX_WORKERS })),
};

export const CONTROL_PARAMETERS = {
  signal: optional(
    declare({ meaning: 'Cancels the work', allowed: 'an AbortSignal', schema: {} }, (given) =>
      given instanceof AbortSignal ? given : undefined,
    ),
  ),
  onProgress: callback<(fraction: number) => void>('Is told the fraction done'),
  split: optional(flag({ meaning: 'Whether to spread one body over every worker' })),
};

export function readWorkers(options: unknown): number {
  return readRecord(POOL_PARAMETERS, options).workers ?? Math.min(Math.max(defaultWorkers(), 1), MAX_WORKERS);
}
