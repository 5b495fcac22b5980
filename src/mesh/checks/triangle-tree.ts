/** Finds the triangles that pass through a triangle, with a bounding volume hierarchy (BVH) in Morton order. */
import { countingSort } from '../../math/counting-sort.ts';
import { areaVector } from '../body/cells.ts';
import { boxOfPoints, copyAt, dotWith } from '../triples.ts';

const LEAF = 4;
/** A Morton code has this many bits for each axis, and is sorted as two digits. */
const CODE_BITS = 9;
const DIGIT_BITS = 14;

const normal = new Float64Array(3);
const hit = new Float64Array(3);
const box = new Float32Array(6);
const stack = new Int32Array(64);

const isOneOf = (point: number, a: number, b: number, c: number): boolean => point === a || point === b || point === c;

/** Whether `hit` lies to the left of an edge, seen against `normal`. */
function isLeftOf(points: Float32Array, from: number, to: number): boolean {
  let sum = 0;
  for (let x = 0, y = 1, z = 2; x < 3; x++, y = z, z = (z + 1) % 3) {
    const alongY = points[3 * to + y] - points[3 * from + y];
    const alongZ = points[3 * to + z] - points[3 * from + z];
    sum += normal[x] * (alongY * (hit[z] - points[3 * from + z]) - alongZ * (hit[y] - points[3 * from + y]));
  }
  return sum >= 0;
}

/** Whether an edge of the triangle p, q, r passes through a, b, c. Edges that end on a shared point do not count. */
function pierces(points: Float32Array, p: number, q: number, r: number, a: number, b: number, c: number): boolean {
  areaVector(points, a, b, c, normal);
  const level = dotWith(normal, points, a);
  for (let side = 0, from = r, to = p; side < 3; side++, from = to, to = side === 1 ? q : r) {
    if (isOneOf(from, a, b, c) || isOneOf(to, a, b, c)) continue;
    const start = dotWith(normal, points, from) - level;
    const end = dotWith(normal, points, to) - level;
    if (start * end >= 0) continue;
    for (let axis = 0; axis < 3; axis++)
      hit[axis] = (points[3 * to + axis] * start - points[3 * from + axis] * end) / (start - end);
    if (isLeftOf(points, a, b) && isLeftOf(points, b, c) && isLeftOf(points, c, a)) return true;
  }
  return false;
}

function setBox(points: Float32Array, a: number, b: number, c: number): void {
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = Math.min(points[3 * a + axis], points[3 * b + axis], points[3 * c + axis]);
    box[3 + axis] = Math.max(points[3 * a + axis], points[3 * b + axis], points[3 * c + axis]);
  }
}

function missesBox(points: Float32Array, a: number, b: number, c: number): boolean {
  for (let axis = 0; axis < 3; axis++) {
    const p = points[3 * a + axis];
    const q = points[3 * b + axis];
    const r = points[3 * c + axis];
    if (p < box[axis] && q < box[axis] && r < box[axis]) return true;
    if (p > box[3 + axis] && q > box[3 + axis] && r > box[3 + axis]) return true;
  }
  return false;
}

/** For each triangle, the Morton code of its first point. */
function mortonCodes(points: Float32Array, corners: Uint32Array, triangles: Uint32Array): Int32Array {
  const spread = new Int32Array(1 << CODE_BITS);
  for (let step = 1; step < spread.length; step++) spread[step] = (spread[step >> 1] << 3) | (step & 1);
  const firsts = new Float32Array(3 * triangles.length);
  for (let place = 0; place < triangles.length; place++) copyAt(points, corners[3 * triangles[place]], firsts, place);
  const [{ min, max }, codes] = [boxOfPoints(firsts), new Int32Array(corners.length / 3)];
  for (let axis = 0; axis < 3; axis++) {
    const [low, width] = [min[axis], max[axis] - min[axis]];
    for (let place = 0; place < triangles.length; place++) {
      const share = (firsts[3 * place + axis] - low) / width;
      codes[triangles[place]] |= spread[(share * (spread.length - 1)) | 0] << axis;
    }
  }
  return codes;
}

function mortonOrder(points: Float32Array, corners: Uint32Array, triangles: Uint32Array): Uint32Array {
  const [codes, digits] = [mortonCodes(points, corners, triangles), new Uint16Array(triangles.length)];
  let order = triangles;
  for (const shift of [0, DIGIT_BITS]) {
    for (let place = 0; place < order.length; place++)
      digits[place] = (codes[order[place]] >> shift) & ((1 << DIGIT_BITS) - 1);
    order = countingSort(order, digits, new Uint32Array(1 << DIGIT_BITS));
  }
  return order;
}

