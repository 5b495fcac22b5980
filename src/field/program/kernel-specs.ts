/** The kernels that every field has, each derived from the one routine for its value. */
import { scalar } from '../../kernel/language/values.ts';
import { normalize, vec3 } from '../../kernel/language/vec3.ts';
import { withGradient } from '../../kernel/passes/derivative.ts';
import { bounding } from '../../kernel/passes/interval.ts';
import type { SurfaceAttributes } from '../node.ts';
import { boundInStages } from './columns.ts';
import type { KernelSpec } from './program.ts';

/** xyz → value. */
export const VALUE: KernelSpec = {
  name: 'value',
  signature: { inputs: [3], outputs: [1] },
  routine: (program) => program.trace('value', (point, graph) => [graph.value(point)]),
};

/** xyz → gx, gy, gz, value. */
export const GRADIENT: KernelSpec = {
  name: 'gradient',
  signature: { inputs: [3], outputs: [4] },
  routine: (program) =>
    program.trace('gradient', (point, graph) => {
      const { value, gradient } = withGradient(point, (at) => ({ value: graph.value(at) }));
      // Adding zero turns −0 into 0, so that not even that depends on which distant primitives were packed.
      return [...gradient.add(0).components, value];
    }),
};

/** The linear colour of a surface that has none of its own: sRGB #808080. */
export const PLAIN_GREY = 0.216;

export function plainGrey(): SurfaceAttributes {
  return { color: vec3(PLAIN_GREY, PLAIN_GREY, PLAIN_GREY), material: scalar(0) };
}

/** A point on the surface → its unit normal, colour, material and cover. */
export const SHADE: KernelSpec = {
  name: 'shade',
  signature: { inputs: [3], outputs: [3, 3, 1, 1] },
  routine: (program) =>
    program.trace('shade', (point, graph) => {
      const { gradient } = withGradient(point, (at) => ({ value: graph.value(at) }));
      const normal = normalize(gradient, vec3(0, 1, 0)).add(0);
      const { color, material, cover = scalar(0) } = graph.coat(point, normal) ?? plainGrey();
      return [...normal.components, ...color.components, material, cover];
    }),
};

/** A box's least corner, then its greatest → low, high, in one pass of interval arithmetic. */
export const QUICK_BOUND: KernelSpec = {
  name: 'quickBound',
  signature: { inputs: [6], outputs: [2] },
  extent: ([boxes], item, ends) => ends.set(boxes.subarray(6 * item, 6 * item + 6)),
  unknown: [-Infinity, Infinity],
  routine: (program) => bounding(VALUE.routine(program)),
};

/** The same, but slower and tighter on a field that has columns. */
export const BOUND: KernelSpec = {
  ...QUICK_BOUND,
  name: 'bound',
  routine: (program) => (program.hasColumns ? boundInStages(program) : QUICK_BOUND.routine(program)),
};
