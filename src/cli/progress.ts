/** Runs the long part of a command on workers, with a bar on stderr if that is a terminal. */
import { SingleBar } from 'cli-progress';
import type { Work } from '../field/program/work.ts';
import { createPool, type Pool } from '../pool/pool.ts';

function startBar(label: string): SingleBar | undefined {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return undefined;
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
  const bar = startBar(label);
  try {
    return await action((fraction) => bar?.update(fraction));
  } finally {
    bar?.stop();
  }
}

/** The same, and a pool. */
export function withPool<Result>(
  label: string,
  action: (pool: Pool, onProgress: (fraction: number) => void) => Promise<Result>,
): Promise<Result> {
  const pool = createPool();
  return withBar(label, (onProgress) => action(pool, onProgress)).finally(() => pool.dispose());
}

/** What `perform(work)` gives, with the evaluations spread over every core. */
export function performWithProgress<Result>(label: string, work: Work<Result>): Promise<Result> {
  return withPool(label, (pool, onProgress) => pool.run(work, { onProgress }));
}

/** The same on a GPU, with the cores to fall back on. */
export function performOnGpu<Result>(label: string, work: Work<Result>): Promise<Result> {
  return withPool(label, async (pool, onProgress) => {
    const { createGpu } = await import('../gpu/gpu.ts');
    const gpu = await createGpu({ pool });
    try {
      return await gpu.run(work, onProgress);
    } finally {
      gpu.dispose();
    }
  });
}
