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

/**
 * Flips edges in `indices` around the points marked in `suspects`. Each flip removes a cutting edge, so it terminates.
 */
export function flipCuttingEdges(indices: Uint32Array, suspects: Uint8Array, snapping: Snapping): void {
  if (!suspects.includes(1)) return;
  const { positions, normals, ups, moves } = snapping;
  const faces = new Map<number, readonly Vector3[]>();
  const facesAt = (point: number): readonly Vector3[] => {
    if (!faces.has(point))
      faces.set(point, moves.hasMoved(point) ? moves.normalsAt(point) : [vectorAt(normals, point)]);
    return faces.get(point) as readonly Vector3[];
  };
  const shareFace = (a: number, b: number): boolean =>
    facesAt(a).some((one) => facesAt(b).some((other) => dot(one, other) >= SAME_FAMILY));

  const keyOf = (from: number, to: number): number => from * suspects.length + to;
  const cornerOfEdge = new Map<number, number>();
  const lay = (first: number, ...points: number[]): void => {
    indices.set(points, first);
    points.forEach((point, side) => cornerOfEdge.set(keyOf(point, points[(side + 1) % 3]), first + side));
  };
  // Every edge of these points is known, so a flip among them can tell whether its new edge exists already.
  const known = new Uint8Array(suspects.length);
  for (const at of trianglesAt(indices, suspects))
    known[indices[at]] = known[indices[at + 1]] = known[indices[at + 2]] = 1;
  const triangles = trianglesAt(indices, known);
  for (const first of triangles) lay(first, indices[first], indices[first + 1], indices[first + 2]);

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
