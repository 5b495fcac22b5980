/**
 * Reads and writes as many points as a vector has lanes. Arrays hold each point's values side by side, and a vector
 * holds one value of every point, so both directions are a transposition.
 */
import type { InstructionSet } from './instruction-set.ts';
import type { Listing, Virtual } from './listing.ts';
import { VECTOR } from './opcodes.ts';

/** The vector whose every lane is taken from the source and the lane that `find` gives for it. */
function shuffle(
  listing: Listing,
  set: InstructionSet,
  sources: readonly Virtual[],
  find: (lane: number) => [source: number, lane: number],
): Virtual {
  if (sources.length === 1) return sources[0];
  const found = Array.from({ length: set.lanes }, (_, lane) => find(lane));
  const picks = listing.lanes(found.map(([, lane]) => lane));
  const taken = new Map<number, number>();
  found.forEach(([source], lane) => taken.set(source, (taken.get(source) ?? 0) | (1 << lane)));
  const [[first], ...rest] = taken;
  return rest.reduce(
    (base, [source, bits]) => set.mergeLanes(listing, base, sources[source], picks, bits),
    listing.vector(VECTOR.vpermps, picks, sources[first]),
  );
}

/** One vector for each of the `width` values that a point has. */
export function readVectors(listing: Listing, set: InstructionSet, pointer: Virtual, width: number): Virtual[] {
  const { lanes } = set;
  const rows = Array.from({ length: width }, (_, row) =>
    listing.vector(VECTOR.load, undefined, pointer, 4 * lanes * row),
  );
  return rows.map((_, column) =>
    shuffle(listing, set, rows, (point) => {
      const word = point * width + column;
      return [Math.floor(word / lanes), word % lanes];
    }),
  );
}

export function writeVectors(
  listing: Listing,
  set: InstructionSet,
  pointer: Virtual,
  columns: readonly Virtual[],
): void {
  const [{ lanes }, width] = [set, columns.length];
  for (let row = 0; row < width; row++) {
    const first = shuffle(listing, set, columns, (lane) => {
      const word = row * lanes + lane;
      return [word % width, Math.floor(word / width)];
    });
    listing.perform(VECTOR.store, { first, last: pointer, immediate: 4 * lanes * row });
  }
}
