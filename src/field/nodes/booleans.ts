/** Constructive solid geometry (CSG): combines solids, sharply or with a fillet. */
import { clamp01, complement, max } from '../../kernel/language/functions.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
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
    attributes({ point, normal, buried = scalar(0) }, blend, inputs) {
      // This is the weight that a polynomial smooth minimum gives to `b`.
      const shareOf = (a: Scalar, b: Scalar): Scalar => clamp01(lead(a, b).div(max(blend, 1e-30)).mul(0.5).add(0.5));
      const isShown = inputs.map(({ isPainted }, index) => isPainted || !isCutter(index));
      const [first, ...rest] = inputs.filter((_, index) => isShown[index]);
      const values = [first(point)];
      for (const input of rest) values.push(combine(values[values.length - 1], input(point), blend));

      // An unpainted cutter lays bare the inside of the body, where no other cutter's paint lies.
      const plainCutters = inputs.filter((_, index) => !isShown[index]);
      const bared = plainCutters.reduce(
        (most, cutter) => max(most, shareOf(values[rest.length], cutter(point))),
        buried,
      );
      const sample = { point, normal, buried: bared };
      return rest.reduce((under, input, index) => {
        const share = shareOf(values[index], input(point));
        return blendAttributes(under, input.attributes(sample), isCutter(1) ? share.mul(complement(bared)) : share);
      }, first.attributes(sample));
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
