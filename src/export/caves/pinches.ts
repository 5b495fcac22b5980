/**
 * Makes a closed mesh a manifold. Surface nets give two sheets that cross one cell a single vertex, so they are pinched
 * together at it, or along an edge. Each sheet gets vertices of its own, drawn a little apart so that welding by
 * position does not join them again.
 */
import { addScaled, cross, dot, length, scaled, vectorAt, type Vector3 } from '../../math/vector.ts';
import { cornerLists, nextCorner } from '../../mesh/adjacency.ts';
import { gather } from '../../mesh/triples.ts';
import type { ColoredMesh } from '../gltf/meshes.ts';
import { firstAlike } from '../gltf/weld.ts';

const previous = (corner: number): number => nextCorner(nextCorner(corner));

/** Far from the origin, float32 can weld the two ends of a very short edge. */
function withoutCollapsed(indices: Uint32Array): Uint32Array {
  const kept = new Uint32Array(indices.length);
  let end = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (indices[at] === indices[at + 1] || indices[at + 1] === indices[at + 2] || indices[at + 2] === indices[at])
      continue;
    for (let corner = 0; corner < 3; corner++) kept[end++] = indices[at + corner];
  }
  return kept.subarray(0, end);
}

/** Grows with the angle through the solid from a half-edge's triangle to that of one that runs the other way. */
function turnBetween(positions: Float32Array, indices: Uint32Array, corner: number, other: number): number {
  const offset = (to: number): Vector3 =>
    addScaled(vectorAt(positions, indices[to]), vectorAt(positions, indices[corner]), -1);
  const [edge, wing] = [offset(nextCorner(corner)), offset(previous(other))];
  const inward = cross(offset(previous(corner)), edge);
  const [x, y] = [dot(wing, cross(edge, inward)), dot(wing, inward) * length(edge)];
  const share = x / (Math.abs(x) + Math.abs(y)) || 0;
  return y >= 0 ? 1 - share : 3 + share;
}

/** For each half-edge, the one across it, or -1. `crowded` lists one of each pair whose edge has other pairs too. */
function pairEdges(positions: Float32Array, indices: Uint32Array): { twins: Int32Array; crowded: number[] } {
  const { latest, earlier } = cornerLists(indices, positions.length / 3);
  const [twins, crowded] = [new Int32Array(indices.length).fill(-1), [] as number[]];
  for (let corner = 0; corner < indices.length; corner++) {
    if (twins[corner] >= 0) continue;
    let [twin, count] = [-1, 0];
    for (let other = latest[indices[nextCorner(corner)]]; other >= 0; other = earlier[other]) {
      if (indices[nextCorner(other)] !== indices[corner]) continue;
      count++;
      if (twins[other] >= 0) continue;
      if (twin < 0 || turnBetween(positions, indices, corner, other) < turnBetween(positions, indices, corner, twin))
        twin = other;
    }
    if (twin < 0) continue;
    twins[corner] = twin;
    twins[twin] = corner;
    if (count > 1) crowded.push(corner);
  }
  return { twins, crowded };
}

/** Renumbers `indices` so that each fan of triangles has its own vertex. Gives the vertex that each one copies. */
function splitFans(indices: Uint32Array, twins: Int32Array, vertexCount: number): number[] {
  const sources = Array.from({ length: vertexCount }, (_, vertex) => vertex);
  const [isTaken, isSeen] = [new Uint8Array(vertexCount), new Uint8Array(indices.length)];
  for (let first = 0; first < indices.length; first++) {
    if (isSeen[first]) continue;
    const shared = indices[first];
    const own = isTaken[shared] ? sources.push(shared) - 1 : shared;
    isTaken[shared] = 1;
    for (let corner = first; corner >= 0 && !isSeen[corner]; corner = twins[previous(corner)]) {
      isSeen[corner] = 1;
      indices[corner] = own;
    }
  }
  return sources;
}

