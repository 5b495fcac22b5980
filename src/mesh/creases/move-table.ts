/**
 * The move that each point has made, in parallel arrays. A planet makes thousands, which as objects would keep the
 * garbage collector busy.
 */
import { vectorAt, type Vector3 } from '../../math/vector.ts';

export interface Move {
  readonly point: number;
  /** Where the tangent planes meet. */
  readonly target: Vector3;
  readonly distance: number;
  /** One for each face that meets there. */
  readonly normals: readonly Vector3[];
}

/** Stands for the move of a point that has made none. */
export const UNMOVED = -1;

/** Marks a point that has no move to undo. */
const FINAL = -2;

/** Moves and their faces are identified by indices, which count up as moves are proposed. */
export class MoveTable {
  /** For each move, the point that it moves. */
  readonly points: number[] = [];
  readonly targets: number[] = [];
  readonly distances: number[] = [];
  /** For each move, the index of its first face; then one more element, the total number of faces. */
  readonly firstFaces: number[] = [0];
  /** For each face. */
  readonly normals: number[] = [];
  /** For each point, its move or `UNMOVED`. */
  readonly made: Int32Array;
  /** For each point, 1 if it has ever moved. */
  readonly touched: Uint8Array;
  /** For each point, the move that undoing takes it back to. */
  readonly #earlier: Int32Array;
  #firstProposal = 0;

  constructor(pointCount: number) {
    this.made = new Int32Array(pointCount).fill(UNMOVED);
    this.touched = new Uint8Array(pointCount);
    this.#earlier = new Int32Array(pointCount);
  }

  /** Returns the move's index. */
  propose({ point, target, distance, normals }: Move): number {
    this.targets.push(target[0], target[1], target[2]);
    this.distances.push(distance);
    for (const normal of normals) this.normals.push(normal[0], normal[1], normal[2]);
    this.firstFaces.push(this.normals.length / 3);
    return this.points.push(point) - 1;
  }

  /** The moves from this one on have been proposed, and not yet made. */
  get firstProposal(): number {
    return this.#firstProposal;
  }

  /**
   * Applies the proposed moves, except those marked `lost`. A point's last move wins. Only this batch can be undone.
   */
  makeProposals(lost?: Float32Array): void {
    this.#earlier.fill(FINAL);
    for (let move = this.#firstProposal; move < this.points.length; move++) {
      if (lost?.[move - this.#firstProposal]) continue;
      const point = this.points[move];
      if (!this.canUndo(point)) this.#earlier[point] = this.made[point];
      this.made[point] = move;
      this.touched[point] = 1;
    }
    this.#firstProposal = this.points.length;
  }

  hasMoved(point: number): boolean {
    return this.made[point] !== UNMOVED;
  }

  /** Whether this move is its point's current one. */
  stands(move: number): boolean {
    return this.made[this.points[move]] === move;
  }

  canUndo(point: number): boolean {
    return this.#earlier[point] !== FINAL;
  }

  undo(point: number): void {
    if (this.canUndo(point)) this.made[point] = this.#earlier[point];
    this.#earlier[point] = FINAL;
  }

  faceCount(move: number): number {
    return this.firstFaces[move + 1] - this.firstFaces[move];
  }

  /** The normals of the faces that a point has moved onto. */
  normalsAt(point: number): Vector3[] {
    if (!this.hasMoved(point)) return [];
    const move = this.made[point];
    return Array.from({ length: this.faceCount(move) }, (_, face) =>
      vectorAt(this.normals, this.firstFaces[move] + face),
    );
  }

  /** Of the faces that a point has moved onto, the one whose normal is nearest to `direction`. */
  nearestFace(point: number, direction: Float64Array): number {
    const move = this.made[point];
    let nearest = this.firstFaces[move];
    for (let face = nearest + 1; face < this.firstFaces[move + 1]; face++) {
      if (this.along(face, direction) > this.along(nearest, direction)) nearest = face;
    }
    return nearest;
  }

  /** The dot product of `direction` and a face's normal. */
  along(face: number, direction: Float64Array): number {
    const { normals } = this;
    return (
      normals[3 * face] * direction[0] + normals[3 * face + 1] * direction[1] + normals[3 * face + 2] * direction[2]
    );
  }
}
