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
