import type { Guarantee, Routine } from '../ir/ir.ts';
import type { Type } from '../ir/operations.ts';
import { call, trace, type Scalar, type Value } from './values.ts';

/** A function of a point that stays a call in the IR, so that it can carry its own bounds and derivative. */
export interface PrimitiveDefinition {
  /** Saved kernels call it by this name. */
  readonly name: string;
  readonly dimensions: number;
  /** The types of the arguments that follow the point. */
  readonly settings: readonly Type[];
  readonly guarantees: readonly Guarantee[];
  readonly evaluate: (point: Scalar[], settings: Value[]) => Scalar[];
  /** The same results, bit for bit, and then the gradient of each. */
  readonly differentiate?: (point: Scalar[], settings: Value[]) => Scalar[];
}

export interface Primitive {
  readonly name: string;
  /** Traces it on first use, so that importing it costs nothing. */
  routine(): Routine;
}

/**
 * Calls `compute` at a point, and bounds its results by `guarantees` instead of by analysing its body. It may capture
 * any values that do not vary with the point.
 */
export function guaranteed(
  name: string,
  point: readonly Scalar[],
  guarantees: readonly Guarantee[],
  compute: (point: Scalar[]) => Scalar[],
): Scalar[] {
  const captures = new Map<Value, number>();
  const routine = trace(
    name,
    point.map((): Type => 'f32'),
    (args) => compute(args as Scalar[]),
    captures,
  );
  return call({ ...routine, dimensions: point.length, guarantees }, [...point, ...captures.keys()]) as Scalar[];
}

export function primitive(definition: PrimitiveDefinition): Primitive {
  const { name, dimensions, settings, guarantees, evaluate, differentiate } = definition;
  const parameters = [...Array<Type>(dimensions).fill('f32'), ...settings];
  const traced = (label: string, write: PrimitiveDefinition['evaluate']): Routine =>
    trace(label, parameters, (args) => write(args.slice(0, dimensions) as Scalar[], args.slice(dimensions)));
  // No component of a gradient exceeds the Lipschitz constant. A result without one is piecewise constant.
  const slopes = guarantees.flatMap(({ lipschitz = 0 }) =>
    Array<Guarantee>(dimensions).fill({ range: [-1.001 * lipschitz, 1.001 * lipschitz] }),
  );
  const derivative =
    differentiate &&
    ((): Routine => ({
      ...traced(`${name}_gradient`, differentiate),
      dimensions,
      guarantees: [...guarantees, ...slopes],
    }));
  let routine: Routine | undefined;
  return { name, routine: () => (routine ??= { ...traced(name, evaluate), dimensions, guarantees, derivative }) };
}
