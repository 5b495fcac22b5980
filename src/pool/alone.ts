/** Starts work without a pool, since short work is over before workers could load and compile. */
import type { Evaluation, Work } from '../field/program/work.ts';
import { divide } from './slices.ts';

/** Work goes on with a pool only if that promises to save this many milliseconds. */
const LEAST_SAVING = 600;
const SLICE_POINTS = 4096;
/** Machine code runs on the threads that Node keeps for its own waiting, of which there are this many. */
const BACKGROUND_THREADS = 4;
/** Slices go in waves of this many. The first wave pays for compiling, and the second is timed. */
const WAVE = 2 * BACKGROUND_THREADS;

function* resumed<Result>(work: Work<Result>, pending: Evaluation): Work<Result> {
  let step = work.next(yield pending);
  while (!step.done) step = work.next(yield step.value);
  return step.value;
}

/** Gives the result, or else the rest of the work as soon as its pace shows that it wants all the `cores`. */
export async function performAlone<Result>(
  work: Work<Result>,
  cores: number,
  onProgress: (fraction: number) => void,
): Promise<{ result: Result } | { rest: Work<Result> }> {
  let step = work.next();
  while (!step.done) {
    const { field, spec, footprint } = step.value;
    const { slices, outputs, complete } = divide(step.value, SLICE_POINTS);
    for (let first = 0, before = 0; first < slices.length; first += WAVE) {
      const [wave, start] = [slices.slice(first, first + WAVE), performance.now()];
      const running = wave.flatMap((slice) => field.program.start(spec, footprint, slice.inputs, slice.outputs) ?? []);
      await Promise.all(running);
      const done = Math.max(...wave.map(complete));
      const left = ((performance.now() - start) * (1 - done)) / (done - before);
      const threads = running.length > 0 ? BACKGROUND_THREADS : 1;
      if (first === WAVE && left * (1 - threads / cores) > LEAST_SAVING) return { rest: resumed(work, step.value) };
      if (first > 0 || slices.length <= WAVE) onProgress(done);
      before = done;
    }
    step = work.next(outputs);
  }
  return { result: step.value };
}
