/** After points have moved onto creases: turns diagonals to follow them, and undoes any move that folds a cell. */
import { areaVector } from './cells.ts';
import type { Move } from './moves.ts';
import { copyAt, dotAt } from './triples.ts';

export interface Snapping {
  readonly cells: Uint32Array;
  /** Every point before any move. */
  readonly original: Float32Array;
  /** Every point as the last batch of moves left it, which is where undoing a move takes it back to. */
  readonly settled: Float32Array;
  /** Every point after this batch. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** For each point, a direction that its triangles must face. */
  readonly ups: Float32Array;
  /** For each point, its move or nothing. Undone moves are removed. */
  readonly moves: MoveTable;
  /** For each cell, 1 if it is split along its other diagonal. */
  readonly turned: Uint8Array;
}

export class MoveTable {
  readonly list: Move[] = [];
  /** For each point, one more than its place in `list`; zero where it has no move. */
  readonly slots: Uint32Array;
  /** For each point of the latest batch, its slot before that; −1 for any other. */
  private readonly earlier: Int32Array;

  constructor(pointCount: number) {
    this.slots = new Uint32Array(pointCount);
    this.earlier = new Int32Array(pointCount).fill(-1);
  }

  /** A later move of a point replaces an earlier one. Only moves of the latest batch can be undone. */
  add(batch: readonly Move[]): void {
    this.earlier.fill(-1);
    for (const { point } of batch) this.earlier[point] = this.slots[point];
    for (const move of batch) this.slots[move.point] = this.list.push(move);
  }

  canUndo(point: number): boolean {
    return this.earlier[point] >= 0;
  }

  undo(point: number): void {
    if (this.canUndo(point)) this.slots[point] = this.earlier[point];
    this.earlier[point] = -1;
  }

  of(point: number): Move | undefined {
    return this.slots[point] > 0 ? this.list[this.slots[point] - 1] : undefined;
  }
}

/** A triangle counts as flattened below this share of its cell's area before the moves. */
export const LEAST_AREA = 0.01;

const area = new Float64Array(3);

/** The place among a move's normals of the one nearest to `direction`. */
export function nearestFace({ normals }: Move, direction: Float64Array): { face: number; cosine: number } {
  let face = 0;
  let cosine = -Infinity;
  for (let other = 0; other < normals.length; other++) {
    const along =
      normals[other][0] * direction[0] + normals[other][1] * direction[1] + normals[other][2] * direction[2];
    if (along <= cosine) continue;
    face = other;
    cosine = along;
  }
  return { face, cosine };
}

/** A triangle's area as seen from above its points, up to a factor. It is negative for a fold. */
export function facing(points: Float32Array, ups: Float32Array, a: number, b: number, c: number): number {
  areaVector(points, a, b, c, area);
  return dotAt(area, 0, ups, a) + dotAt(area, 0, ups, b) + dotAt(area, 0, ups, c);
}

/** How far a triangle's face strays from the normals at its points. */
function disagreement({ positions, normals, moves }: Snapping, a: number, b: number, c: number): number {
  areaVector(positions, a, b, c, area);
  const size = Math.sqrt(dotAt(area, 0, area, 0));
  let sum = 0;
  for (let corner = 0; corner < 3; corner++) {
    const point = corner === 0 ? a : corner === 1 ? b : c;
    const move = moves.of(point);
    sum = sum + 1 - (move ? nearestFace(move, area).cosine : dotAt(area, 0, normals, point)) / size;
  }
  return sum;
}

/** 0 to split a cell as it was laid out, 1 for its other diagonal, and −1 if it folds either way. */
function chooseDiagonal(snapping: Snapping, a: number, b: number, c: number, d: number): number {
  const { original, positions, ups, moves } = snapping;
  const least = LEAST_AREA * Math.abs(facing(original, ups, a, b, c) + facing(original, ups, a, c, d));
  const isSound = (first: number, second: number, third: number): boolean =>
    facing(positions, ups, first, second, third) > least;
  if (c === d) return isSound(a, b, c) ? 0 : -1;

  const asLaid = isSound(a, b, c) && isSound(a, c, d);
  const turned = isSound(b, c, d) && isSound(b, d, a);
  if (!asLaid || !turned) return asLaid ? 0 : turned ? 1 : -1;
  const joinsAsLaid = moves.slots[a] > 0 && moves.slots[c] > 0;
  const joinsTurned = moves.slots[b] > 0 && moves.slots[d] > 0;
  if (!joinsAsLaid && !joinsTurned) return 0;
  // A crease that passes through opposite corners must run along the diagonal.
  if (!moves.slots[a] && !moves.slots[c]) return 1;
  if (!moves.slots[b] && !moves.slots[d]) return 0;
  const errorAsLaid = disagreement(snapping, a, b, c) + disagreement(snapping, a, c, d);
  return +(disagreement(snapping, b, c, d) + disagreement(snapping, b, d, a) < errorAsLaid);
}

/** Of a folded cell's moves, the one to give up: a crease before a corner, and then the longest. */
function worstMove(moves: MoveTable, points: Uint32Array): Move | undefined {
  let worst: Move | undefined;
  for (const point of points) {
    const move = moves.of(point);
    if (!move || !moves.canUndo(point)) continue;
    if (!worst || (worst.normals.length - move.normals.length || move.distance - worst.distance) > 0) worst = move;
  }
  return worst;
}

/** Judges the latest batch of moves. Each round judges every cell before it undoes any, so order cannot matter. */
export function unfold(snapping: Snapping): void {
  const { cells, settled, positions, moves, turned } = snapping;
  const changed = new Uint8Array(moves.slots.length);
  for (const { point } of moves.list) changed[point] = +moves.canUndo(point);
  const touches = (at: number): number =>
    changed[cells[at]] | changed[cells[at + 1]] | changed[cells[at + 2]] | changed[cells[at + 3]];
  const affected: number[] = [];
  for (let at = 0; at < cells.length; at += 4) if (touches(at)) affected.push(at);

  for (let again = true; again;) {
    const undone: number[] = [];
    for (const at of affected) {
      if (!touches(at)) continue;
      const diagonal = chooseDiagonal(snapping, cells[at], cells[at + 1], cells[at + 2], cells[at + 3]);
      turned[at >> 2] = +(diagonal === 1);
      const worst = diagonal < 0 ? worstMove(moves, cells.subarray(at, at + 4)) : undefined;
      if (worst) undone.push(worst.point);
    }
    changed.fill(0);
    for (const point of undone) {
      moves.undo(point);
      changed[point] = 1;
      copyAt(settled, point, positions, point);
    }
    again = undone.length > 0;
  }
}
