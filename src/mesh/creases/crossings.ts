/** Finds where creases cross the edges of cells, by bisecting each edge along which the normal turns sharply. */
import { within, type Span, type Work } from '../../field/program/work.ts';
import { locateAll, type Samples, type Surface } from '../body/surface.ts';
import { copyAt, dotAt, gather } from '../triples.ts';

/** Normals belong to different families when they are more than 20° apart. */
export const SAME_FAMILY = 0.94;

/** A smooth bend flattens out as its edge is halved. One that is still sharp after this many halvings is a crease. */
const HALVINGS = 4;

/** The tangent plane on one side of each crossing. */
export interface Planes {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
}

export interface Crossings {
  readonly count: number;
  /** The two points of each crossed edge. */
  readonly ends: Uint32Array;
  /** How far from its first point to its second the crease lies, from 0 to 1. */
  readonly shares: Float32Array;
  /** On the side of the first point, and of the second. */
  readonly sides: readonly [Planes, Planes];
}

/** Edges between two levels are left alone, since their ends lie on different surfaces. */
function sharpEdges({ patches: { cells, levels } }: Surface, normals: Float32Array): Uint32Array {
  const ends: number[] = [];
  for (let corner = 0; corner < cells.length; corner++) {
    const from = cells[corner];
    const to = cells[(corner & ~3) | ((corner + 1) & 3)];
    // Each edge is met from both sides. Few are sharp, so testing that first makes the branch easy to predict.
    if (dotAt(normals, from, normals, to) < SAME_FAMILY && from < to && levels[from] === levels[to])
      ends.push(from, to);
  }
  return new Uint32Array(ends);
}

/** A channel's values part of the way along each edge. */
export function interpolate(channel: Float32Array, { count, ends, shares }: Crossings): Float32Array {
  const between = new Float32Array(3 * count);
  for (let edge = 0; edge < count; edge++) {
    for (let axis = 0; axis < 3; axis++) {
      const from = channel[3 * ends[2 * edge] + axis];
      between[3 * edge + axis] = from + shares[edge] * (channel[3 * ends[2 * edge + 1] + axis] - from);
    }
  }
  return between;
}

/** Keeps the half of each edge that turns more, if that is still sharp. Survivors move to the front. */
function halve(crossings: Crossings, middles: Samples, step: number): Crossings {
  const { count, ends, shares, sides } = crossings;
  let kept = 0;
  for (let edge = 0; edge < count; edge++) {
    const toFirst = dotAt(middles.normals, edge, sides[0].normals, edge);
    const toSecond = dotAt(middles.normals, edge, sides[1].normals, edge);
    if (Math.min(toFirst, toSecond) >= SAME_FAMILY) continue;
    const replaced = toFirst < toSecond ? 1 : 0;
    copyAt(middles.positions, edge, sides[replaced].positions, kept);
    copyAt(middles.normals, edge, sides[replaced].normals, kept);
    copyAt(sides[1 - replaced].positions, edge, sides[1 - replaced].positions, kept);
    copyAt(sides[1 - replaced].normals, edge, sides[1 - replaced].normals, kept);
    shares[kept] = shares[edge] + (replaced ? -step : step);
    ends[2 * kept] = ends[2 * edge];
    ends[2 * kept++ + 1] = ends[2 * edge + 1];
  }
  return { ...crossings, count: kept };
}

function levelsOf({ count, ends }: Crossings, levels: Uint8Array): Uint8Array {
  const ofEdges = new Uint8Array(count);
  for (let edge = 0; edge < count; edge++) ofEdges[edge] = levels[ends[2 * edge]];
  return ofEdges;
}

export function* findCrossings(surface: Surface, samples: Samples, span: Span): Work<Crossings> {
  const { channels, levels } = surface.patches;
  const ends = sharpEdges(surface, samples.normals);
  const planesAt = (end: number): Planes => {
    const points = new Uint32Array(ends.length / 2);
    for (let edge = 0; edge < points.length; edge++) points[edge] = ends[2 * edge + end];
    return { positions: gather(samples.positions, points), normals: gather(samples.normals, points) };
  };
  const count = ends.length / 2;
  let crossings: Crossings = {
    count,
    ends,
    shares: new Float32Array(count).fill(0.5),
    sides: [planesAt(0), planesAt(1)],
  };

  for (let round = 0; round < HALVINGS && crossings.count > 0; round++) {
    const starts = channels.map((channel) => interpolate(channel, crossings));
    const middles = yield* locateAll(
      surface,
      starts,
      levelsOf(crossings, levels),
      within(span, round / HALVINGS, (round + 1) / HALVINGS),
    );
    crossings = halve(crossings, middles, 0.25 / (1 << round));
  }
  return crossings;
}
