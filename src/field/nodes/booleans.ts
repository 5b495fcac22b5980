/** Combines solids, sharply or with a fillet. */
import type { Scalar } from '../../kernel/language/values.ts';
import { smoothMax, smoothMin } from '../../noise/smooth.ts';
import { createFromArguments, type Field, type FieldLike } from '../field.ts';
import { LIMITS, nodeType, type NodeType } from '../node.ts';
import { extent } from './measures.ts';

export interface BlendOptions {
  /** Surfaces nearer to each other than this are joined smoothly. Zero, the default, leaves a sharp crease. */
  readonly blend?: number;
}

/** Some solids, and then perhaps the options. */
export type Operands = FieldLike[] | [...FieldLike[], BlendOptions];

function combining(name: string, meaning: string, combine: (a: Scalar, b: Scalar, blend: Scalar) => Scalar): NodeType {
  return nodeType({
    name,
    meaning,
    parameters: { blend: extent('The width of the smooth join; zero is sharp', 0) },
    arity: [1, LIMITS.nodes],
    layout: 'f32',
    pack: ({ blend }) => blend,
    kernel: (point, blend, inputs) => inputs.map((input) => input(point)).reduce((a, b) => combine(a, b, blend)),
  });
}

export const BOOLEAN_NODES = {
  union: combining('union', 'Solid where any input is', smoothMin),
  intersect: combining('intersect', 'Solid where every input is', smoothMax),
  subtract: combining('subtract', 'The first input with the others cut away', (a, b, blend) =>
    smoothMax(a, b.neg(), blend),
  ),
};

/** Solid where any operand is. */
export function union(...operands: Operands): Field {
  return createFromArguments(BOOLEAN_NODES.union, operands);
}

/** Solid where every operand is. */
export function intersect(...operands: Operands): Field {
  return createFromArguments(BOOLEAN_NODES.intersect, operands);
}

/** The first operand with the others cut away. */
export function subtract(...operands: Operands): Field {
  return createFromArguments(BOOLEAN_NODES.subtract, operands);
}
