/**
 * An edge still cuts through a crease where a move was undone, or near a corner, where two creases need the same point.
 * Flipping that edge, to join the other two points of its triangles, lays it along the crease.
 */
import { dot, vectorAt, type Vector3 } from '../../math/vector.ts';
import { SAME_FAMILY } from './crossings.ts';
import { facing, LEAST_AREA, type Snapping } from './unfold.ts';

const following = (corner: number): number => (corner % 3 === 2 ? corner - 2 : corner + 1);

/** The first corner of each triangle that has a marked point. */
function trianglesAt(indices: Uint32Array, marks: Uint8Array): number[] {
  const triangles: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    if (marks[indices[at]] | marks[indices[at + 1]] | marks[indices[at + 2]]) triangles.push(at);
  }
  return triangles;
}

/** Marks the points of some triangles. */
function pointsOf(indices: Uint32Array, triangles: readonly number[], pointCount: number): Uint8Array {
  const marks = new Uint8Array(pointCount);
  for (const at of triangles) marks[indices[at]] = marks[indices[at + 1]] = marks[indices[at + 2]] = 1;
  return marks;
}

/**
 * Flips edges in `indices` around the points marked in `suspects`. Each flip removes a cutting edge, so it terminates.
 */
export function flipCuttingEdges(indices: Uint32Array, suspects: Uint8Array, snapping: Snapping): void {
  if (!suspects.includes(1)) return;
  const { positions, normals, ups, moves } = snapping;
  const faces = new Array<readonly Vector3[] | undefined>(suspects.length);
  const facesAt = (point: number): readonly Vector3[] =>
    (faces[point] ??= moves.hasMoved(point) ? moves.normalsAt(point) : [vectorAt(normals, point)]);
  const shareFace = (a: number, b: number): boolean => {
    for (const one of facesAt(a)) for (const other of facesAt(b)) if (dot(one, other) >= SAME_FAMILY) return true;
    return false;
  };
  const isCutting = (corner: number): boolean => !shareFace(indices[corner], indices[following(corner)]);

  // Every edge of these points is known, so a flip among them can tell whether its new edge exists already.
  const known = pointsOf(indices, trianglesAt(indices, suspects), suspects.length);
  const nearby = trianglesAt(indices, known);
  // No flip makes a cutting edge, so only these triangles can change, and only edges among their points are looked up.
  const triangles = nearby.filter((first) => isCutting(first) || isCutting(first + 1) || isCutting(first + 2));
  const involved = pointsOf(indices, triangles, suspects.length);

  const keyOf = (from: number, to: number): number => from * suspects.length + to;
  const cornerOfEdge = new Map<number, number>();
  const noteEdges = (first: number): void => {
    for (let corner = first; corner < first + 3; corner++) {
      const [from, to] = [indices[corner], indices[following(corner)]];
      if (involved[from] && involved[to]) cornerOfEdge.set(keyOf(from, to), corner);
    }
  };
  const lay = (first: number, ...points: number[]): void => {
    indices.set(points, first);
    noteEdges(first);
  };
  nearby.forEach(noteEdges);

  const flip = (corner: number): boolean => {
    const [a, b] = [indices[corner], indices[following(corner)]];
    if (!known[a] || shareFace(a, b)) return false;
    const twin = cornerOfEdge.get(keyOf(b, a)) as number;
    const [c, d] = [corner, twin].map((start) => indices[following(following(start))]);
    if (!(known[c] | known[d]) || cornerOfEdge.has(keyOf(c, d)) || !shareFace(c, d)) return false;
    const least = LEAST_AREA * Math.abs(facing(positions, ups, a, b, c) + facing(positions, ups, b, a, d));
    if (!(facing(positions, ups, a, d, c) > least && facing(positions, ups, b, c, d) > least)) return false;
    cornerOfEdge.delete(keyOf(a, b));
    cornerOfEdge.delete(keyOf(b, a));
    lay(corner - (corner % 3), a, d, c);
    lay(twin - (twin % 3), b, c, d);
    return true;
  };
  for (let again = true; again;) {
    again = false;
    for (const first of triangles) if (flip(first) || flip(first + 1) || flip(first + 2)) again = true;
  }
}
