/**
 * Interval arithmetic (Moore 1966) for each operation, written in the kernel language.
 *
 * Rounding to nearest never reverses an order, so endpoints computed in float32 enclose what float32
 * computes for any value between them. Only the polynomials, which are not quite monotone, need padding.
 */
import type { OpenOperation, Operation, Type } from '../ir/operations.ts';
import { abs, exp, log, max, min, select } from '../language/functions.ts';
import { apply, bool, int, scalar, typeOf, type Bool, type Int, type Scalar, type Value } from '../language/values.ts';
import { POLYNOMIAL_ERROR } from './transcendental.ts';

/** For booleans, `low` is "certainly" and `high` is "possibly". */
export interface Interval<Kind extends Value = Value> {
  readonly low: Kind;
  readonly high: Kind;
  /** True if a float may be infinite or NaN, and its endpoints then mean nothing. Otherwise they are finite. */
  readonly maybeNonFinite: Bool;
}

type Floats = Interval<Scalar>;
type Ints = Interval<Int>;
type Bools = Interval<Bool>;

export function certain<Kind extends Value>(low: Kind, high: Kind): Interval<Kind> {
  return { low, high, maybeNonFinite: bool(false) };
}

function anyMaybeNonFinite(sources: readonly Interval[]): Bool {
  return sources.reduce((maybeNonFinite, source) => maybeNonFinite.or(source.maybeNonFinite), bool(false));
}

/** An interval made from `sources` by arithmetic that cannot overflow. */
function from(sources: readonly Interval[], low: Scalar, high: Scalar): Floats {
  return { low, high, maybeNonFinite: anyMaybeNonFinite(sources) };
}

/** An interval made from `sources` by arithmetic that can overflow. */
export function checked(sources: readonly Interval[], low: Scalar, high: Scalar): Floats {
  return { low, high, maybeNonFinite: anyMaybeNonFinite(sources).or(high.sub(low).lt(Infinity).not()) };
}

function corners(op: 'mul' | 'div', a: Floats, b: Floats): Floats {
  const pairs = [a.low, a.high].flatMap((x) => [b.low, b.high].map((y) => apply(op, x, y) as Scalar));
  const distinct = pairs.filter((value, index) => pairs.findIndex((other) => other.id === value.id) === index);
  return checked([a, b], distinct.reduce(min), distinct.reduce(max));
}

function magnitude(a: Floats): Floats {
  return from([a], max(max(a.low, a.high.neg()), 0), max(a.low.neg(), a.high));
}

function multiply(a: Floats, b: Floats): Floats {
  if (a !== b) return corners('mul', a, b);
  const { low, high } = magnitude(a);
  return checked([a], low.mul(low), high.mul(high));
}

function rising(op: Operation): (...args: Floats[]) => Floats {
  return (...args) =>
    from(args, apply(op, ...args.map((a) => a.low)) as Scalar, apply(op, ...args.map((a) => a.high)) as Scalar);
}

function nearlyRising(evaluate: (x: Scalar) => Scalar): (a: Floats) => Floats {
  const padded = (x: Scalar, side: number): Scalar => x.add(abs(x).mul(side * 3 * POLYNOMIAL_ERROR));
  return (a) => from([a], padded(evaluate(a.low), -1), padded(evaluate(a.high), 1));
}

/**
 * Bounds sin or cos around the interval's midpoint, using their maximum slope of one. The range reduction error grows
 * with the angle.
 */
function wave(op: 'sin' | 'cos'): (a: Floats) => Floats {
  return (a) => {
    const middle = apply(op, a.low.mul(0.5).add(a.high.mul(0.5))) as Scalar;
    const error = magnitude(a).high.add(3).mul(POLYNOMIAL_ERROR);
    const reach = a.high.sub(a.low).mul(0.5).add(error);
    return from([a], max(-1, middle.sub(reach)), min(1, middle.add(reach)));
  };
}

function comparison(a: Floats, b: Floats, certainly: Bool, possibly: Bool): Bools {
  const maybeNonFinite = a.maybeNonFinite.or(b.maybeNonFinite);
  return certain(certainly.and(maybeNonFinite.not()), possibly.or(maybeNonFinite));
}

function lesser(a: Value, b: Value, type: Type): Value {
  if (type === 'f32') return min(a as Scalar, b as Scalar);
  return type === 'bool' ? (a as Bool).and(b as Bool) : select((a as Int).lt(b as Int), a as Int, b as Int);
}

function greater(a: Value, b: Value, type: Type): Value {
  if (type === 'f32') return max(a as Scalar, b as Scalar);
  return type === 'bool' ? (a as Bool).or(b as Bool) : select((a as Int).lt(b as Int), b as Int, a as Int);
}

/** The interval form of `select`: one side where the condition is certain, and the hull of both where it is not. */
export function choose(condition: Bools, a: Interval, b: Interval): Interval {
  const type = typeOf(a.low);
  const end = (ofA: Value, ofB: Value, ofBoth: Value): Value =>
    apply('select', condition.low, ofA, apply('select', condition.high, ofBoth, ofB));
  return {
    low: end(a.low, b.low, lesser(a.low, b.low, type)),
    high: end(a.high, b.high, greater(a.high, b.high, type)),
    maybeNonFinite: condition.high.and(a.maybeNonFinite).or(condition.low.not().and(b.maybeNonFinite)),
  };
}

