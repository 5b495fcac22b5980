/** The kernels that every field has, each derived from the one routine for its value. */
import { withGradient } from '../kernel/derivative.ts';
import { bounding } from '../kernel/interval.ts';
import type { Entry } from './program.ts';

/** xyz → value. */
export const VALUE: Entry = {
  name: 'value',
  signature: { inputs: [3], outputs: [1] },
  routine: (program) => program.trace('value', (point, graph) => [graph.value(point)]),
};

/** xyz → gx, gy, gz, value. */
export const GRADIENT: Entry = {
  name: 'gradient',
  signature: { inputs: [3], outputs: [4] },
  routine: (program) =>
    program.trace('gradient', (point, graph) => {
      const { value, gradient } = withGradient(point, (at) => ({ value: graph.value(at) }));
      // Adding zero turns −0 into 0, so that not even that depends on which distant primitives were packed.
      return [...gradient.add(0).components, value];
    }),
};

/** A box's least corner, then its greatest → low, high. */
export const BOUND: Entry = {
  name: 'bound',
  signature: { inputs: [6], outputs: [2] },
  extent: ([boxes], item, ends) => ends.set(boxes.subarray(6 * item, 6 * item + 6)),
  unknown: [-Infinity, Infinity],
  routine: (program) => bounding(VALUE.routine(program)),
};
