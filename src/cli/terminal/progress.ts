/** Runs the long part of a command on workers, with a bar on stderr if that is a terminal. */
import { availableParallelism } from 'node:os';
import type { SingleBar } from 'cli-progress';
import type { Work } from '../../field/program/work.ts';
import { performAlone } from '../../pool/alone.ts';
import type { Pool } from '../../pool/pool.ts';

async function startBar(label: string): Promise<SingleBar | undefined> {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return undefined;
  const { SingleBar } = await import('cli-progress');
  const bar = new SingleBar({
    stream: process.stderr,
    format: '{label} [{bar}] {percentage}%',
    barsize: 30,
    clearOnComplete: true,
    // This trims the line to fit. The default turns the terminal's wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  bar.start(1, 0, { label });
  return bar;
}

/** Lends `action` a function that moves the bar. */
export async function withBar<Result>(
  label: string,
  action: (onProgress: (fraction: number) => void) => Promise<Result>,
): Promise<Result> {
  const bar = await startBar(label);
  try {
    return await action((fraction) => bar?.update(fraction));
  } finally {
    bar?.stop();
  }
}

/** Gives the command's one pool. */
export type OpenPool = () => Promise<Pool>;

/** Lends `action` a pool that is loaded only if it is asked for, since many commands finish without one. */
export async function withLazyPool<Result>(action: (open: OpenPool) => Promise<Result>): Promise<Result> {
  let pool: Promise<Pool> | undefined;
  try {
    return await action(() => (pool ??= import('../../pool/pool.ts').then(({ createPool }) => createPool())));
  } finally {
    await (await pool)?.dispose();
  }
}

/** Lends `action` a bar and a pool. */
export function withPool<Result>(
  label: string,
  action: (pool: Pool, onProgress: (fraction: number) => void) => Promise<Result>,
): Promise<Result> {
  return withLazyPool((open) => withBar(label, async (onProgress) => action(await open(), onProgress)));
}

/** What `perform(work)` gives. Long work has its evaluations spread over every core. */
export function performWithProgress<Result>(label: string, work: Work<Result>, open: OpenPool): Promise<Result> {
  return withBar(label, async (onProgress) => {
    const outcome = await performAlone(work, availableParallelism(), onProgress);
    return 'rest' in outcome ? (await open()).run(outcome.rest, { onProgress }) : outcome.result;
  });
}

/** The same on a GPU, with the cores to fall back on. */
export function performOnGpu<Result>(label: string, work: Work<Result>, open: OpenPool): Promise<Result> {
  return withBar(label, async (onProgress) => {
    const { createGpu } = await import('../../gpu/gpu.ts');
    const gpu = await createGpu({ pool: await open() });
    try {
      return await gpu.run(work, onProgress);
    } finally {
      gpu.dispose();
    }
  });
}
