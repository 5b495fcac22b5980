/**
 * A path for the player's capsule across a stratum, for pictures: weighted A* through its free space, then smoothed.
 */
import { addScaled, length, scaled, type Vector3 } from '../../math/vector.ts';
import type { StackedCaves } from '../stacked.ts';
import { AUDIT_OPTIONS } from './audit.ts';
import {
  pieceAt,
  nearestLatticePoint,
  runAt,
  surveyStratum,
  toLattice,
  toMetres,
  type FreeSpace,
} from './free-space.ts';

const SPACING = 0.5;
/** A step's cost beyond its length: for each layer off the floor, the cap on that, and for each wall close by. */
const PENALTIES = { layer: 0.15, aloft: 1, wall: 0.6 };
/**
 * Inflating the heuristic keeps the search of a large hall short. The larger vertical weight makes it descend first.
 */
const HEURISTIC_WEIGHTS = { level: 2.1, vertical: 3 };
const SMOOTHINGS = 40;

const SIDES: readonly Vector3[] = [
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
];
const STEPS: readonly Vector3[] = [...SIDES, [0, 1, 0], [0, -1, 0], [1, 0, 1], [1, 0, -1], [-1, 0, 1], [-1, 0, -1]];

interface Visit {
  readonly position: Vector3;
  readonly cost: number;
  readonly estimate: number;
  readonly before?: Visit;
}

function push(heap: Visit[], visit: Visit): void {
  let at = heap.length;
  for (; at > 0 && heap[(at - 1) >> 1].estimate > visit.estimate; at = (at - 1) >> 1) heap[at] = heap[(at - 1) >> 1];
  heap[at] = visit;
}

function pop(heap: Visit[]): Visit {
  const [least, last] = [heap[0], heap.pop() as Visit];
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1].estimate < heap[child].estimate) child++;
    if (heap[child].estimate >= last.estimate) break;
    heap[at] = heap[child];
    at = child;
  }
  if (at < heap.length) heap[at] = last;
  return least;
}

/** `water` is the layer of the water's surface, which counts as a floor. */
function penalty(space: FreeSpace, [x, y, z]: Vector3, run: number, water: number): number {
  const floor = Math.max(space.lows[run], water <= space.highs[run] ? water : 0);
  let sum = Math.min(PENALTIES.layer * Math.abs(y - floor - 1), PENALTIES.aloft);
  for (const side of SIDES) if (runAt(space, x + 2 * side[0], y, z + 2 * side[2]) < 0) sum += PENALTIES.wall;
  return sum;
}

/** A* between two lattice points, which must be in the same piece. */
function search(space: FreeSpace, from: Vector3, to: Vector3, water: number): Vector3[] {
  const { side, layers } = space;
  const seen = new Uint8Array(side * side * layers);
  const heap: Visit[] = [];
  let visit: Visit = { position: from, cost: 0, estimate: 0 };
  for (; visit.position.some((part, axis) => part !== to[axis]); visit = pop(heap)) {
    const [x, y, z] = visit.position;
    for (const step of STEPS) {
      const position = addScaled(visit.position, step, 1);
      const [run, key] = [runAt(space, ...position), position[1] + layers * (position[0] + side * position[2])];
      if (run < 0 || seen[key] || runAt(space, position[0], y, z) < 0 || runAt(space, x, y, position[2]) < 0) continue;
      seen[key] = 1;
      const cost = visit.cost + length(step) * (1 + penalty(space, position, run, water));
      const [dx, dy, dz] = addScaled(to, position, -1);
      const estimate = cost + HEURISTIC_WEIGHTS.level * length([dx, 0, dz]) + HEURISTIC_WEIGHTS.vertical * Math.abs(dy);
      push(heap, { position, cost, estimate, before: visit });
    }
  }
  const path: Vector3[] = [];
  for (let back: Visit | undefined = visit; back; back = back.before) path.push(back.position);
  return path.reverse();
}

/** Whether every lattice point in the AABB of two points is free. */
function isClear(space: FreeSpace, a: Vector3, b: Vector3): boolean {
  const low = a.map((part, axis) => Math.floor(Math.min(part, b[axis])));
  const high = a.map((part, axis) => Math.ceil(Math.max(part, b[axis])));
  for (let z = low[2]; z <= high[2]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      const run = runAt(space, x, low[1], z);
      if (run < 0 || space.highs[run] < high[1]) return false;
    }
  }
  return true;
}

function smooth(space: FreeSpace, path: Vector3[]): Vector3[] {
  for (let pass = 0; pass < SMOOTHINGS; pass++) {
    for (let at = 1; at + 1 < path.length; at++) {
      const [before, after] = [path[at - 1], path[at + 1]];
      const eased = scaled(addScaled(addScaled(before, after, 1), path[at], 2), 0.25);
      if (isClear(space, before, eased) && isClear(space, eased, after)) path[at] = eased;
    }
  }
  return path;
}

/**
 * The capsule's centres from arrival to departure, about half a metre apart, if there is a way within `radius` metres
 * of the spine.
 */
export function findRoute(
  world: StackedCaves,
  index: number,
  radius = AUDIT_OPTIONS.radius.default as number,
): Vector3[] | undefined {
  const space = surveyStratum(world, index, { radius, spacing: SPACING });
  const { arrival, departure, waterLevel: water = -Infinity } = world.strata[index];
  const piece = pieceAt(space, arrival);
  if (piece === undefined || piece !== pieceAt(space, departure)) return undefined;
  const path = search(
    space,
    nearestLatticePoint(space, arrival),
    nearestLatticePoint(space, departure),
    toLattice(space, [0, water, 0])[1],
  );
  return smooth(space, path).map((point) => toMetres(space, point));
}
