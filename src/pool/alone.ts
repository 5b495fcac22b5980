/** Starts work on the calling thread, since short work is over before workers could load and compile. */
import type { Evaluation, Work } from '../field/program/work.ts';
import { divide } from './slices.ts';

/** Work that would take longer than this many more milliseconds gains from workers. */
const PATIENCE = 1200;
const SLICE_POINTS = 8192;
/** The first slice pays for compiling, and this many after it are timed. */
const TIMED_SLICES = 3;

function* resumed<Result>(work: Work<Result>, pending: Evaluation): Work<Result> {
  let step = work.next(yield pending);
  while (!step.done) step = work.next(yield step.value);
  return step.value;
}

/** Gives the result, or else the rest of the work as soon as its pace shows it to be long. */
export function performAlone<Result>(
  work: Work<Result>,
  onProgress: (fraction: number) => void,
): { result: Result } | { rest: Work<Result> } {
  let step = work.next();
  while (!step.done) {
    const { field, spec, footprint } = step.value;
    const { slices, outputs, complete } = divide(step.value, SLICE_POINTS);
    let first = { time: 0, done: 0 };
    for (const [index, slice] of slices.entries()) {
      field.program.run(spec, footprint, slice.inputs, slice.outputs);
      const [time, done] = [performance.now(), complete(slice)];
      if (index === 0) first = { time, done };
      if (index === TIMED_SLICES && ((time - first.time) * (1 - done)) / (done - first.done) > PATIENCE)
        return { rest: resumed(work, step.value) };
      if (index >= TIMED_SLICES || index === slices.length - 1) onProgress(done);
    }
    step = work.next(outputs);
  }
  return { result: step.value };
}
