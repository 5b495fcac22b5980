import { abs, max, min, square } from '../kernel/language/functions.ts';
import { scalar, type Scalar, type ScalarLike } from '../kernel/language/values.ts';

/** How far a polynomial blend of this width departs from the sharp choice, for inputs `gap` apart. */
function bulge(gap: Scalar, blend: ScalarLike): Scalar {
  const overlap = max(0, scalar(blend).sub(abs(gap))).div(max(blend, 1e-30));
  // The `min` changes no value, but keeps bounds finite for a blend that varies and may reach zero.
  return square(min(overlap, 1)).mul(scalar(blend).mul(0.25));
}

// Departing from `min`, rather than mixing, keeps a distant operand from changing any bit. On a tie
// `min` and `max` take `a`, and each gap is signed to agree, which keeps the gradient right there too.

/** Never above `min(a, b)`, and exactly that once they are `blend` apart. */
export function smoothMin(a: Scalar, b: ScalarLike, blend: ScalarLike): Scalar {
  return min(a, b).sub(bulge(scalar(b).sub(a), blend));
}

/** Never below `max(a, b)`, and exactly that once they are `blend` apart. */
export function smoothMax(a: Scalar, b: ScalarLike, blend: ScalarLike): Scalar {
  return max(a, b).add(bulge(scalar(a).sub(b), blend));
}
