/** One seed's worth of a bake. It is plain JSON, so any machine can run it. */
import { createRequire } from 'node:module';
import { sha256 } from '../host/simulation/hash.ts';

export const { version: VERSION } = createRequire(import.meta.url)('../../package.json') as { version: string };

export interface Job {
  /** Of a planet or a cave world. */
  readonly definition: object;
  /** As `exportBody` or `exportCaves` takes them. */
  readonly options: object;
}

export const ENDINGS = ['.glb', '.png', '-color.png', '-normal.png', '-height.png', '-sea.png'] as const;

/** The bytes of each file, by what follows the stem in its name. */
export type Files = Partial<Record<(typeof ENDINGS)[number], Uint8Array>>;

/** Somewhere that jobs run. */
export interface BakeExecutor {
  /** How many jobs to keep under way. It may grow. */
  readonly capacity: number;
  /** Rejects with a `JobError` if only this job is at fault. */
  bake(job: Job): Promise<Files>;
  dispose(): Promise<void>;
}

export class JobError extends Error {
  override readonly name = 'JobError';
}

/** Equal keys give equal bytes. */
export function keyOf(job: Job): string {
  return sha256(JSON.stringify([VERSION, job.definition, job.options]));
}
