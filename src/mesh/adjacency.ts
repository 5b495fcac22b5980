/** Steps between a mesh's triangles and its points. A set of points is a byte for each, which is 1 if it is in the set. */

/** A corner is a place in the indices. It also names the half-edge that leads to the next corner of its triangle. */
export const nextCorner = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

export function pointsOf(indices: Uint32Array, triangles: readonly number[], pointCount: number): Uint8Array {
  const marks = new Uint8Array(pointCount);
  for (const triangle of triangles)
    marks[indices[3 * triangle]] = marks[indices[3 * triangle + 1]] = marks[indices[3 * triangle + 2]] = 1;
  return marks;
}

/** The triangles that have a marked point, in order. */
export function trianglesAt(indices: Uint32Array, marks: Uint8Array): number[] {
  const triangles: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    if (marks[indices[at]] | marks[indices[at + 1]] | marks[indices[at + 2]]) triangles.push(at / 3);
  }
  return triangles;
}

/** For each point, a linked list of its corners, from the last to the first. It ends with -1. */
export interface CornerLists {
  readonly latest: Int32Array;
  readonly earlier: Int32Array;
}

export function cornerLists(indices: Uint32Array, pointCount: number): CornerLists {
  const [latest, earlier] = [new Int32Array(pointCount).fill(-1), new Int32Array(indices.length)];
  for (let corner = 0; corner < indices.length; corner++) {
    earlier[corner] = latest[indices[corner]];
    latest[indices[corner]] = corner;
  }
  return { latest, earlier };
}

/** Renumbers the points in place, in the order of their first use, and gives the old number of each. */
export function renumber(indices: Uint32Array, pointCount: number): Uint32Array {
  const [numbers, kept] = [new Int32Array(pointCount).fill(-1), new Uint32Array(pointCount)];
  let count = 0;
  for (let at = 0; at < indices.length; at++) {
    const point = indices[at];
    if (numbers[point] < 0) kept[(numbers[point] = count++)] = point;
    indices[at] = numbers[point];
  }
  return kept.subarray(0, count);
}

/** The triangles around each point, in order. A fan is listed when first asked for, and may then be replaced. */
export class Fans {
  private readonly lists: CornerLists;
  private readonly listed = new Map<number, readonly number[]>();

  constructor(indices: Uint32Array, pointCount: number) {
    this.lists = cornerLists(indices, pointCount);
  }

  get(point: number): readonly number[] {
    const known = this.listed.get(point);
    if (known) return known;
    const [{ latest, earlier }, fan] = [this.lists, [] as number[]];
    for (let corner = latest[point]; corner >= 0; corner = earlier[corner]) fan.unshift(Math.floor(corner / 3));
    this.set(point, fan);
    return fan;
  }

  set(point: number, fan: readonly number[]): void {
    this.listed.set(point, fan);
  }
}
