/** Functions of scalars in the kernel language. */
import { apply, scalar, type Bool, type Int, type Scalar, type ScalarLike, type Value } from './values.ts';

export function abs(x: Scalar): Scalar {
  return apply('abs', scalar(x)) as Scalar;
}

export function floor(x: Scalar): Scalar {
  return apply('floor', scalar(x)) as Scalar;
}

/** Halves round up. */
export function nearestInt(x: Scalar): Int {
  return floor(x.add(0.5)).toInt();
}

/** Its derivative at zero is taken as zero. */
export function sqrt(x: Scalar): Scalar {
  return apply('sqrt', scalar(x)) as Scalar;
}

export function square(x: Scalar): Scalar {
  return scalar(x).mul(x);
}

/** Gives `a` where either is NaN. */
export function min(a: ScalarLike, b: ScalarLike): Scalar {
  return apply('min', scalar(a), scalar(b)) as Scalar;
}

/** Gives `a` where either is NaN. */
export function max(a: ScalarLike, b: ScalarLike): Scalar {
  return apply('max', scalar(a), scalar(b)) as Scalar;
}

export function sin(radians: Scalar): Scalar {
  return apply('sin', scalar(radians)) as Scalar;
}

export function cos(radians: Scalar): Scalar {
  return apply('cos', scalar(radians)) as Scalar;
}

/** Always finite: `x` is clamped to [−87, 88]. */
export function exp(x: Scalar): Scalar {
  return apply('exp', scalar(x)) as Scalar;
}

/** Always finite: `x` is clamped to [1.2e-38, 3e38]. */
export function log(x: Scalar): Scalar {
  return apply('log', scalar(x)) as Scalar;
}

/** Zero for any base that is not positive. */
export function pow(base: ScalarLike, exponent: ScalarLike): Scalar {
  return apply('pow', scalar(base), scalar(exponent)) as Scalar;
}

/** `−x` where `bits` is negative, and `x` elsewhere. */
export function flipSign(x: Scalar, bits: Int): Scalar {
  return apply('flipSign', x, bits) as Scalar;
}

/**
 * `x` itself, with a hint to finish computing it before going on. Left alone, V8 interleaves independent
 * stretches of arithmetic until it runs out of registers.
 */
export function settle(x: Scalar): Scalar {
  return apply('settle', x) as Scalar;
}

export function select(condition: Bool, whenTrue: ScalarLike, whenFalse: ScalarLike): Scalar;
export function select<Kind extends Int | Bool>(condition: Bool, whenTrue: Kind, whenFalse: Kind): Kind;
export function select(condition: Bool, whenTrue: Value | number, whenFalse: Value | number): Value {
  return apply('select', condition, scalar(whenTrue as ScalarLike), scalar(whenFalse as ScalarLike));
}

/** Gives `low` for NaN. */
export function clamp(x: Scalar, low: ScalarLike, high: ScalarLike): Scalar {
  return min(high, max(low, x));
}

export function clamp01(x: Scalar): Scalar {
  return clamp(x, 0, 1);
}

/** 1 − x. */
export function complement(x: Scalar): Scalar {
  return scalar(1).sub(x);
}

/** `from` at 0 and `to` at 1. */
export function mix(from: ScalarLike, to: ScalarLike, share: ScalarLike): Scalar {
  return scalar(to).sub(from).mul(share).add(from);
}

/** Eases from 0 at `start` to 1 at `end`, which may lie on either side of it. */
export function smoothstep(start: ScalarLike, end: ScalarLike, x: Scalar): Scalar {
  const t = clamp01(x.sub(start).mul(scalar(1).div(scalar(end).sub(start))));
  // The outer `min` changes no value, but tightens the bounds that interval arithmetic finds.
  return min(square(t).mul(scalar(3).sub(t.add(t))), 1);
}