/** The half-edges that still have the same two ends as another pair, as at the neck of a narrow hole. */
function doubledEdges(indices: Uint32Array, crowded: readonly number[]): number[] {
  const keyOf = (corner: number): string => [indices[corner], indices[nextCorner(corner)]].sort((a, b) => a - b).join();
  const counts = new Map<string, number>();
  for (const key of crowded.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return crowded.filter((corner) => counts.get(keyOf(corner)) !== 1);
}

/** Cuts a triangle at the vertices that lie in the middles of some of its edges. */
function cutTriangle(corners: readonly number[], middles: readonly (number | undefined)[]): number[] {
  for (const [at, middle] of middles.entries()) {
    if (middle === undefined) continue;
    const [a, b, c] = [0, 1, 2].map((step) => corners[(at + step) % 3]);
    return [
      ...cutTriangle([a, middle, c], [undefined, undefined, middles[(at + 2) % 3]]),
      ...cutTriangle([middle, b, c], [undefined, middles[(at + 1) % 3], undefined]),
    ];
  }
  return [...corners];
}

/** `middles` maps half-edges to the vertices that cut them. */
function cutEdges(indices: Uint32Array, middles: ReadonlyMap<number, number>): Uint32Array {
  const cut = new Uint32Array(indices.length + 3 * middles.size);
  cut.set(indices);
  let end = indices.length;
  for (const first of new Set([...middles.keys()].map((corner) => corner - (corner % 3)))) {
    const cuts = [0, 1, 2].map((step) => middles.get(first + step));
    const pieces = cutTriangle([...indices.subarray(first, first + 3)], cuts);
    cut.set(pieces.slice(0, 3), first);
    cut.set(pieces.slice(3), end);
    end += pieces.length - 3;
  }
  return cut;
}

/** The share of the way to the mean of its neighbours that a vertex is drawn. */
const PULL = 1 / 16;

/** Moves each vertex that shares its position into its own sheet. */
function drawApart(positions: Float32Array, indices: Uint32Array): void {
  const neighbours = new Map<number, Vector3[]>();
  firstAlike(positions).forEach((first, vertex) => {
    if (first !== vertex) neighbours.set(first, []).set(vertex, []);
  });
  indices.forEach((vertex, corner) => neighbours.get(vertex)?.push(vectorAt(positions, indices[nextCorner(corner)])));
  for (const [vertex, around] of neighbours) {
    const drawn = around.reduce(
      (sum, point) => addScaled(sum, point, PULL / around.length),
      scaled(vectorAt(positions, vertex), 1 - PULL),
    );
    if (around.length > 0) positions.set(drawn, 3 * vertex);
  }
  // Any that float32 still cannot tell apart take its next value along an axis.
  const words = new Int32Array(positions.buffer, positions.byteOffset, positions.length);
  for (let axis = 0, isShared = neighbours.size > 0; isShared; axis = (axis + 1) % 3) {
    isShared = false;
    for (const [vertex, first] of firstAlike(positions).entries()) {
      if (first === vertex) continue;
      words[3 * vertex + axis]++;
      isShared = true;
    }
  }
}

/** The mesh must be closed, with one vertex for each position. Vertices away from a pinch stay where they are. */
export function separatePinches(mesh: ColoredMesh): ColoredMesh {
  const fanned = withoutCollapsed(mesh.indices);
  const { twins, crowded } = pairEdges(mesh.positions, fanned);
  const sources = splitFans(fanned, twins, mesh.positions.length / 3);
  const doubled = doubledEdges(fanned, crowded);
  const middles = new Map<number, number>();
  for (const corner of doubled) {
    const middle = sources.push(sources[fanned[corner]]) - 1;
    middles.set(corner, middle).set(twins[corner], middle);
  }
  const positions = gather(mesh.positions, sources);
  for (const [corner, middle] of middles) {
    const [from, to] = [corner, nextCorner(corner)].map((end) => vectorAt(positions, fanned[end]));
    positions.set(scaled(addScaled(from, to, 1), 0.5), 3 * middle);
  }
  const indices = cutEdges(fanned, middles);
  drawApart(positions, indices);
  return { positions, normals: gather(mesh.normals, sources), colors: gather(mesh.colors, sources), indices };
}