export function isSingle({ low, high }: Interval): Bool {
  if (low.id === high.id) return bool(true);
  const type = typeOf(low);
  if (type === 'bool') return (low as Bool).or((high as Bool).not());
  return apply(type === 'f32' ? 'eq' : 'intEq', low, high) as Bool;
}

/** For integer operations that wrap: exact for single values, and otherwise the operation's whole range. */
function wrapping(op: Operation, reach?: (a: Ints, b: Ints) => [limited: Bool, high: Int]): (a: Ints, b: Ints) => Ints {
  return (a, b) => {
    const exact = apply(op, a.low, b.low) as Int;
    const single = isSingle(a).and(isSingle(b));
    const [limited, high] = reach?.(a, b) ?? [bool(false), int(0)];
    return certain(
      select(single, exact, select(limited, int(0), int(-0x80000000))),
      select(single, exact, select(limited, high, int(0x7fffffff))),
    );
  };
}

const exponential = nearlyRising(exp);
const logarithm = nearlyRising(log);
const negate = (a: Floats): Floats => from([a], a.high.neg(), a.low.neg());

function less(a: Floats, b: Floats): Bools {
  return comparison(a, b, a.high.lt(b.low), a.low.lt(b.high));
}

function intLess(a: Ints, b: Ints): Bools {
  return certain(a.high.lt(b.low), a.low.lt(b.high));
}

const RULES = {
  add: (a: Floats, b: Floats) => checked([a, b], a.low.add(b.low), a.high.add(b.high)),
  sub: (a: Floats, b: Floats) => checked([a, b], a.low.sub(b.high), a.high.sub(b.low)),
  mul: multiply,
  div: (a: Floats, b: Floats) => {
    const quotient = corners('div', a, b);
    return { ...quotient, maybeNonFinite: quotient.maybeNonFinite.or(b.low.le(0).and(b.high.ge(0))) };
  },
  neg: negate,
  abs: magnitude,
  sqrt: (a: Floats) => ({ ...rising('sqrt')(a), maybeNonFinite: a.maybeNonFinite.or(a.low.lt(0)) }),
  floor: rising('floor'),
  min: rising('min'),
  max: rising('max'),
  flipSign: (a: Floats, bits: Ints) => choose(intLess(bits, certain(int(0), int(0))), negate(a), a),
  settle: (a: Floats) => a,
  sin: wave('sin'),
  cos: wave('cos'),
  exp: exponential,
  log: logarithm,
  pow: (base: Floats, exponent: Floats) => {
    const zero = certain(scalar(0), scalar(0));
    return choose(less(zero, base), exponential(corners('mul', exponent, logarithm(base))), zero);
  },

  lt: less,
  le: (a: Floats, b: Floats) => comparison(a, b, a.high.le(b.low), a.low.le(b.high)),
  eq: (a: Floats, b: Floats) =>
    comparison(a, b, a.high.le(b.low).and(b.high.le(a.low)), a.low.le(b.high).and(b.low.le(a.high))),
  and: (a: Bools, b: Bools) => certain(a.low.and(b.low), a.high.and(b.high)),
  or: (a: Bools, b: Bools) => certain(a.low.or(b.low), a.high.or(b.high)),
  not: (a: Bools) => certain(a.high.not(), a.low.not()),
  select: choose,

  intAdd: wrapping('intAdd'),
  intMul: wrapping('intMul'),
  intXor: wrapping('intXor'),
  intAnd: wrapping('intAnd', (_, mask) => [mask.low.lt(0).not(), mask.high]),
  shiftLeft: wrapping('shiftLeft'),
  shiftRight: wrapping('shiftRight', (_, count) => {
    const most = apply('shiftRight', int(-1), count.low) as Int;
    return [most.lt(0).not(), most];
  }),
  intLt: intLess,
  intEq: (a: Ints, b: Ints) =>
    certain(isSingle(a).and(isSingle(b)).and(a.low.eq(b.low)), a.high.lt(b.low).or(b.high.lt(a.low)).not()),

  toFloat: (a: Ints) => certain(a.low.toFloat(), a.high.toFloat()),
  toInt: (a: Floats) =>
    certain(
      select(a.maybeNonFinite, int(-0x80000000), a.low.toInt()),
      select(a.maybeNonFinite, int(0x7fffffff), a.high.toInt()),
    ),
  spread: (a: Interval) => certain(apply('spread', a.low), apply('spread', a.high)),
} satisfies Record<OpenOperation, (...args: never[]) => Interval>;

export function boundOperation(op: OpenOperation, args: readonly Interval[]): Interval {
  // The builder has checked each argument's type against the operation.
  return (RULES[op] as (...args: readonly Interval[]) => Interval)(...args);
}
