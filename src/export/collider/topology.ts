/** Finds what edge collapses can do to a closed mesh without moving it far: pinch it, or flatten a small part. */
import { dot, vectorAt } from '../../math/vector.ts';
import { cornerLists, nextCorner } from '../../mesh/adjacency.ts';
import type { BareMesh } from '../gltf/meshes.ts';
import { cornersOf, faceNormal, minus } from './hausdorff.ts';

/** The vertices whose triangles are not one closed fan of at least three. A closed manifold has none. */
export function nonManifoldVertices({ positions, indices }: BareMesh): number[] {
  const { latest, earlier } = cornerLists(indices, positions.length / 3);
  const found: number[] = [];
  const following = new Int32Array(latest.length).fill(-1);
  latest.forEach((head, vertex) => {
    if (head < 0) return;
    let count = 0;
    for (let corner = head; corner >= 0; corner = earlier[corner], count++) {
      following[indices[nextCorner(corner)]] = indices[nextCorner(nextCorner(corner))];
    }
    const start = indices[nextCorner(head)];
    let [neighbor, steps] = [following[start], 1];
    for (; neighbor !== start && neighbor >= 0 && steps < count; steps++) neighbor = following[neighbor];
    if (neighbor !== start || steps !== count || count < 3) found.push(vertex);
    for (let corner = head; corner >= 0; corner = earlier[corner]) following[indices[nextCorner(corner)]] = -1;
  });
  return found;
}

/** For each vertex, the first vertex of its connected component. */
export function componentsOf({ positions, indices }: BareMesh): Uint32Array {
  const parents = new Uint32Array(positions.length / 3).map((_, vertex) => vertex);
  const rootOf = (start: number): number => {
    let vertex = start;
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  indices.forEach((vertex, corner) => {
    const own = rootOf(vertex);
    const other = rootOf(indices[nextCorner(corner)]);
    parents[Math.max(own, other)] = Math.min(own, other);
  });
  return parents.map((_, vertex) => rootOf(vertex));
}

/** The signed volume of each component, by its first vertex. */
export function componentVolumes(mesh: BareMesh, components: Uint32Array): Map<number, number> {
  const volumes = new Map<number, number>();
  for (let triangle = 0; triangle < mesh.indices.length / 3; triangle++) {
    const first = components[mesh.indices[3 * triangle]];
    const corners = cornersOf(mesh, triangle);
    const volume = dot(faceNormal(corners), minus(corners[0], vectorAt(mesh.positions, first))) / 6;
    volumes.set(first, (volumes.get(first) ?? 0) + volume);
  }
  return volumes;
}
