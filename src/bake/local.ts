import { Piscina } from 'piscina';
import { JobError, type Files, type Job, type BakeExecutor } from './job.ts';

/** Runs whole jobs on this machine's threads. It does not use `terrella/pool`, whose workers load no encoders. */
export function localExecutor(workers: number): BakeExecutor {
  const piscina = new Piscina<Job, Files>({
    filename: new URL('./thread.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: workers,
    // Keep idle threads alive, so that they keep their compiled kernels.
    idleTimeout: Infinity,
  });
  // A thread that dies rejects its own job, which already reports the error.
  piscina.on('error', () => {});
  return {
    // Two jobs for each thread, so that none is idle while files are written.
    capacity: 2 * workers,
    bake: (job) =>
      piscina.run(job).catch((error: Error) => Promise.reject(new JobError(error.message, { cause: error }))),
    dispose: () => piscina.destroy(),
  };
}
