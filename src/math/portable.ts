/**
 * Elementary functions in float64, from arithmetic that IEEE 754 rounds exactly. Their namesakes on
 * `Math` may differ in the last bits from one engine to the next.
 */

// π/2 and ln 2, each split so that the first part times a whole number is exact (Cody and Waite 1980).
const HALF_PI_HEAD = 1.5707963267341256;
const HALF_PI_TAIL = 6.077100506506192e-11;
const LN2_HEAD = 0.6931471803691238;
const LN2_TAIL = 1.9082149292705877e-10;

const bits = new DataView(new ArrayBuffer(8));

/** sin(x + quarterTurns·π/2), by the Taylor series of the nearest quadrant. */
function shiftedSine(x: number, quarterTurns: number): number {
  const nearest = Math.round(x / (Math.PI / 2));
  const rest = x - nearest * HALF_PI_HEAD - nearest * HALF_PI_TAIL;
  const quadrant = (((nearest + quarterTurns) % 4) + 4) % 4;
  const isSine = quadrant % 2 === 0;
  let sum = 1;
  for (let n = isSine ? 19 : 18; n > 1; n -= 2) sum = 1 - (sum * rest * rest) / (n * (n - 1));
  if (isSine) sum *= rest;
  return quadrant < 2 ? sum : -sum;
}

/** Good to about 1e-15 for |x| up to a million. */
export function sin(x: number): number {
  return shiftedSine(x, 0);
}

export function cos(x: number): number {
  return shiftedSine(x, 1);
}

/** The angle of the point (x, y), from −π to π. */
export function atan2(y: number, x: number): number {
  const larger = Math.max(Math.abs(x), Math.abs(y));
  if (larger === 0) return 0;
  // Scaling first keeps the squares from overflowing or vanishing.
  const [run, rise] = [Math.abs(x) / larger, Math.abs(y) / larger];
  // Three halvings bring the tangent below 0.2, where its series is short.
  let tangent = rise / (Math.sqrt(run * run + rise * rise) + run);
  for (let halving = 1; halving < 3; halving++) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - sum * tangent * tangent;
  const acute = 8 * tangent * sum;
  return (y < 0 ? -1 : 1) * (x < 0 ? Math.PI - acute : acute);
}

function powerOfTwo(exponent: number): number {
  bits.setUint32(0, (exponent + 1023) << 20);
  bits.setUint32(4, 0);
  return bits.getFloat64(0);
}

/** Zero below −708 and infinite above 709. */
export function exp(x: number): number {
  if (x < -708) return 0;
  if (x > 709) return Infinity;
  const doublings = Math.round(x / Math.LN2);
  const rest = x - doublings * LN2_HEAD - doublings * LN2_TAIL;
  let sum = 1;
  for (let n = 14; n > 0; n--) sum = 1 + (sum * rest) / n;
  return sum * powerOfTwo(doublings);
}

/** For normal, positive x: the series of 2·atanh((m − 1)/(m + 1)), with m the mantissa nearest to 1. */
export function log(x: number): number {
  if (!(x > 0 && x < Infinity)) return x === 0 ? -Infinity : x > 0 ? x : NaN;
  bits.setFloat64(0, x * Math.SQRT2);
  const doublings = Math.min((bits.getUint32(0) >>> 20) - 1023, 1023);
  const mantissa = x / powerOfTwo(doublings);
  const ratio = (mantissa - 1) / (mantissa + 1);
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n + sum * ratio * ratio;
  return doublings * LN2_HEAD + (2 * ratio * sum + doublings * LN2_TAIL);
}

/** Zero for any base that is not positive. */
export function pow(base: number, exponent: number): number {
  return base > 0 ? exp(exponent * log(base)) : 0;
}
