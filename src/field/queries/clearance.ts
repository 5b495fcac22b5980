/**
 * Decides which pieces of a search hold no solid, in a field whose value says nothing of distance. Bounds are a proof,
 * but those of some noises never get tighter, and far from the origin rounding widens them all. So where pieces are
 * smaller than the field's finest feature and bounds are no longer clearing them, their gradients decide.
 */
import { InputError } from '../../input/error.ts';

/** A search is given up after this many pieces. */
const MOST_PIECES = 2_000_000;
/** What handing over a batch costs, in pieces. */
const BATCH_COST = 32;

export function tooLong(distance: number): InputError {
  return new InputError(
    `after ${distance.toPrecision(3)} units, the search has stayed too near the surface for too long; give a maxDistance below that`,
    ['maxDistance'],
  );
}

/** The length of the gradient at an index of what `GRADIENT` gave. */
export function slopeAt(samples: Float32Array, index: number): number {
  const x = samples[4 * index];
  const y = samples[4 * index + 1];
  const z = samples[4 * index + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/**
 * Takes a low and a high for each piece, whether its gradients show it to be clear, and how far the search has come.
 * Tells which pieces can be dropped.
 */
export type Clearance = (ranges: Float32Array, looksClear: readonly boolean[], distance: number) => boolean[];

/** For one search, whose pieces it counts. */
export function startClearance(): Clearance {
  let pieces = 0;
  return (ranges, looksClear, distance) => {
    if ((pieces += looksClear.length + BATCH_COST) > MOST_PIECES) throw tooLong(distance);
    // A thin wall can hide behind a flatter field's gradient, but then bounds clear most of the pieces around it.
    const votes = looksClear.reduce((sum, looks, index) => sum + (looks ? (ranges[2 * index] > 0 ? 1 : -1) : 0), 0);
    return looksClear.map((looks, index) => ranges[2 * index] > 0 || (looks && votes < 0));
  };
}
