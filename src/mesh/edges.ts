/** Numbers the edges of a polygon mesh. An edge is its pair of vertices, however many faces use it. */

export interface Edges {
  readonly count: number;
  /** For each edge, its lower vertex and then its higher one. */
  readonly ends: Uint32Array;
  /** For each corner of each face, the edge that leads from it to the next corner. */
  readonly ofCorner: Uint32Array;
}

export function findEdges(faces: Uint32Array, sides: number, vertexCount: number): Edges {
  const ends = new Uint32Array(2 * faces.length);
  const ofCorner = new Uint32Array(faces.length);
  // The edges of each lower vertex form a linked list.
  const latest = new Int32Array(vertexCount).fill(-1);
  const previous = new Int32Array(faces.length);
  let count = 0;
  for (let corner = 0; corner < faces.length; corner++) {
    const next = (corner + 1) % sides === 0 ? corner + 1 - sides : corner + 1;
    const low = Math.min(faces[corner], faces[next]);
    const high = Math.max(faces[corner], faces[next]);
    let edge = latest[low];
    while (edge >= 0 && ends[2 * edge + 1] !== high) edge = previous[edge];
    if (edge < 0) {
      edge = count++;
      ends[2 * edge] = low;
      ends[2 * edge + 1] = high;
      previous[edge] = latest[low];
      latest[low] = edge;
    }
    ofCorner[corner] = edge;
  }
  return { count, ends: ends.subarray(0, 2 * count), ofCorner };
}
