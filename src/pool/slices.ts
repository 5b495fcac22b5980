/** Cuts an evaluation into runs of points. */
import { pointCount, within, type Evaluation } from '../field/program/work.ts';

export interface Slice {
  readonly points: number;
  /** Views of the evaluation's inputs. */
  readonly inputs: readonly Float32Array[];
  /** Views of the whole outputs, where this slice's results belong. */
  readonly outputs: readonly Float32Array[];
}

export interface Division {
  readonly slices: readonly Slice[];
  readonly outputs: Float32Array[];
  /** Counts a slice as done, and gives how much of the whole work then is. */
  readonly complete: (slice: Slice) => number;
}

export function divide(evaluation: Evaluation, size: number): Division {
  const { signature } = evaluation.spec;
  const count = pointCount(evaluation);
  const outputs = signature.outputs.map((width) => new Float32Array(width * count));

  const slices = Array.from({ length: Math.ceil(count / size) }, (_, index): Slice => {
    const [first, end] = [index * size, Math.min(count, (index + 1) * size)];
    const views = (arrays: readonly Float32Array[], widths: readonly number[]): Float32Array[] =>
      arrays.map((array, at) => array.subarray(first * widths[at], end * widths[at]));
    return {
      points: end - first,
      inputs: views(evaluation.inputs, signature.inputs),
      outputs: views(outputs, signature.outputs),
    };
  });

  let done = 0;
  return { slices, outputs, complete: ({ points }) => within(evaluation.span, 0, (done += points) / count)[1] };
}
