/**
 * An edge still cuts through a crease where a move was undone, or near a corner, where two creases need the same point.
 * Flipping that edge, to join the other two points of its triangles, lays it along the crease.
 */
import { dot, vectorAt, type Vector3 } from '../../math/vector.ts';
import { nextCorner, pointsOf, trianglesAt } from '../adjacency.ts';
import { SAME_FAMILY } from './crossings.ts';
import { facing, LEAST_AREA, type Snapping } from './unfold.ts';

const someCorner = (triangle: number, test: (corner: number) => boolean): boolean =>
  test(3 * triangle) || test(3 * triangle + 1) || test(3 * triangle + 2);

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
  const isCutting = (corner: number): boolean => !shareFace(indices[corner], indices[nextCorner(corner)]);

  // Every edge of these points is known, so a flip among them can tell whether its new edge exists already.
  const known = pointsOf(indices, trianglesAt(indices, suspects), suspects.length);
  const nearby = trianglesAt(indices, known);
  // No flip makes a cutting edge, so only these triangles can change, and only edges among their points are looked up.
  const triangles = nearby.filter((triangle) => someCorner(triangle, isCutting));
  const involved = pointsOf(indices, triangles, suspects.length);

  const keyOf = (from: number, to: number): number => from * suspects.length + to;
  const cornerOfEdge = new Map<number, number>();
  const noteEdges = (triangle: number): void => {
    for (let corner = 3 * triangle; corner < 3 * triangle + 3; corner++) {
      const [from, to] = [indices[corner], indices[nextCorner(corner)]];
      if (involved[from] && involved[to]) cornerOfEdge.set(keyOf(from, to), corner);
    }
  };
  const lay = (triangle: number, ...points: number[]): void => {
    indices.set(points, 3 * triangle);
    noteEdges(triangle);
  };
  nearby.forEach(noteEdges);

  // A triangle that would not flip is tried again only after a flip at one of its points.
  const changedIn = new Uint32Array(suspects.length);
  let pass = 0;
  const isFresh = (corner: number): boolean => changedIn[indices[corner]] >= pass - 1;

  const flip = (corner: number): boolean => {
    const [a, b] = [indices[corner], indices[nextCorner(corner)]];
    if (!known[a] || !isCutting(corner)) return false;
    const twin = cornerOfEdge.get(keyOf(b, a)) as number;
    const [c, d] = [corner, twin].map((start) => indices[nextCorner(nextCorner(start))]);
    if (!(known[c] | known[d]) || cornerOfEdge.has(keyOf(c, d)) || !shareFace(c, d)) return false;
    const least = LEAST_AREA * Math.abs(facing(positions, ups, a, b, c) + facing(positions, ups, b, a, d));
    if (!(facing(positions, ups, a, d, c) > least && facing(positions, ups, b, c, d) > least)) return false;
    cornerOfEdge.delete(keyOf(a, b));
    cornerOfEdge.delete(keyOf(b, a));
    lay(Math.floor(corner / 3), a, d, c);
    lay(Math.floor(twin / 3), b, c, d);
    changedIn[a] = changedIn[b] = changedIn[c] = changedIn[d] = pass;
    return true;
  };
  for (let again = true; again;) {
    again = false;
    pass++;
    for (const triangle of triangles) if (someCorner(triangle, isFresh) && someCorner(triangle, flip)) again = true;
  }
}
