/** A job bakes one seed. It is plain JSON, so any machine can run it. */
import { createRequire } from 'node:module';
import { sha256 } from '../host/simulation/hash.ts';

export const { version: VERSION } = createRequire(import.meta.url)('../../package.json') as { version: string };

export interface Job {
  /** The definition of a planet or a cave world. */
  readonly definition: object;
  /** As `exportBody` or `exportCaves` takes them. */
  readonly options: object;
}

/** The files of the lower levels, from level 1 to the last that `lods` allows. */
export const LOD_ENDINGS = ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10] as const).map((level) => `-lod${level}.glb` as const);

export const ENDINGS = [
  '.glb',
  '.png',
  '-color.png',
  '-normal.png',
  '-height.png',
  '-sea.png',
  ...LOD_ENDINGS,
] as const;

/** The bytes of each file, keyed by its name's suffix. */
export type Files = Partial<Record<(typeof ENDINGS)[number], Uint8Array>>;

/** Runs jobs, on local threads or on remote workers. */
export interface BakeExecutor {
  /** How many jobs to keep in flight. It may grow. */
  readonly capacity: number;
  /** Rejects with a `JobError` if only this job is at fault. */
  bake(job: Job): Promise<Files>;
  dispose(): Promise<void>;
}

export class JobError extends Error {
  override readonly name = 'JobError';
}

/** A content hash of the job: jobs with equal keys produce identical files. */
export function keyOf(job: Job): string {
  return sha256(JSON.stringify([VERSION, job.definition, job.options]));
}
