/** After points have moved onto creases: flips quad diagonals to follow them, and undoes any move that folds a cell. */
import { areaVector } from '../body/cells.ts';
import { copyAt, dotWith } from '../triples.ts';
import { UNMOVED, type MoveTable } from './move-table.ts';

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
  readonly moves: MoveTable;
  /** For each cell, 1 if it is split along its other diagonal. */
  readonly turned: Uint8Array;
}

/** A triangle counts as degenerate below this fraction of its cell's area before the moves. */
export const LEAST_AREA = 0.01;

const area = new Float64Array(3);

/** A triangle's signed area seen along its points' up directions, up to a factor. It is negative for a fold. */
export function facing(points: Float32Array, ups: Float32Array, a: number, b: number, c: number): number {
  areaVector(points, a, b, c, area);
  return dotWith(area, ups, a) + dotWith(area, ups, b) + dotWith(area, ups, c);
}

/** How far a triangle's face normal deviates from the normals at its points. */
function disagreement({ positions, normals, moves }: Snapping, a: number, b: number, c: number): number {
  areaVector(positions, a, b, c, area);
  const size = Math.sqrt(area[0] * area[0] + area[1] * area[1] + area[2] * area[2]);
  let sum = 0;
  for (let corner = 0; corner < 3; corner++) {
    const point = corner === 0 ? a : corner === 1 ? b : c;
    const along = moves.hasMoved(point)
      ? moves.along(moves.nearestFace(point, area), area)
      : dotWith(area, normals, point);
    sum = sum + 1 - along / size;
  }
  return sum;
}

/** 0 to split a cell as it was laid out, 1 for its other diagonal, and −1 if it folds either way. */
function chooseDiagonal(snapping: Snapping, a: number, b: number, c: number, d: number): number {
  const { original, positions, ups, moves } = snapping;
  const least = LEAST_AREA * Math.abs(facing(original, ups, a, b, c) + facing(original, ups, a, c, d));
  if (c === d) return facing(positions, ups, a, b, c) > least ? 0 : -1;

  const asLaid = facing(positions, ups, a, b, c) > least && facing(positions, ups, a, c, d) > least;
  const movedAsLaid = +moves.hasMoved(a) + +moves.hasMoved(c);
  const movedTurned = +moves.hasMoved(b) + +moves.hasMoved(d);
  // A crease that passes through opposite corners must run along the diagonal. Otherwise a sound cell stays as it is.
  if (asLaid && (movedTurned === 0 || (movedAsLaid < 2 && movedTurned < 2))) return 0;
  const turned = facing(positions, ups, b, c, d) > least && facing(positions, ups, b, d, a) > least;
  if (!asLaid || !turned) return asLaid ? 0 : turned ? 1 : -1;
  if (movedAsLaid === 0) return 1;
  const errorAsLaid = disagreement(snapping, a, b, c) + disagreement(snapping, a, c, d);
  return +(disagreement(snapping, b, c, d) + disagreement(snapping, b, d, a) < errorAsLaid);
}

/** Of a folded cell's moves, the one to give up: a crease before a corner, and then the longest. */
function worstMove(moves: MoveTable, points: Uint32Array): number {
  const isWorse = (move: number, than: number): boolean =>
    (moves.faceCount(than) - moves.faceCount(move) || moves.distances[move] - moves.distances[than]) > 0;
  let worst = UNMOVED;
  for (const point of points) {
    if (moves.canUndo(point) && (worst === UNMOVED || isWorse(moves.made[point], worst))) worst = moves.made[point];
  }
  return worst;
}

/** Checks the latest batch of moves. Each round checks every cell before it undoes any move, so order cannot matter. */
export function unfold(snapping: Snapping): void {
  const { cells, settled, positions, moves, turned } = snapping;
  const changed = new Uint8Array(moves.made.length);
  for (const point of moves.points) changed[point] = +moves.canUndo(point);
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
      const worst = diagonal < 0 ? worstMove(moves, cells.subarray(at, at + 4)) : UNMOVED;
      if (worst !== UNMOVED) undone.push(moves.points[worst]);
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
