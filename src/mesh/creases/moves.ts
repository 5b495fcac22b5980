/** Decides which point goes to each crease and corner (after Kobbelt et al. 2001, and Ju et al. 2002). */
import { addScaled, cross, dot, length, scaled, vectorAt, type Vector3 } from '../../math/vector.ts';
import { squaredDistance } from '../body/cells.ts';
import { SAME_FAMILY, type Crossings, type Planes } from './crossings.ts';
import type { Move, MoveTable } from './move-table.ts';

export interface CornerMove extends Move {
  /** The move of the next nearest point, to try if this one is undone. */
  readonly spare?: CornerMove;
}

interface Plane {
  readonly position: Vector3;
  readonly normal: Vector3;
}

/** Keeps two planes that nearly coincide, as at a knife edge, from meeting far away. */
const REGULARIZATION = 1e-5;
/** Three normals make a corner when their scalar triple product is at least this large. */
const LEAST_CORNER = 0.2;

function planeAt({ positions, normals }: Planes, crossing: number): Plane {
  return { position: vectorAt(positions, crossing), normal: vectorAt(normals, crossing) };
}

/** The point on both planes that is nearest to the midpoint of their positions. */
function meetOfTwo(a: Plane, b: Plane): Vector3 {
  const half = scaled(addScaled(b.position, a.position, -1), 0.5);
  const toA = -dot(a.normal, half);
  const toB = dot(b.normal, half);
  const cosine = dot(a.normal, b.normal);
  const determinant = 1 + REGULARIZATION - cosine * cosine;
  const alongA = addScaled(addScaled(a.position, half, 1), a.normal, (toA - cosine * toB) / determinant);
  return addScaled(alongA, b.normal, (toB - cosine * toA) / determinant);
}

function meetOfThree(a: Plane, b: Plane, c: Plane): Vector3 {
  const onBoth = meetOfTwo(a, b);
  const crease = cross(a.normal, b.normal);
  return addScaled(onBoth, crease, dot(c.normal, addScaled(c.position, onBoth, -1)) / dot(c.normal, crease));
}

function moveTo(target: Vector3, point: number, positions: Float32Array, planes: readonly Plane[]): Move {
  const distance = length(addScaled(target, vectorAt(positions, point), -1));
  return { point, target, distance, normals: planes.map(({ normal }) => normal) };
}

/**
 * The nearer end of each crossed edge goes to its nearest crossing, which is at most half a cell away.
 * After that no edge has a crease between its ends.
 */
export function proposeCreaseMoves(
  { count, ends, shares, sides }: Crossings,
  positions: Float32Array,
  moves: MoveTable,
): void {
  const nearerEnd = (crossing: number): number => ends[2 * crossing + (shares[crossing] < 0.5 ? 0 : 1)];
  const nearest = new Int32Array(positions.length / 3).fill(-1);
  const ways = new Float32Array(count);
  for (let crossing = 0; crossing < count; crossing++) {
    const share = Math.min(shares[crossing], 1 - shares[crossing]);
    ways[crossing] = share * share * squaredDistance(positions, ends[2 * crossing], ends[2 * crossing + 1]);
    const rival = nearest[nearerEnd(crossing)];
    if (rival < 0 || ways[crossing] < ways[rival]) nearest[nearerEnd(crossing)] = crossing;
  }

  for (let crossing = 0; crossing < count; crossing++) {
    const point = nearerEnd(crossing);
    if (nearest[point] !== crossing) continue;
    const planes = [planeAt(sides[0], crossing), planeAt(sides[1], crossing)];
    const move = moveTo(meetOfTwo(planes[0], planes[1]), point, positions, planes);
    if (move.distance * move.distance <= squaredDistance(positions, ends[2 * crossing], ends[2 * crossing + 1]))
      moves.propose(move);
  }
}

/**
 * An edge still cuts through its crease if its nearer end's move was undone, or went to another crease. Gives the
 * shortest untried move of each point that would mend such an edge. `tried` has a flag for each end of each crossing.
 */
