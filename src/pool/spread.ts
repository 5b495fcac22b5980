/** Drives work on the calling thread, and spreads each of its evaluations over the workers. */
import type { Field } from '../field/field.ts';
import { evaluate, pointCount, type Evaluation, type Work } from '../field/program/work.ts';
import { bodyWork } from '../mesh/body/body.ts';
import type { Mesh } from '../mesh/body/mesh.ts';
import type { BuildOptions } from '../mesh/body/options.ts';
import { WORKER_KERNELS } from './jobs.ts';
import { divide } from './slices.ts';
import type { Task } from './tasks.ts';
import type { WorkerQueue } from './worker-queue.ts';

/** Several slices for each worker, so that one slow worker does not leave the others waiting long. */
const SLICES_PER_WORKER = 4;
/** Enough to be worth a message, and few enough that progress moves and a cancelled slice is soon over. */
const SLICE_POINTS = { least: 1024, most: 16_384 };

/** Even a few points go to a worker, since the calling thread would first have to compile the kernel. */
async function spreadEvaluation(workers: WorkerQueue, task: Task, evaluation: Evaluation): Promise<Float32Array[]> {
  const spec = WORKER_KERNELS.indexOf(evaluation.spec);
  // A kernel spec is code, and cannot be sent to a worker that lacks it.
  if (spec < 0) return evaluate(evaluation);

  const share = Math.ceil(pointCount(evaluation) / (workers.size * SLICES_PER_WORKER));
  const size = Math.min(Math.max(share, SLICE_POINTS.least), SLICE_POINTS.most);
  const { slices, outputs, complete } = divide(evaluation, size);
  await Promise.all(
    slices.map(async (slice) => {
      const results = await workers.runShort(task, 'slice', evaluation.field, () => ({
        spec,
        footprint: evaluation.footprint,
        inputs: slice.inputs.map((input) => input.slice()),
      }));
      results.forEach((result, index) => slice.outputs[index].set(result));
      task.report(complete(slice));
    }),
  );
  return outputs;
}

export async function spread<Result>(workers: WorkerQueue, task: Task, work: Work<Result>): Promise<Result> {
  let step = work.next();
  while (!step.done) {
    const outputs = await spreadEvaluation(workers, task, step.value);
    task.signal.throwIfAborted();
    step = work.next(outputs);
  }
  return step.value;
}

export function spreadBody(workers: WorkerQueue, task: Task, field: Field, options: BuildOptions): Promise<Mesh> {
  return spread(workers, task, bodyWork(field, options));
}
