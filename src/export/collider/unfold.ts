/** Mends the few triangles that edge collapses leave folded over, most of them slivers along creases, by flipping edges. */
import { dot, length, normalized, vectorAt, type Vector3 } from '../../math/vector.ts';
import { nextCorner } from '../../mesh/adjacency.ts';
import type { BareMesh } from '../gltf/meshes.ts';
import { cornersOf, faceNormal, minus } from './hausdorff.ts';

/** Which way is out at a vertex. */
type Outward = (vertex: number) => Vector3;

export interface Guide {
  readonly outward: Outward;
  /** Whether that is in doubt at a vertex, so that its triangles must be left as they are. */
  readonly isUnsure: (vertex: number) => boolean;
}

/** A triangle whose cosine with the way out is below this stands on edge, or faces inward. */
const LEAST_FACING = 0.01;
/** One flip can make room for another. */
const PASSES = 6;

/** The cosine between a triangle's normal and the way out, or -1 if it has no area. */
function facing(positions: Float32Array, outward: Outward, a: number, b: number, c: number): number {
  const normal = faceNormal([vectorAt(positions, a), vectorAt(positions, b), vectorAt(positions, c)]);
  const [u, v, w] = [outward(a), outward(b), outward(c)];
  const out: Vector3 = [u[0] + v[0] + w[0], u[1] + v[1] + w[1], u[2] + v[2] + w[2]];
  const scale = length(normal) * length(out);
  return scale > 0 ? dot(normal, out) / scale : -1;
}

/** The first corner of each folded triangle. */
function foldedIn({ positions, indices }: BareMesh, outward: Outward): number[] {
  const folded: number[] = [];
  for (let first = 0; first < indices.length; first += 3) {
    const cosine = facing(positions, outward, indices[first], indices[first + 1], indices[first + 2]);
    if (cosine < LEAST_FACING) folded.push(first);
  }
  return folded;
}

export function radialGuide(positions: Float32Array, center: Vector3): Guide {
  return { outward: (vertex) => minus(vectorAt(positions, vertex), center), isUnsure: () => false };
}

/** Goes by the original's vertex normals, except where it is crumpled itself, or `locks` shows that they misled. */
export function meshGuide(original: BareMesh, locks: Uint8Array): Guide {
  const { positions, indices } = original;
  const sums = new Float64Array(positions.length);
  for (let first = 0; first < indices.length; first += 3) {
    const normal = faceNormal(cornersOf(original, first / 3));
    for (let corner = first; corner < first + 3; corner++) {
      for (let axis = 0; axis < 3; axis++) sums[3 * indices[corner] + axis] += normal[axis];
    }
  }
  const outward: Outward = (vertex) => normalized(vectorAt(sums, vertex));
  const crumpled = new Set(foldedIn(original, outward).flatMap((first) => [...indices.subarray(first, first + 3)]));
  return { outward, isUnsure: (vertex) => locks[vertex] === 1 || crumpled.has(vertex) };
}

/** Drops each fin: two triangles back to back, which enclose nothing. */
function withoutFins(indices: Uint32Array, vertexCount: number): Uint32Array {
  // A fin's tip is a vertex that only those two triangles share.
  const valences = new Uint32Array(vertexCount);
  for (const vertex of indices) valences[vertex]++;
  const isFin = (first: number): boolean =>
    valences[indices[first]] === 2 || valences[indices[first + 1]] === 2 || valences[indices[first + 2]] === 2;
  const kept = indices.filter((_, corner) => !isFin(corner - (corner % 3)));
  return kept.length === indices.length ? kept : withoutFins(kept, vertexCount);
}

/** Gives each folded triangle the flip that most improves it and its neighbour, in place. False if none does. */
function flipOnce({ positions, indices }: BareMesh, { outward, isUnsure }: Guide): boolean {
  const folded = foldedIn({ positions, indices }, outward);
  const score = (a: number, b: number, c: number): number => facing(positions, outward, a, b, c);
  const keyOf = (from: number, to: number): number => from * positions.length + to;
  const ends = new Set(folded.flatMap((first) => [...indices.subarray(first, first + 3)]));
  const cornerOfEdge = new Map<number, number>();
  indices.forEach((from, corner) => {
    const to = indices[nextCorner(corner)];
    if (ends.has(from) || ends.has(to)) cornerOfEdge.set(keyOf(from, to), corner);
  });

  const changed = new Set<number>();
  for (const first of folded) {
    let [best, gain]: [number[] | undefined, number] = [undefined, 0];
    for (let corner = first; corner < first + 3; corner++) {
      const [a, b, c] = [indices[corner], indices[nextCorner(corner)], indices[nextCorner(nextCorner(corner))]];
      const twin = cornerOfEdge.get(keyOf(b, a));
      if (twin === undefined) continue;
      const d = indices[nextCorner(nextCorner(twin))];
      if (c === d || cornerOfEdge.has(keyOf(c, d))) continue;
      if ([a, b, c, d].some((vertex) => changed.has(vertex) || isUnsure(vertex))) continue;
      const change = Math.min(score(a, d, c), score(b, c, d)) - Math.min(score(a, b, c), score(b, a, d));
      if (change > gain) [best, gain] = [[twin - (twin % 3), a, b, c, d], change];
    }
    if (!best) continue;
    const [other, a, b, c, d] = best;
    indices.set([a, d, c], first);
    indices.set([b, c, d], other);
    for (const vertex of [a, b, c, d]) changed.add(vertex);
  }
  return changed.size > 0;
}

/** The mended triangles. Some folds may remain, and the surface may have moved. */
export function unfolded({ positions, indices: given }: BareMesh, guide: Guide): Uint32Array {
  const indices = withoutFins(given, positions.length / 3);
  for (let pass = 0; pass < PASSES; pass++) if (!flipOnce({ positions, indices }, guide)) break;
  return indices;
}
