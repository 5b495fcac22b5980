/**
 * Divides each quad of a net into N×N cells. A point is stored once: for a base vertex, for an edge or
 * for a quad's interior. Neighbours read the same memory, so wherever the points go, no crack can open.
 */
import { findEdges } from './edges.ts';
import type { Net } from './surface-nets.ts';

export const PATCH_SIZES = [1, 2, 4, 8, 16];

export interface Patches {
  /** x, y, z for each point: the base vertices, then the points of each edge, then each interior. */
  readonly points: Float32Array;
  /** Three points for each triangle. */
  readonly indices: Uint32Array;
}

function squaredDistance(points: Float32Array, a: number, b: number): number {
  const [x, y, z] = [
    points[3 * a] - points[3 * b],
    points[3 * a + 1] - points[3 * b + 1],
    points[3 * a + 2] - points[3 * b + 2],
  ];
  return x * x + y * y + z * z;
}

export function expandPatches({ positions, quads }: Pick<Net, 'positions' | 'quads'>, size: number): Patches {
  const [vertexCount, quadCount, inner] = [positions.length / 3, quads.length / 4, size - 1];
  const edges = findEdges(quads, 4, vertexCount);
  const points = new Float32Array(3 * (vertexCount + edges.count * inner + quadCount * inner * inner));
  const indices = new Uint32Array(6 * quadCount * size * size);
  points.set(positions);
  let [pointCount, indexCount] = [vertexCount, 0];

  const addPoint = (a: number, b: number, c: number, d: number, u: number, v: number): number => {
    for (let axis = 0; axis < 3; axis++) {
      const near = positions[3 * a + axis] * (1 - u) + positions[3 * b + axis] * u;
      const far = positions[3 * d + axis] * (1 - u) + positions[3 * c + axis] * u;
      points[3 * pointCount + axis] = near * (1 - v) + far * v;
    }
    return pointCount++;
  };
  const addTriangle = (a: number, b: number, c: number): void => {
    indices[indexCount++] = a;
    indices[indexCount++] = b;
    indices[indexCount++] = c;
  };
  const addCell = (a: number, b: number, c: number, d: number): void => {
    const fromA = squaredDistance(points, a, c) <= squaredDistance(points, b, d);
    addTriangle(a, b, fromA ? c : d);
    addTriangle(fromA ? a : b, c, d);
  };

  for (let edge = 0; edge < edges.count; edge++) {
    const low = edges.ends[2 * edge];
    const high = edges.ends[2 * edge + 1];
    for (let step = 1; step < size; step++) addPoint(low, high, high, low, step / size, 0);
  }

  const row = size + 1;
  const lattice = new Uint32Array(row * row);
  const sideStarts = [0, size, row * row - 1, row * size];
  const sideStrides = [1, row, -1, -row];
  for (let quad = 0; quad < quadCount; quad++) {
    for (let side = 0; side < 4; side++) {
      const from = quads[4 * quad + side];
      const edge = edges.ofCorner[4 * quad + side];
      lattice[sideStarts[side]] = from;
      for (let step = 1; step < size; step++) {
        const fromLow = from === edges.ends[2 * edge] ? step : size - step;
        lattice[sideStarts[side] + step * sideStrides[side]] = vertexCount + edge * inner + fromLow - 1;
      }
    }
    const a = quads[4 * quad];
    const b = quads[4 * quad + 1];
    const c = quads[4 * quad + 2];
    const d = quads[4 * quad + 3];
    for (let v = 1; v < size; v++) {
      for (let u = 1; u < size; u++) lattice[v * row + u] = addPoint(a, b, c, d, u / size, v / size);
    }
    for (let v = 0; v < size; v++) {
      for (let at = v * row; at < v * row + size; at++)
        addCell(lattice[at], lattice[at + 1], lattice[at + row + 1], lattice[at + row]);
    }
  }
  return { points, indices };
}
