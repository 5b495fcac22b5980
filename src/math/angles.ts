/** Inverse trigonometry in float64, from arithmetic that IEEE 754 rounds exactly. */

/** The angle of a cosine, which is clamped to ±1 first. */
export function acos(cosine: number): number {
  const x = Math.min(Math.max(cosine, -1), 1);
  // The tangent of a quarter of the angle, and then of a sixteenth, where the arctangent's series is short.
  let tangent = Math.sqrt(1 - x) / (Math.SQRT2 + Math.sqrt(1 + x));
  for (let halving = 0; halving < 2; halving++) tangent /= 1 + Math.sqrt(1 + tangent * tangent);
  let sum = 0;
  for (let n = 19; n > 0; n -= 2) sum = 1 / n - sum * tangent * tangent;
  return 16 * tangent * sum;
}