export function mendingMoves(
  { count, ends, sides }: Crossings,
  positions: Float32Array,
  moves: MoveTable,
  tried: Uint8Array,
): Move[] {
  const reaches = (point: number, { normal }: Plane): boolean =>
    moves.normalsAt(point).some((face) => dot(face, normal) >= SAME_FAMILY);
  const shortest = new Map<number, { move: Move; end: number }>();
  for (let crossing = 0; crossing < count; crossing++) {
    const [from, to] = [ends[2 * crossing], ends[2 * crossing + 1]];
    const planes = [planeAt(sides[0], crossing), planeAt(sides[1], crossing)];
    if (reaches(from, planes[1]) || reaches(to, planes[0])) continue;
    const [choice] = [2 * crossing, 2 * crossing + 1]
      .filter((end) => !tried[end] && !moves.hasMoved(ends[end]))
      .map((end) => ({ end, move: moveTo(meetOfTwo(planes[0], planes[1]), ends[end], positions, planes) }))
      .filter(({ move }) => move.distance * move.distance <= squaredDistance(positions, from, to))
      .sort((a, b) => a.move.distance - b.move.distance);
    if (!choice) continue;
    const rival = shortest.get(choice.move.point);
    if (!rival || choice.move.distance < rival.move.distance) shortest.set(choice.move.point, choice);
  }
  for (const { end } of shortest.values()) tried[end] = 1;
  return Array.from(shortest.values(), ({ move }) => move);
}

/** Where the crossings around a cell show three families of normals, its nearest point goes to their corner. */
export function cornerMoves(crossings: Crossings, cells: Uint32Array, positions: Float32Array): CornerMove[] {
  const { count, ends, sides } = crossings;
  const crossingsFrom = new Map<number, number[]>();
  for (let crossing = 0; crossing < count; crossing++) {
    crossingsFrom.set(ends[2 * crossing], [...(crossingsFrom.get(ends[2 * crossing]) ?? []), crossing]);
  }
  const touched = new Uint8Array(positions.length / 3);
  for (const point of ends.subarray(0, 2 * count)) touched[point] = 1;

  const moves: CornerMove[] = [];
  for (let at = 0; at < cells.length; at += 4) {
    if (touched[cells[at]] + touched[cells[at + 1]] + touched[cells[at + 2]] + touched[cells[at + 3]] < 3) continue;
    const points = [...cells.subarray(at, at + 4)];
    const [a, b, ...others] = points
      .flatMap((point) => crossingsFrom.get(point) ?? [])
      .filter((crossing) => points.includes(ends[2 * crossing + 1]))
      .flatMap((crossing) => sides.map((side) => planeAt(side, crossing)));
    const third = others.find(({ normal }) => Math.abs(dot(cross(a.normal, b.normal), normal)) > LEAST_CORNER);
    if (!third) continue;
    const candidates = points.map((point) => moveTo(meetOfThree(a, b, third), point, positions, [a, b, third]));
    const move = candidates.sort((a, b) => b.distance - a.distance).reduce((spare, nearer) => ({ ...nearer, spare }));
    const diagonal = Math.max(
      squaredDistance(positions, points[0], points[2]),
      squaredDistance(positions, points[1], points[3]),
    );
    if (move.distance * move.distance <= diagonal) moves.push(move);
  }
  return moves;
}

/** Several cells may see one corner. Of moves whose targets are within `tolerance`, the shortest is kept. */
export function distinctMoves(moves: readonly CornerMove[], tolerance: number): CornerMove[] {
  const taken = new Set<string>();
  const keysAround = (target: Vector3): string[] =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      target.map((coordinate, axis) => Math.floor(coordinate / tolerance) + ((corner >> axis) & 1)).join(),
    );
  return moves
    .toSorted((a, b) => a.distance - b.distance)
    .filter(({ target }) => {
      const keys = keysAround(target);
      if (keys.some((key) => taken.has(key))) return false;
      for (const key of keys) taken.add(key);
      return true;
    });
}
