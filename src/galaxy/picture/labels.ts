/** Label placement: finds a position for each name, clear of markers, links and other names. */
import { best, distance, indices } from '../measure.ts';
import type { Link, Point } from '../types.ts';

export interface Label {
  readonly at: Point;
  /** The radius of the marker that it names. */
  readonly clear: number;
  readonly width: number;
  readonly height: number;
}

interface Box {
  readonly center: Point;
  readonly width: number;
  readonly height: number;
}

/** Below and above read best, then beside, then the corners. */
// prettier-ignore
const SIDES: readonly Point[] = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.85, 0.8], [-0.85, 0.8], [0.85, -0.8], [-0.85, -0.8]];
const LINK_SAMPLES = 24;
/** Covering a name or a marker is this much worse than covering a link. */
const SOLID_COST = 4;

function overlap(a: Box, b: Box): number {
  const x = (a.width + b.width) / 2 - Math.abs(a.center[0] - b.center[0]);
  const y = (a.height + b.height) / 2 - Math.abs(a.center[1] - b.center[1]);
  return x > 0 && y > 0 ? Math.min(x, a.width, b.width) * Math.min(y, a.height, b.height) : 0;
}

const total = (box: Box, others: readonly Box[]): number =>
  others.reduce((area, other) => area + overlap(box, other), 0);

/** The centre of each label. A second round lets early labels make way for late ones. */
export function placeLabels(labels: readonly Label[], links: readonly Link[]): Point[] {
  const markers = labels.map(({ at, clear }): Box => ({ center: at, width: 2 * clear, height: 2 * clear }));
  const lines = links.flatMap((link) => {
    const [from, to] = link.map((zone) => labels[zone].at);
    return indices(LINK_SAMPLES).map((step): Box => {
      const share = (step + 0.5) / LINK_SAMPLES;
      return {
        center: [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share],
        width: 4,
        height: 4,
      };
    });
  });
  const choices = labels.map(({ at, clear, width, height }) => {
    const near = lines.filter(({ center }) => distance(center, at) < width + clear + height);
    return SIDES.map(([x, y], rank) => {
      const center: Point = [at[0] + x * (clear + 2 + width / 2), at[1] + y * (clear + 2 + height / 2)];
      const box = { center, width, height };
      return { box, cost: rank + total(box, near) + SOLID_COST * total(box, markers) };
    });
  });
  const placed: Box[] = [];
  for (const zone of [...indices(labels.length), ...indices(labels.length)]) {
    const others = placed.filter((_, other) => other !== zone);
    const choice = best(choices[zone], ({ box, cost }) => -cost - SOLID_COST * total(box, others));
    placed[zone] = (choice ?? choices[zone][0]).box;
  }
  return placed.map(({ center }) => center);
}
