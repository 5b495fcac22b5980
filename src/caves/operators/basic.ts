/** The operators that start a stack, and those that turn its sources into air or rock. */
import { clamp } from '../../kernel/language/functions.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import { smoothMax, smoothMin } from '../../noise/smooth.ts';
import { metres } from '../../world/measures.ts';
import { CAP, MAX_BLEND } from '../measures.ts';
import { operator, type Operator } from '../strata/operator.ts';

/** Smooth CSG: subtracts a shape from the rock's SDF, or unions it with the rock. */
export function cut(rock: Scalar, sign: 'carve' | 'fill', shape: Scalar, blend: Scalar | number): Scalar {
  return clamp(sign === 'carve' ? smoothMax(rock, shape.neg(), blend) : smoothMin(rock, shape, blend), -CAP, CAP);
}

function base(meaning: string, value: number): Operator {
  return operator({
    meaning,
    role: 'base',
    parameters: {},
    layout: {},
    prepare: () => () => ({}),
    apply: (channels) => ({ ...channels, rock: scalar(value) }),
  });
}

function cutting(meaning: string, sign: 'carve' | 'fill'): Operator {
  return operator({
    meaning,
    role: 'cut',
    parameters: { blend: metres('The width of the fillet where it meets other walls', 0, 0, MAX_BLEND) },
    layout: 'f32',
    prepare: (values) => () => values.blend,
    apply: ({ rock, shape, attributes }, _, blend) => ({
      rock: shape ? cut(rock, sign, shape, blend) : rock,
      attributes,
    }),
  });
}

export const rock = base('Makes everything solid', -CAP);
export const air = base('Makes everything open', CAP);
export const carve = cutting('Cuts away what the sources before it describe', 'carve');
export const fill = cutting('Makes rock of what the sources before it describe', 'fill');
