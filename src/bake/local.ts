import { Piscina } from 'piscina';
import { JobError, type Files, type Job, type BakeExecutor } from './job.ts';

/** Whole jobs on this machine's threads. They are apart from `terrella/pool`, whose workers carry no encoders. */
export function localExecutor(workers: number): BakeExecutor {
  const piscina = new Piscina<Job, Files>({
    filename: new URL('./thread.js', import.meta.url).href,
    minThreads: 0,
    maxThreads: workers,
    // A thread keeps its compiled kernels.
    idleTimeout: Infinity,
  });
  // A thread that dies fails its own job, and that is the report.
  piscina.on('error', () => {});
  return {
    // One more for each thread, so that none waits while files are written.
    capacity: 2 * workers,
    bake: (job) =>
      piscina.run(job).catch((error: Error) => Promise.reject(new JobError(error.message, { cause: error }))),
    dispose: () => piscina.destroy(),
  };
}
