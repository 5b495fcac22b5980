/**
 * Float32 polynomials for the transcendental operations, so that no back end relies on its own.
 * Arguments are reduced as in Cody and Waite (1980); the coefficients are those of the Taylor series.
 */
import { EXP_DOMAIN, LOG_DOMAIN, type Transcendental } from '../ir/operations.ts';
import { clamp, flipSign, floor, select, square } from '../language/functions.ts';
import { apply, scalar, type Int, type Scalar } from '../language/values.ts';

/** The maximum error: absolute for sin and cos of small angles, and relative otherwise. */
export const POLYNOMIAL_ERROR = 1e-6;

// Each list sums to its constant. The leading parts have few enough bits that an integer multiple of them is exact.
const PI_PARTS = [201 / 64, 2029 / 2097152, Math.PI - 201 / 64 - 2029 / 2097152];
const LN2_PARTS = [0.693359375, -2.1219444e-4];

const MANTISSA_BITS = 23;
const EXPONENT_BIAS = 127;

/** The polynomial with these coefficients, lowest power first. */
function horner(x: Scalar, coefficients: readonly number[]): Scalar {
  return coefficients.map(scalar).reduceRight((sum, coefficient) => sum.mul(x).add(coefficient));
}

function reduce(x: Scalar, multiple: Scalar, parts: readonly number[]): Scalar {
  return parts.reduce((rest, part) => rest.sub(multiple.mul(part)), x);
}

/** sin(x + shift·π). */
function shiftedSine(x: Scalar, shift: 0 | 0.5): Scalar {
  const halfTurns = floor(x.mul(1 / Math.PI).add(0.5 + shift));
  const rest = clamp(reduce(x, halfTurns.sub(shift), PI_PARTS), -1.6, 1.6);
  const series = horner(square(rest), [1, -1 / 6, 1 / 120, -1 / 5040, 1 / 362880, -1 / 39916800]);
  return flipSign(clamp(rest.mul(series), -1, 1), halfTurns.toInt().shiftLeft(31));
}

function exp(x: Scalar): Scalar {
  const clamped = clamp(x, ...EXP_DOMAIN);
  const doublings = floor(clamped.mul(Math.LOG2E).add(0.5));
  const series = horner(reduce(clamped, doublings, LN2_PARTS), [1, 1, 1 / 2, 1 / 6, 1 / 24, 1 / 120, 1 / 720]);
  // Added to 2²³, a small whole number is the low bits of the sum.
  const exponent = apply('bitsOf', doublings.add((1 << MANTISSA_BITS) + EXPONENT_BIAS)) as Int;
  return series.mul(apply('fromBits', exponent.shiftLeft(MANTISSA_BITS)) as Scalar);
}

function log(x: Scalar): Scalar {
  // Measuring the exponent from √½ leaves a mantissa between √½ and √2.
  const ONE = 0x3f800000;
  const ROOT_HALF = 0x3f3504f3;
  const bits = (apply('bitsOf', clamp(x, ...LOG_DOMAIN)) as Int).add(ONE - ROOT_HALF);
  const doublings = bits.shiftRight(MANTISSA_BITS).add(-EXPONENT_BIAS).toFloat();
  const mantissa = apply('fromBits', bits.and((1 << MANTISSA_BITS) - 1).add(ROOT_HALF)) as Scalar;
  const ratio = mantissa.sub(1).div(mantissa.add(1));
  const series = ratio.mul(horner(square(ratio), [2, 2 / 3, 2 / 5, 2 / 7, 2 / 9]));
  return series.add(doublings.mul(LN2_PARTS[1])).add(doublings.mul(LN2_PARTS[0]));
}

export const POLYNOMIALS: Record<Transcendental, (a: Scalar, b: Scalar) => Scalar> = {
  sin: (x) => shiftedSine(x, 0),
  cos: (x) => shiftedSine(x, 0.5),
  exp,
  log,
  pow: (base, exponent) => select(base.gt(0), exp(exponent.mul(log(base))), 0),
};
