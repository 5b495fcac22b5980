import { declare, toNumber, type Parameter } from '../../input/parameter.ts';
import * as kernel from '../../kernel/language/functions.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { CONSTANT, createField, type Field, type FieldLike } from '../field.ts';
import { LIMITS, nodeType, type NodeType } from '../node.ts';

export type Range = readonly [start: number, end: number];

export interface RemapOptions {
  readonly from?: Range;
  readonly to?: Range;
}

function pointwise(name: string, meaning: string, count: number, combine: (...values: Scalar[]) => Scalar): NodeType {
  return nodeType({
    name,
    meaning,
    parameters: {},
    arity: count === Infinity ? [1, LIMITS.nodes] : [count, count],
    layout: {},
    pack: () => ({}),
    kernel: (point, _, inputs) => combine(...inputs.map((input) => input(point))),
  });
}

function folding(name: string, meaning: string, combine: (a: Scalar, b: Scalar) => Scalar): NodeType {
  return pointwise(name, meaning, Infinity, (...values) => values.reduce((a, b) => combine(a, b)));
}

/** `leastWidth` keeps a range that is divided by from being empty. */
function range(meaning: string, fallback: Range, leastWidth: number): Parameter<Range> {
  const allowed = `[start, end], each within ±${LIMITS.magnitude}${leastWidth ? ` and at least ${leastWidth} apart` : ''}`;
  const schema = { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 };
  return declare<Range>({ meaning, default: Object.freeze(fallback), allowed, schema }, (given) => {
    if (!Array.isArray(given) || given.length !== 2) return undefined;
    const [start, end] = given.map(toNumber);
    const fits = Math.max(Math.abs(start), Math.abs(end)) <= LIMITS.magnitude && Math.abs(end - start) >= leastWidth;
    return fits ? Object.freeze([start, end] as const) : undefined;
  });
}

function remapping(name: string, meaning: string, ease: (share: Scalar) => Scalar): NodeType {
  return nodeType({
    name,
    meaning,
    parameters: {
      from: range('The two input values', [-1, 1], 1e-9),
      to: range('What they become', [0, 1], 0),
    },
    arity: [1, 1],
    layout: { start: 'f32', perUnit: 'f32', base: 'f32', span: 'f32' },
    pack: ({ from, to }) => ({ start: from[0], perUnit: 1 / (from[1] - from[0]), base: to[0], span: to[1] - to[0] }),
    kernel: (point, { start, perUnit, base, span }, [input]) =>
      ease(input(point).sub(start).mul(perUnit)).mul(span).add(base),
  });
}

export const ARITHMETIC_NODES = {
  constant: CONSTANT,
  add: folding('add', 'The sum of its inputs', (a, b) => a.add(b)),
  mul: folding('mul', 'The product of its inputs', (a, b) => a.mul(b)),
  min: folding('min', 'The least of its inputs', kernel.min),
  max: folding('max', 'The greatest of its inputs', kernel.max),
  sub: pointwise('sub', 'The first input less the second', 2, (a, b) => a.sub(b)),
  div: pointwise('div', 'The first input over the second', 2, (a, b) => a.div(b)),
  neg: pointwise('neg', 'The input with its sign reversed', 1, (a) => a.neg()),
  abs: pointwise('abs', 'The magnitude of the input', 1, kernel.abs),
  clamp: pointwise('clamp', 'The first input, kept between the second and the third', 3, kernel.clamp),
  mix: pointwise('mix', 'The first input where the third is 0, and the second where it is 1', 3, kernel.mix),
  remap: remapping('remap', 'A straight line through two pairs of values', (share) => share),
  smoothstep: remapping('smoothstep', 'An eased step between two values', (share) => kernel.smoothstep(0, 1, share)),
};

export function constant(value: number): Field {
  return createField(CONSTANT, { value: value ?? null });
}

export function add(...terms: FieldLike[]): Field {
  return createField(ARITHMETIC_NODES.add, undefined, terms);
}

export function mul(...factors: FieldLike[]): Field {
  return createField(ARITHMETIC_NODES.mul, undefined, factors);
}

export function min(...fields: FieldLike[]): Field {
  return createField(ARITHMETIC_NODES.min, undefined, fields);
}

export function max(...fields: FieldLike[]): Field {
  return createField(ARITHMETIC_NODES.max, undefined, fields);
}

/** a − b. To cut one solid out of another, see `subtract`. */
export function sub(...inputs: [a: FieldLike, b: FieldLike]): Field {
  return createField(ARITHMETIC_NODES.sub, undefined, inputs);
}

/** a ÷ b, as in IEEE 754: not finite where b is zero. */
export function div(...inputs: [a: FieldLike, b: FieldLike]): Field {
  return createField(ARITHMETIC_NODES.div, undefined, inputs);
}

export function neg(...inputs: [field: FieldLike]): Field {
  return createField(ARITHMETIC_NODES.neg, undefined, inputs);
}

export function abs(...inputs: [field: FieldLike]): Field {
  return createField(ARITHMETIC_NODES.abs, undefined, inputs);
}

export function clamp(...inputs: [field: FieldLike, low: FieldLike, high: FieldLike]): Field {
  return createField(ARITHMETIC_NODES.clamp, undefined, inputs);
}

/** `a` where `share` is 0, and `b` where it is 1. */
export function mix(...inputs: [a: FieldLike, b: FieldLike, share: FieldLike]): Field {
  return createField(ARITHMETIC_NODES.mix, undefined, inputs);
}

/** Maps the range `from`, [−1, 1] unless given, linearly onto `to`, [0, 1] unless given. It does not clamp. */
export function remap(field: FieldLike, options?: RemapOptions): Field {
  return createField(ARITHMETIC_NODES.remap, options, [field]);
}

/** Like `remap`, but eased at both ends and level beyond them. */
export function smoothstep(field: FieldLike, options?: RemapOptions): Field {
  return createField(ARITHMETIC_NODES.smoothstep, options, [field]);
}