/** Makes a node's box hold the triangle that `box` is set to. Says whether it grew. */
function grow(boxes: Float32Array, node: number): boolean {
  let grew = false;
  for (let axis = 0, at = 6 * node; axis < 3; axis++, at++) {
    grew ||= box[axis] < boxes[at] || box[3 + axis] > boxes[at + 3];
    boxes[at] = Math.min(boxes[at], box[axis]);
    boxes[at + 3] = Math.max(boxes[at + 3], box[3 + axis]);
  }
  return grew;
}

/** It holds some triangles, and reads `corners` as they change. A triangle with a repeated point crosses nothing. */
export class TriangleTree {
  private readonly points: Float32Array;
  private readonly corners: Uint32Array;
  private readonly order: Uint32Array;
  private readonly leafOf: Uint32Array;
  /** Nodes are numbered from 1, and the children of node n are 2n and 2n + 1. */
  private readonly firstLeaf: number;
  private readonly boxes: Float32Array;

  constructor(points: Float32Array, corners: Uint32Array, triangles: Uint32Array) {
    this.points = points;
    this.corners = corners;
    this.order = mortonOrder(points, corners, triangles);
    this.leafOf = new Uint32Array(corners.length / 3);
    this.firstLeaf = 1 << (32 - Math.clz32(Math.ceil(this.order.length / LEAF)));
    this.boxes = new Float32Array(12 * this.firstLeaf).fill(Infinity);
    for (let at = 3; at < this.boxes.length; at += 6)
      this.boxes[at] = this.boxes[at + 1] = this.boxes[at + 2] = -Infinity;
    const { boxes, order } = this;
    for (let place = 0; place < order.length; place++) {
      const [triangle, leaf] = [order[place], this.firstLeaf + Math.floor(place / LEAF)];
      this.leafOf[triangle] = leaf;
      setBox(points, corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]);
      grow(boxes, leaf);
    }
    for (let node = this.firstLeaf - 1; node > 0; node--) {
      for (let at = 6 * node, child = 12 * node; at < 6 * node + 3; at++, child++) {
        boxes[at] = Math.min(boxes[child], boxes[child + 6]);
        boxes[at + 3] = Math.max(boxes[child + 3], boxes[child + 9]);
      }
    }
  }

  /** Grows the boxes around a triangle that has changed. */
  refit(triangle: number): void {
    const { boxes, corners } = this;
    setBox(this.points, corners[3 * triangle], corners[3 * triangle + 1], corners[3 * triangle + 2]);
    for (let node = this.leafOf[triangle]; node > 0 && grow(boxes, node);) node >>= 1;
  }

  /** How many triangles cross this one. Each is added to `others`, if that is given. */
  crossings(triangle: number, others?: Set<number>): number {
    stack[0] = 1;
    return this.search(triangle, 1, others);
  }

  /**
   * The triangles that cross among some, in order. Each looks only at its own leaf and later ones, so a pair is met
   * once, and a crossing with a triangle outside those given may or may not be found.
   */
  crossedAmong(triangles: readonly number[]): number[] {
    const crossed = new Set<number>();
    for (const triangle of triangles) {
      let roots = 0;
      stack[roots++] = this.leafOf[triangle];
      for (let node = this.leafOf[triangle]; node > 1; node >>= 1) if ((node & 1) === 0) stack[roots++] = node + 1;
      if (this.search(triangle, roots, crossed) > 0) crossed.add(triangle);
    }
    return [...crossed].sort((a, b) => a - b);
  }

  /** Looks for crossings under the first `roots` nodes of the stack. */
  private search(triangle: number, roots: number, others?: Set<number>): number {
    const { points, corners, boxes, order, firstLeaf } = this;
    const a = corners[3 * triangle];
    const b = corners[3 * triangle + 1];
    const c = corners[3 * triangle + 2];
    if (a === b || b === c || c === a) return 0;
    setBox(points, a, b, c);
    let count = 0;
    for (let top = roots; top > 0;) {
      const node = stack[--top];
      const at = 6 * node;
      if (boxes[at] > box[3] || boxes[at + 1] > box[4] || boxes[at + 2] > box[5]) continue;
      if (boxes[at + 3] < box[0] || boxes[at + 4] < box[1] || boxes[at + 5] < box[2]) continue;
      if (node < firstLeaf) {
        stack[top++] = 2 * node;
        stack[top++] = 2 * node + 1;
        continue;
      }
      for (let place = LEAF * (node - firstLeaf), end = Math.min(place + LEAF, order.length); place < end; place++) {
        const p = corners[3 * order[place]];
        const q = corners[3 * order[place] + 1];
        const r = corners[3 * order[place] + 2];
        if (p === q || q === r || r === p || missesBox(points, p, q, r)) continue;
        // Triangles that share an edge have no edge that is clear of the other.
        if (+isOneOf(p, a, b, c) + +isOneOf(q, a, b, c) + +isOneOf(r, a, b, c) > 1) continue;
        if (!pierces(points, p, q, r, a, b, c) && !pierces(points, a, b, c, p, q, r)) continue;
        count++;
        others?.add(order[place]);
      }
    }
    return count;
  }
}
