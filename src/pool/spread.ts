/** Drives work on the calling thread, and spreads each of its evaluations over the workers. */
import { evaluate, pointCount, type Evaluation, type Work } from '../field/program/work.ts';
import { ENTRIES } from './jobs.ts';
import { divide } from './slices.ts';
import type { Task } from './tasks.ts';
import type { Crew } from './worker-queue.ts';

/** Several slices for each worker, so that one slow worker does not leave the others waiting long. */
const SLICES_PER_WORKER = 4;
/** Enough to be worth a message, and few enough that progress moves and a cancelled slice is soon over. */
const SLICE_POINTS = { least: 1024, most: 16_384 };

/** Even a few points go to a worker, since the calling thread would first have to compile the kernel. */
async function spreadEvaluation(crew: Crew, task: Task, evaluation: Evaluation): Promise<Float32Array[]> {
  const entry = ENTRIES.indexOf(evaluation.entry);
  // An entry is code, and cannot be sent to a worker that lacks it.
  if (entry < 0) return evaluate(evaluation);

  const share = Math.ceil(pointCount(evaluation) / (crew.size * SLICES_PER_WORKER));
  const size = Math.min(Math.max(share, SLICE_POINTS.least), SLICE_POINTS.most);
  const { slices, outputs, complete } = divide(evaluation, size);
  await Promise.all(
    slices.map(async (slice) => {
      const results = await crew.runShort(task, 'slice', evaluation.field, () => ({
        entry,
        footprint: evaluation.footprint,
        inputs: slice.inputs.map((input) => input.slice()),
      }));
      results.forEach((result, place) => slice.outputs[place].set(result));
      task.report(complete(slice));
    }),
  );
  return outputs;
}

export async function spread<Result>(crew: Crew, task: Task, work: Work<Result>): Promise<Result> {
  let step = work.next();
  while (!step.done) {
    const outputs = await spreadEvaluation(crew, task, step.value);
    task.signal.throwIfAborted();
    step = work.next(outputs);
  }
  return step.value;
}
