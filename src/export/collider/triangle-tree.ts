/** A bounding volume hierarchy (BVH) over a mesh's triangles, which finds the one nearest to a point. */
import type { BareMesh } from '../gltf/meshes.ts';

export interface TriangleTree {
  readonly mesh: BareMesh;
  /** Triangles, in an order that gives each node a run of them: node n's halves are nodes 2n and 2n + 1. */
  readonly order: Uint32Array;
  /** The least and the greatest corner of each node's box. The root is node 1. */
  readonly boxes: Float32Array;
}

const LEAF_TRIANGLES = 4;

function squaredToSegment(x: number, y: number, z: number, dx: number, dy: number, dz: number): number {
  const along = x * dx + y * dy + z * dz;
  const share = along > 0 ? Math.min(1, along / (dx * dx + dy * dy + dz * dz)) : 0;
  const ex = x - share * dx;
  const ey = y - share * dy;
  const ez = z - share * dz;
  return ex * ex + ey * ey + ez * ez;
}

/** The squared distance from a point to a triangle, which may have no area. */
export function squaredToTriangle(mesh: BareMesh, triangle: number, x: number, y: number, z: number): number {
  const { positions, indices } = mesh;
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  // From the first corner: u and v are the edges, and p is the point.
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  const px = x - positions[a];
  const py = y - positions[a + 1];
  const pz = z - positions[a + 2];
  const nx = uy * vz - uz * vy;
  const ny = uz * vx - ux * vz;
  const nz = ux * vy - uy * vx;
  const whole = nx * nx + ny * ny + nz * nz;
  // The barycentric coordinates of the point's projection, times `whole`.
  const alongU = nx * (py * vz - pz * vy) + ny * (pz * vx - px * vz) + nz * (px * vy - py * vx);
  const alongV = nx * (uy * pz - uz * py) + ny * (uz * px - ux * pz) + nz * (ux * py - uy * px);
  if (alongU > 0 && alongV > 0 && alongU + alongV < whole) {
    const height = nx * px + ny * py + nz * pz;
    return (height * height) / whole;
  }
  return Math.min(
    alongV > 0 ? Infinity : squaredToSegment(px, py, pz, ux, uy, uz),
    alongU > 0 ? Infinity : squaredToSegment(px, py, pz, vx, vy, vz),
    alongU + alongV < whole ? Infinity : squaredToSegment(px - ux, py - uy, pz - uz, vx - ux, vy - uy, vz - uz),
  );
}

/** Hoare's quickselect: reorders a run of triangles so that those before its middle have the lesser centres. */
function partition(order: Uint32Array, centers: Float32Array, axis: number, start: number, end: number): void {
  const middle = (start + end) >>> 1;
  for (let low = start, high = end - 1; low < high;) {
    const pivot = centers[3 * order[middle] + axis];
    let [left, right] = [low, high];
    while (left <= right) {
      while (centers[3 * order[left] + axis] < pivot) left++;
      while (centers[3 * order[right] + axis] > pivot) right--;
      if (left > right) break;
      const held = order[left];
      order[left++] = order[right];
      order[right--] = held;
    }
    if (right < middle) low = left;
    if (middle < left) high = right;
  }
}

function longestAxis(order: Uint32Array, centers: Float32Array, start: number, end: number): number {
  // A sample of the run is enough to choose by.
  const stride = 1 + ((end - start) >>> 5);
  let [chosen, longest] = [0, 0];
  for (let axis = 0; axis < 3; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let at = start; at < end; at += stride) {
      low = Math.min(low, centers[3 * order[at] + axis]);
      high = Math.max(high, centers[3 * order[at] + axis]);
    }
    if (high - low > longest) [chosen, longest] = [axis, high - low];
  }
  return chosen;
}

export function triangleTree(mesh: BareMesh): TriangleTree {
  const { positions, indices } = mesh;
  const order = new Uint32Array(indices.length / 3).map((_, triangle) => triangle);
  const centers = new Float32Array(indices.length);
  for (let at = 0; at < indices.length; at++) {
    for (let axis = 0; axis < 3; axis++) centers[at - (at % 3) + axis] += positions[3 * indices[at] + axis];
  }
  let leaves = 1;
  while (leaves * LEAF_TRIANGLES < order.length) leaves *= 2;
  const boxes = new Float32Array(12 * leaves);

  function build(node: number, start: number, end: number): void {
    const isLeaf = end - start <= LEAF_TRIANGLES;
    if (!isLeaf) {
      partition(order, centers, longestAxis(order, centers, start, end), start, end);
      build(2 * node, start, (start + end) >>> 1);
      build(2 * node + 1, (start + end) >>> 1, end);
    }
    for (let axis = 0; axis < 3; axis++) {
      let low = isLeaf ? Infinity : Math.min(boxes[12 * node + axis], boxes[12 * node + 6 + axis]);
      let high = isLeaf ? -Infinity : Math.max(boxes[12 * node + 3 + axis], boxes[12 * node + 9 + axis]);
      for (let at = start; isLeaf && at < end; at++) {
        for (let corner = 0; corner < 3; corner++) {
          low = Math.min(low, positions[3 * indices[3 * order[at] + corner] + axis]);
          high = Math.max(high, positions[3 * indices[3 * order[at] + corner] + axis]);
        }
      }
      boxes[6 * node + axis] = low;
      boxes[6 * node + 3 + axis] = high;
    }
  }
  build(1, 0, order.length);
  return { mesh, order, boxes };
}

function squaredToBox(boxes: Float32Array, node: number, x: number, y: number, z: number): number {
  const dx = Math.max(boxes[6 * node] - x, x - boxes[6 * node + 3], 0);
  const dy = Math.max(boxes[6 * node + 1] - y, y - boxes[6 * node + 4], 0);
  const dz = Math.max(boxes[6 * node + 2] - z, z - boxes[6 * node + 5], 0);
  return dx * dx + dy * dy + dz * dz;
}

/** The triangle nearest to a point. A good `guess` shortens the search. */
export function nearestTriangle(
  { mesh, order, boxes }: TriangleTree,
  x: number,
  y: number,
  z: number,
  guess = 0,
): number {
  let nearest = guess;
  let least = squaredToTriangle(mesh, guess, x, y, z);
  function search(node: number, start: number, end: number): void {
    if (end - start <= LEAF_TRIANGLES) {
      for (let at = start; at < end; at++) {
        const squared = squaredToTriangle(mesh, order[at], x, y, z);
        if (squared >= least) continue;
        least = squared;
        nearest = order[at];
      }
      return;
    }
    const middle = (start + end) >>> 1;
    const toFirst = squaredToBox(boxes, 2 * node, x, y, z);
    const toSecond = squaredToBox(boxes, 2 * node + 1, x, y, z);
    if (toFirst <= toSecond && toFirst < least) search(2 * node, start, middle);
    if (toSecond < least) search(2 * node + 1, middle, end);
    if (toFirst > toSecond && toFirst < least) search(2 * node, start, middle);
  }
  search(1, 0, order.length);
  return nearest;
}
