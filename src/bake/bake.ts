/** Runs a bake: keeps an executor supplied with jobs until the output folder holds every seed. */
import type { Folder } from './folder.ts';
import { JobError, keyOf, type Job, type BakeExecutor } from './job.ts';

export interface Batch {
  readonly name: string;
  readonly seeds: readonly number[];
  jobFor(seed: number): Job;
}

export interface Outcome {
  baked: number;
  /** Items that an earlier run had already finished. */
  kept: number;
  readonly failed: { readonly seed: number; readonly reason: string }[];
}

/** A job that fails is listed, and the rest go on. Any other failure ends the bake, and keeps the finished items. */
export async function bake(
  batch: Batch,
  folder: Folder,
  executor: BakeExecutor,
  onProgress: (fraction: number) => void,
): Promise<Outcome> {
  const outcome: Outcome = { baked: 0, kept: 0, failed: [] };
  let isOver = false;

  async function bakeSeed(seed: number): Promise<void> {
    try {
      const job = batch.jobFor(seed);
      const [name, recipe] = [`${batch.name}-${seed}`, keyOf(job)];
      if (folder.holds(name, recipe)) return void outcome.kept++;
      const files = await executor.bake(job);
      if (isOver) return;
      folder.add({ name, seed, recipe }, files);
      outcome.baked++;
    } catch (error) {
      if (!(error instanceof JobError)) throw error;
      outcome.failed.push({ seed, reason: error.message });
    }
  }

  await new Promise<void>((resolve, reject) => {
    let [started, ended] = [0, 0];
    const fill = (): void => {
      if (ended === batch.seeds.length) resolve();
      while (!isOver && started < batch.seeds.length && started - ended < executor.capacity) {
        bakeSeed(batch.seeds[started++]).then(() => {
          onProgress(++ended / batch.seeds.length);
          fill();
        }, reject);
      }
    };
    fill();
  }).finally(() => (isOver = true));
  outcome.failed.sort((a, b) => a.seed - b.seed);
  return outcome;
}
