/** Steps between a mesh's triangles and its points. A set of points is a byte for each, which is 1 if it is in the set. */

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

/** The triangles around each point, in order. A fan is listed when first asked for, and may then be replaced. */
export class Fans {
  /** For each point and then for each corner, one more than the next corner that has the point, or 0 at the end. */
  private readonly first: Uint32Array;
  private readonly next: Uint32Array;
  private readonly listed = new Map<number, readonly number[]>();

  constructor(indices: Uint32Array, pointCount: number) {
    const [first, next] = [new Uint32Array(pointCount), new Uint32Array(indices.length)];
    for (let corner = indices.length - 1; corner >= 0; corner--) {
      next[corner] = first[indices[corner]];
      first[indices[corner]] = corner + 1;
    }
    this.first = first;
    this.next = next;
  }

  get(point: number): readonly number[] {
    const known = this.listed.get(point);
    if (known) return known;
    const fan: number[] = [];
    for (let link = this.first[point]; link > 0; link = this.next[link - 1]) fan.push(Math.floor((link - 1) / 3));
    this.set(point, fan);
    return fan;
  }

  set(point: number, fan: readonly number[]): void {
    this.listed.set(point, fan);
  }
}
