/** What the checks of a mesh ask of its field. */
import type { Field } from '../../field/field.ts';
import { QUICK_BOUND, VALUE } from '../../field/program/kernel-specs.ts';
import type { KernelSpec } from '../../field/program/program.ts';
import type { Span, Work } from '../../field/program/work.ts';

export interface Gauge {
  values(points: Float32Array): Work<Float32Array>;
  /** The values without the two finest octaves of any noise. */
  smoothValues(points: Float32Array): Work<Float32Array>;
  /** A low and a high for each box. */
  ranges(boxes: Float32Array): Work<Float32Array>;
}

export function gaugeOf(field: Field, footprint: number, span: Span): Gauge {
  function* evaluate(spec: KernelSpec, input: Float32Array, blur = 1): Work<Float32Array> {
    return input.length === 0 ? input : (yield { field, spec, footprint: blur * footprint, inputs: [input], span })[0];
  }
  return {
    values: (points) => evaluate(VALUE, points),
    smoothValues: (points) => evaluate(VALUE, points, 4),
    ranges: (boxes) => evaluate(QUICK_BOUND, boxes),
  };
}
