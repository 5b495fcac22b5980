/** The values that kernel code computes with. Calling a method on one records an instruction. */
import { describe, InputError } from '../../input/error.ts';
import { Builder } from '../ir/builder.ts';
import { mapArguments, type Routine } from '../ir/ir.ts';
import type { Operation, Type } from '../ir/operations.ts';

interface Tracing {
  readonly builder: Builder;
  /** Where present, values of the enclosing trace may be used, and each becomes a parameter. */
  readonly captures?: Map<Value, number>;
}

// Tracing is synchronous, so this is set only for the duration of one call to `trace`.
let active: Tracing | undefined;

export function currentBuilder(): Builder {
  if (!active) throw new InputError('kernel functions work only inside a kernel, such as that of defineNode');
  return active.builder;
}

export abstract class Value {
  /** @internal */
  readonly builder: Builder = currentBuilder();
  /** @internal */
  readonly id: number;

  /** @internal */
  constructor(id: number) {
    this.id = id;
  }

  /** Throws on `a + b` and `a < b`, for which JavaScript would otherwise silently use NaN. */
  valueOf(): never {
    throw new InputError('JavaScript operators do not work on kernel values; write a.add(b), a.lt(b) and so on');
  }
}

/** A float32 for each sample point. */
export class Scalar extends Value {
  declare private readonly scalar: true;

  add(other: ScalarLike): Scalar {
    return apply('add', this, scalar(other)) as Scalar;
  }
  sub(other: ScalarLike): Scalar {
    return apply('sub', this, scalar(other)) as Scalar;
  }
  mul(other: ScalarLike): Scalar {
    return apply('mul', this, scalar(other)) as Scalar;
  }
  div(other: ScalarLike): Scalar {
    return apply('div', this, scalar(other)) as Scalar;
  }
  neg(): Scalar {
    return apply('neg', this) as Scalar;
  }
  lt(other: ScalarLike): Bool {
    return apply('lt', this, scalar(other)) as Bool;
  }
  le(other: ScalarLike): Bool {
    return apply('le', this, scalar(other)) as Bool;
  }
  gt(other: ScalarLike): Bool {
    return scalar(other).lt(this);
  }
  ge(other: ScalarLike): Bool {
    return scalar(other).le(this);
  }
  eq(other: ScalarLike): Bool {
    return apply('eq', this, scalar(other)) as Bool;
  }
  /** Rounds towards zero and saturates. NaN gives zero. */
  toInt(): Int {
    return apply('toInt', this) as Int;
  }
}

/** A signed 32-bit integer for each sample point. Arithmetic wraps. */
export class Int extends Value {
  add(other: IntLike): Int {
    return apply('intAdd', this, int(other)) as Int;
  }
  mul(other: IntLike): Int {
    return apply('intMul', this, int(other)) as Int;
  }
  and(other: IntLike): Int {
    return apply('intAnd', this, int(other)) as Int;
  }
  xor(other: IntLike): Int {
    return apply('intXor', this, int(other)) as Int;
  }
  shiftLeft(places: number): Int {
    return apply('shiftLeft', this, index(places)) as Int;
  }
  /** Fills with zeros. */
  shiftRight(places: number): Int {
    return apply('shiftRight', this, index(places)) as Int;
  }
  lt(other: IntLike): Bool {
    return apply('intLt', this, int(other)) as Bool;
  }
  eq(other: IntLike): Bool {
    return apply('intEq', this, int(other)) as Bool;
  }
  toFloat(): Scalar {
    return apply('toFloat', this) as Scalar;
  }
}

export class Bool extends Value {
  and(other: Bool): Bool {
    return apply('and', this, other) as Bool;
  }
  or(other: Bool): Bool {
    return apply('or', this, other) as Bool;
  }
  not(): Bool {
    return apply('not', this) as Bool;
  }
}

/** An integer that all sample points share: a loop's count or counter, or an address. */
export class Index extends Value {
  add(other: Index | number): Index {
    return apply('intAdd', this, index(other)) as Index;
  }
  mul(other: Index | number): Index {
    return apply('intMul', this, index(other)) as Index;
  }
  toInt(): Int {
    return apply('spread', this) as Int;
  }
  toFloat(): Scalar {
    return this.toInt().toFloat();
  }
}

export type ScalarLike = Scalar | number;
export type IntLike = Int | number;

const CLASSES = { f32: Scalar, i32: Int, bool: Bool, index: Index };

/** The value of an instruction in the routine being traced. */
export function valueAt(id: number): Value {
  return new CLASSES[typeAt(id)](id);
}

function typeAt(id: number): Type {
  return currentBuilder().body[id].type;
}

export function typeOf(value: Value): Type {
  return value.builder.body[value.id].type;
}

/** The instruction that holds `value` in the routine being traced. */
export function idOf(value: Value): number {
  const builder = currentBuilder();
  if (!(value instanceof Value)) throw new InputError(`expected a kernel value, but found ${describe(value)}`);
  if (value.builder === builder) return value.id;
  const known = value.builder.constantAt(value.id);
  if (known !== undefined) return builder.constant(typeOf(value), known);
  const captures = active?.captures;
  if (!captures) throw new InputError('a kernel value is used outside the kernel that made it');
  if (!captures.has(value)) captures.set(value, builder.parameter(typeOf(value)));
  return captures.get(value) as number;
}

export function apply(op: Operation, ...args: readonly Value[]): Value {
  return valueAt(currentBuilder().operation(op, mapArguments(args, idOf)));
}

export function constant(type: Type, value: number): Value {
  return valueAt(currentBuilder().constant(type, value));
}

export function scalar(value: ScalarLike): Scalar {
  return typeof value === 'number' ? (constant('f32', value) as Scalar) : value;
}

export function int(value: IntLike): Int {
  return typeof value === 'number' ? (constant('i32', value) as Int) : value;
}

export function index(value: Index | number): Index {
  return typeof value === 'number' ? (constant('index', value) as Index) : value;
}

export function bool(value: boolean): Bool {
  return constant('bool', +value) as Bool;
}

export function call(callee: Routine, args: readonly Value[]): Value[] {
  return currentBuilder().call(callee, args.map(idOf)).map(valueAt);
}

/** Runs `write` once, and returns the routine that it described. */
export function trace(
  name: string,
  parameters: readonly Type[],
  write: (args: Value[]) => readonly Value[],
  captures?: Map<Value, number>,
): Routine {
  const outer = active;
  const builder = new Builder();
  active = { builder, captures };
  try {
    return builder.finish(name, write(parameters.map((type) => valueAt(builder.parameter(type)))).map(idOf));
  } finally {
    active = outer;
  }
}
