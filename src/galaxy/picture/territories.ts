/** Territories, as unions of Voronoi cells. */
import { best, distance, indices, polar } from '../measure.ts';
import type { Galaxy, Point } from '../types.ts';
import { element, polyline } from './markup.ts';

/** The start of an edge of a cell, and the zone beyond that edge; −1 for open space. */
interface Corner {
  readonly at: Point;
  readonly beyond: number;
}

const ARC_STEPS = 128;

/** Sutherland and Hodgman's clipping, to the side of the bisector that is nearer to `own`. */
function clip(cell: readonly Corner[], own: Point, other: Point, beyond: number): Corner[] {
  const side = ([x, y]: Point): number =>
    (x - (own[0] + other[0]) / 2) * (other[0] - own[0]) + (y - (own[1] + other[1]) / 2) * (other[1] - own[1]);
  return cell.flatMap((corner, index): Corner[] => {
    const [from, to] = [corner.at, cell[(index + 1) % cell.length].at];
    const [before, after] = [side(from), side(to)];
    if (before <= 0 === after <= 0) return before <= 0 ? [corner] : [];
    const share = before / (before - after);
    const at: Point = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
    return before <= 0 ? [corner, { at, beyond }] : [{ at, beyond: corner.beyond }];
  });
}

/** The convex hull of the zones, pushed out by `margin` and so rounded. */
function outlineOf(positions: readonly Point[], margin: number): Corner[] {
  return indices(ARC_STEPS).map((step): Corner => {
    const [x, y] = polar(margin, (2 * Math.PI * step) / ARC_STEPS);
    const outermost = best(positions, (position) => position[0] * x + position[1] * y) ?? positions[0];
    return { at: [outermost[0] + x, outermost[1] + y], beyond: -1 };
  });
}

function cellOf(positions: readonly Point[], own: Point, outline: readonly Corner[]): readonly Corner[] {
  const gaps = positions.map((other) => distance(own, other));
  let cell = outline;
  for (const other of indices(positions.length).sort((a, b) => gaps[a] - gaps[b])) {
    // No farther zone's bisector can touch the cell either.
    if (cell.every(({ at }) => 2 * distance(own, at) < gaps[other])) break;
    if (gaps[other] > 0) cell = clip(cell, own, positions[other], other);
  }
  return cell;
}

/** Each is tinted more deeply where security is higher, and glows along the inside of its border. */
export function drawTerritories({ zones, factions }: Galaxy, positions: readonly Point[], margin: number): string[] {
  const outline = outlineOf(positions, margin);
  return factions.map(({ id, color }) => {
    const owned = zones.filter(({ owner }) => owner === id);
    const cells = owned.map((zone) => cellOf(positions, positions[zone.id], outline));
    const shapes = cells.map((cell) => `${polyline(cell.map(({ at }) => at))}Z`);
    const edges = cells.flatMap((cell) =>
      cell.flatMap(({ at, beyond }, index) =>
        zones[beyond]?.owner === id ? [] : [polyline([at, cell[(index + 1) % cell.length].at])],
      ),
    );
    const border = (width: number, opacity: number): string =>
      element('path', { d: edges.join(''), fill: 'none', stroke: color, 'stroke-width': width, opacity });
    return element(
      'g',
      { class: 'territory', 'clip-path': `url(#realm${id})` },
      element('clipPath', { id: `realm${id}` }, element('path', { d: shapes.join('') })),
      ...shapes.map((d, cell) => element('path', { d, fill: color, opacity: 0.05 + 0.055 * owned[cell].security })),
      border(18, 0.1),
      border(3, 0.8),
    );
  });
}
