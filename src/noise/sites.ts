/** Walks the jittered lattice points around a point: the basis of cellular noise, craters and cracks. */
import { loop, type Bundle } from '../kernel/language/control.ts';
import { max, min } from '../kernel/language/functions.ts';
import { int, scalar, type Int, type Scalar, type ScalarLike } from '../kernel/language/values.ts';
import { centredDraw, fullHash, keysAround, premix, splitCell } from './lattice.ts';

export interface Site {
  /** From the point to the site. */
  readonly offset: Scalar[];
  readonly hash: Int;
  /** The site's cell, relative to the point's own. */
  readonly steps: Int[];
}

/** Steps from the point's own cell along an axis: a range of them, or a single one. */
export type Span = readonly [first: number, last: number] | Int;

export interface Neighbourhood {
  /** The point's position within its cell, from 0 to 1. */
  readonly inside: Scalar[];
  site(steps: Int[]): Site;
  /** Where a site lies. Unlike its offset, this is rounded alike from every point. */
  placeOf(site: Site): Scalar[];
  /**
   * Visits the sites in the cells that `span` gives for each axis, with the first axis varying fastest. Unrolling the
   * loop over that axis is quicker when a visit is only a few instructions.
   */
  fold<State extends Bundle>(
    span: (axis: number) => Span,
    start: State,
    visit: (state: State, site: Site) => State,
    unroll?: boolean,
  ): State;
}

export interface SiteLattice {
  readonly salt: Int;
  /** Where in its cell a site lies before jitter: 0 at the corner, 0.5 in the middle. */
  readonly anchor: number;
  /** The width of the range over which sites move on each axis. */
  readonly jitter: ScalarLike;
  /** For each axis, the number of cells after which the sites repeat. */
  readonly counts?: readonly Scalar[];
}

export function neighbourhood(point: readonly Scalar[], { salt, anchor, jitter, counts }: SiteLattice): Neighbourhood {
  const { cell, inside: rawInside } = splitCell(point);
  // An infinite coordinate leaves NaN here, which `max` turns to zero. The `min` is for interval arithmetic.
  const inside = rawInside.map((part) => min(max(0, part), 1));
  const keyAt = keysAround(cell, salt, counts);
  const anchors = inside.map((part) => scalar(anchor).sub(part));

  interface Along {
    readonly steps: Int;
    readonly key: Int;
    readonly offset: Scalar;
  }
  const along = (axis: number, steps: Int): Along => ({
    steps,
    key: premix(keyAt(axis, steps)),
    offset: anchors[axis].add(steps.toFloat()),
  });
  const siteAt = (axes: readonly Along[]): Site => {
    const hash = fullHash(axes.map(({ key }) => key));
    const offset = axes.map((part, axis) => part.offset.add(centredDraw(hash, axis, scalar(jitter))));
    return { offset, hash, steps: axes.map(({ steps }) => steps) };
  };

  return {
    inside,
    site: (steps) => siteAt(steps.map((count, axis) => along(axis, count))),
    placeOf: ({ steps, hash }) =>
      steps.map((step, axis) =>
        cell[axis]
          .add(step.toFloat())
          .add(anchor)
          .add(centredDraw(hash, axis, scalar(jitter))),
      ),
    fold(span, start, visit, unroll) {
      type State = typeof start;
      const walk = (axis: number, outer: readonly Along[], state: State): State => {
        if (axis < 0) return visit(state, siteAt(outer));
        const next = (current: State, steps: Int): State => walk(axis - 1, [along(axis, steps), ...outer], current);
        const cells = span(axis);
        if (!('length' in cells)) return next(state, cells);
        const [first, last] = cells;
        if (axis > 0 || !unroll) {
          return loop(last - first + 1, state, (current, counter) => next(current, counter.add(first).toInt()));
        }
        for (let steps = first; steps <= last; steps++) state = next(state, int(steps));
        return state;
      };
      return walk(point.length - 1, [], start);
    },
  };
}
