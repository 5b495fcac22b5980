/** Runs the long part of a command on workers, with a bar on stderr if that is a terminal. */
import type { SingleBar } from 'cli-progress';
import type { Work } from '../field/program/work.ts';
import { performAlone } from '../pool/alone.ts';
import type { Pool } from '../pool/pool.ts';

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

/** The pool is loaded only here, since many commands finish without one. */
async function usingPool<Result>(action: (pool: Pool) => Promise<Result>): Promise<Result> {
  const pool = (await import('../pool/pool.ts')).createPool();
  try {
    return await action(pool);
  } finally {
    await pool.dispose();
  }
}

/** Lends `action` a pool too. */
export function withPool<Result>(
  label: string,
  action: (pool: Pool, onProgress: (fraction: number) => void) => Promise<Result>,
): Promise<Result> {
  return withBar(label, (onProgress) => usingPool((pool) => action(pool, onProgress)));
}

/** What `perform(work)` gives. Long work has its evaluations spread over every core. */
export function performWithProgress<Result>(label: string, work: Work<Result>): Promise<Result> {
  return withBar(label, async (onProgress) => {
    const outcome = performAlone(work, onProgress);
    return 'rest' in outcome ? usingPool((pool) => pool.run(outcome.rest, { onProgress })) : outcome.result;
  });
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
