/** Constructive solid geometry (CSG): combines solids, sharply or with a fillet. */
import { max } from '../../kernel/language/functions.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { smoothMax, smoothMin } from '../../noise/smooth.ts';
import { createFromArguments, type Field, type FieldLike } from '../field.ts';
import { LIMITS, nodeType, type NodeType } from '../node.ts';
import { blendAttributes } from '../surface/attributes.ts';
import { extent } from './measures.ts';

export interface BlendOptions {
  /** Surfaces nearer to each other than this are joined smoothly. Zero, the default, leaves a sharp crease. */
  readonly blend?: number;
}

/** Some solids, and then perhaps the options. */
export type Operands = FieldLike[] | [...FieldLike[], BlendOptions];

interface Operation {
  readonly name: string;
  readonly meaning: string;
  readonly combine: (a: Scalar, b: Scalar, blend: Scalar) => Scalar;
  /** Positive where the surface is that of `b`, and negative where it is that of `a`. */
  readonly lead: (a: Scalar, b: Scalar) => Scalar;
  /** Whether an operand only cuts, so that it shows the others' surface if it is unpainted. */
  readonly isCutter: (index: number) => boolean;
}

function booleanNode({ name, meaning, combine, lead, isCutter }: Operation): NodeType {
  return nodeType({
    name,
    meaning,
    parameters: { blend: extent('The width of the smooth join; zero is sharp', 0) },
    arity: [1, LIMITS.nodes],
    layout: 'f32',
    pack: ({ blend }) => blend,
    kernel: (point, blend, inputs) => inputs.map((input) => input(point)).reduce((a, b) => combine(a, b, blend)),
    shownInputs: (_, inputs) => inputs.filter(({ painted }, index) => painted || !isCutter(index)),
    attributes({ point, normal }, blend, inputs) {
      const shown = inputs.filter(({ isPainted }, index) => isPainted || !isCutter(index));
      let [value, attributes] = [shown[0](point), shown[0].attributes({ point, normal })];
      for (const input of shown.slice(1)) {
        // This is the weight that a polynomial smooth minimum gives to each side.
        const share = lead(value, input(point)).div(max(blend, 1e-30)).mul(0.5).add(0.5);
        attributes = blendAttributes(attributes, input.attributes({ point, normal }), share);
        value = combine(value, input(point), blend);
      }
      return attributes;
    },
  });
}

export const BOOLEAN_NODES = {
  union: booleanNode({
    name: 'union',
    meaning: 'Solid where any input is',
    combine: smoothMin,
    lead: (a, b) => a.sub(b),
    isCutter: () => false,
  }),
  intersect: booleanNode({
    name: 'intersect',
    meaning: 'Solid where every input is',
    combine: smoothMax,
    lead: (a, b) => b.sub(a),
    isCutter: () => true,
  }),
  subtract: booleanNode({
    name: 'subtract',
    meaning: 'The first input with the others cut away',
    combine: (a, b, blend) => smoothMax(a, b.neg(), blend),
    lead: (a, b) => b.neg().sub(a),
    isCutter: (index) => index > 0,
  }),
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
