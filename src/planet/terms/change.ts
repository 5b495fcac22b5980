/** How much a term can change over a short way: its modulus of continuity. It lets a ray stride over fine detail. */
import { SIMPLEX } from '../../noise/simplex.ts';

/**
 * The most by which a height differs between two directions that are this angle apart. It is concave: cutting an
 * angle into equal halves gives a greater sum than any other cut does.
 */
export type Change = (angle: number) => number;

/** Of noise of frequency one, which spans 2. */
export const NOISE_SLOPE = SIMPLEX[3].lipschitz;

/** For a term that is never steeper than `slope`, and whose highest and lowest are at most `span` apart. */
export function limited(slope: number, span: number): Change {
  return (angle) => Math.min(slope * angle, span);
}

/** For a sum of such terms, each `lacunarity` times as fine as the last and `gain` times as high. */
export function layered(slope: number, span: number, count: number, lacunarity: number, gain: number): Change {
  return (angle) => {
    let sum = 0;
    for (let layer = 0, rise = slope * angle, weight = 1; layer < count; layer++, rise *= lacunarity, weight *= gain)
      sum += weight * Math.min(rise, span);
    return sum;
  };
}

/**
 * The same, for layers that are steep only in narrow, unrelated places, and so never all at once. Their slopes add in
 * quadrature, which is no proof: the tests search for ground that is steeper.
 */
export function sparselyLayered(slope: number, span: number, count: number, lacunarity: number, gain: number): Change {
  return (angle) => {
    let [spans, squares] = [0, 0];
    for (let layer = 0, rise = slope * angle, weight = 1; layer < count; layer++, rise *= lacunarity, weight *= gain) {
      if (rise < span) squares += weight * rise * weight * rise;
      else spans += weight * span;
    }
    return spans + Math.sqrt(squares);
  };
}
