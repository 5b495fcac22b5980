/** Numbers the edges of a net. An edge is its pair of vertices, however many quads use it. */

export interface Edges {
  readonly count: number;
  /** For each edge, its lower vertex and then its higher one. */
  readonly ends: Uint32Array;
  /** For each corner of each quad, the edge that leads from it to the next corner. */
  readonly ofCorner: Uint32Array;
}

export function findEdges(quads: Uint32Array, vertexCount: number): Edges {
  const ends = new Uint32Array(2 * quads.length);
  const ofCorner = new Uint32Array(quads.length);
  // The edges of each lower vertex form a linked list.
  const latest = new Int32Array(vertexCount).fill(-1);
  const previous = new Int32Array(quads.length);
  let count = 0;
  for (let corner = 0; corner < quads.length; corner++) {
    const next = (corner & ~3) | ((corner + 1) & 3);
    const low = Math.min(quads[corner], quads[next]);
    const high = Math.max(quads[corner], quads[next]);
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
