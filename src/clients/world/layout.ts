/** Label placement, and picking rows on screen. */
import type { Mark } from './projection.ts';

export interface Label {
  readonly mark: Mark;
  readonly left: number;
  readonly top: number;
  readonly width: number;
}

/** In CSS pixels. */
const LABEL_HEIGHT = 14;
const GAP = 4;
const LEAST_TARGET = 12;
const MOST_LABELS = 120;

function overlap(a: Label, b: Label): boolean {
  return Math.abs(a.top - b.top) < LABEL_HEIGHT && a.left < b.left + b.width + GAP && b.left < a.left + a.width + GAP;
}

function isCovered({ mark, left, top, width }: Label): boolean {
  return [0, 0.5, 1].some((share) => mark.isCovered?.(left + share * width, top + LABEL_HEIGHT / 2));
}

/** In order of rank, each label goes under its row or else over it, and is left out if both are taken or hidden. */
export function placeLabels(marks: readonly Mark[], widthOf: (text: string) => number, selected?: number): Label[] {
  const rankOf = ({ row }: Mark): number => (row.id === selected ? Number.MAX_VALUE : (row.rank ?? 0));
  const wanted = marks.filter((mark) => mark.row.label && rankOf(mark) >= 0);
  const labels: Label[] = [];
  for (const mark of wanted.sort((a, b) => rankOf(b) - rankOf(a) || a.row.id - b.row.id)) {
    const width = widthOf(mark.row.label ?? '');
    const reach = Math.max(mark.pixels, mark.isMissing ? 8 : 0) + (mark.row.id === selected ? 2.5 : 1) * GAP;
    const candidates = [mark.y + reach, mark.y - reach - LABEL_HEIGHT];
    const free = candidates
      .map((top) => ({ mark, left: mark.x - width / 2, top, width }))
      .find((label) => !labels.some((other) => overlap(label, other)) && !isCovered(label));
    if (free && labels.push(free) === MOST_LABELS) break;
  }
  return labels;
}

const isSelectable = ({ row }: Mark): boolean => !!(row.selection ?? row.operations ?? (row.label && row.asset));

/**
 * Picks the smallest and nearest of the rows under a point, so that a large row never blocks a small one. A label
 * stands for its row, and gives way only to a small row that is right under the point.
 */
export function pick(marks: readonly Mark[], labels: readonly Label[], x: number, y: number): Mark | undefined {
  const isUnder = ({ left, top, width }: Label): boolean =>
    x >= left - GAP && x <= left + width + GAP && y >= top - GAP / 2 && y <= top + LABEL_HEIGHT + GAP / 2;
  let best = labels.find((label) => isUnder(label) && isSelectable(label.mark))?.mark;
  let least = best ? 1.5 * LEAST_TARGET : Infinity;
  for (const mark of marks.filter(isSelectable)) {
    const distance = Math.sqrt((mark.x - x) * (mark.x - x) + (mark.y - y) * (mark.y - y));
    const reach = Math.max(mark.pixels, LEAST_TARGET);
    if (distance <= reach && distance + reach < least) [best, least] = [mark, distance + reach];
  }
  return best;
}
