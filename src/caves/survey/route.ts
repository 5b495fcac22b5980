/**
 * A path for the player's capsule across a stratum, for pictures: weighted A* through its free space, then smoothed.
 */
import { addScaled, length, scaled, type Vector3 } from '../../math/vector.ts';
import type { StackedCaves } from '../stacked.ts';
import { AUDIT_OPTIONS } from './audit.ts';
import {
  groundOf,
  nearestLatticePoint,
  pieceAt,
  surveyGround,
  toLattice,
  toMetres,
  type Ground,
} from './free-space.ts';

const SPACING = 0.5;
/** A step's cost beyond its length: for each layer off the floor, the cap on that, and for each wall close by. */
const PENALTIES = { layer: 0.15, aloft: 1, wall: 0.6 };
/**
 * Inflating the heuristic keeps the search of a large hall short. The larger vertical weight makes it descend first.
 */
const HEURISTIC_WEIGHTS = { level: 2.1, vertical: 3 };
const SMOOTHINGS = 40;
/** A search that visits this many points may be walled in, and a survey tells that sooner than it would. */
const LONG_SEARCH = 50_000;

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

/** The ground, with the runs of each column kept once they are found. */
interface Space extends Ground {
  readonly columns: (number[] | undefined)[];
}

/** The index among its column's runs of the one that holds a lattice point, or −1 if the point is not free. */
function runAt(space: Space, x: number, y: number, z: number): number {
  const { side, columns } = space;
  if (x < 0 || z < 0 || x >= side || z >= side) return -1;
  const runs = (columns[x + side * z] ??= space.runsAt(x, z));
  for (let run = 0; run < runs.length; run += 2) if (y <= runs[run + 1]) return y >= runs[run] ? run : -1;
  return -1;
}

/** For a point that `runAt` has found. */
const runsOf = ({ side, columns }: Space, x: number, z: number): number[] => columns[x + side * z] as number[];

/** `water` is the layer of the water's surface, which counts as a floor. */
function penalty(space: Space, x: number, y: number, z: number, run: number, water: number): number {
  const runs = runsOf(space, x, z);
  const floor = Math.max(runs[run], water <= runs[run + 1] ? water : 0);
  let sum = Math.min(PENALTIES.layer * Math.abs(y - floor - 1), PENALTIES.aloft);
  for (const side of SIDES) if (runAt(space, x + 2 * side[0], y, z + 2 * side[2]) < 0) sum += PENALTIES.wall;
  return sum;
}

/** A* between two free lattice points. A long search asks once whether there is a way at all. */
function search(
  space: Space,
  from: Vector3,
  to: Vector3,
  water: number,
  isJoined: () => boolean,
): Vector3[] | undefined {
  const { side, layers } = space;
  const seen = new Uint8Array(side * side * layers);
  const heap: Visit[] = [];
  let visit: Visit = { position: from, cost: 0, estimate: 0 };
  for (let visits = 0; visit.position.some((part, axis) => part !== to[axis]); visit = pop(heap)) {
    const { position } = visit;
    for (const step of STEPS) {
      const x = position[0] + step[0];
      const y = position[1] + step[1];
      const z = position[2] + step[2];
      const run = runAt(space, x, y, z);
      const key = y + layers * (x + side * z);
      if (run < 0 || seen[key]) continue;
      if (runAt(space, x, position[1], position[2]) < 0 || runAt(space, position[0], position[1], z) < 0) continue;
      seen[key] = 1;
      const cost = visit.cost + length(step) * (1 + penalty(space, x, y, z, run, water));
      const level = Math.sqrt((to[0] - x) * (to[0] - x) + (to[2] - z) * (to[2] - z));
      const estimate = cost + HEURISTIC_WEIGHTS.level * level + HEURISTIC_WEIGHTS.vertical * Math.abs(to[1] - y);
      push(heap, { position: [x, y, z], cost, estimate, before: visit });
    }
    if (heap.length === 0 || (++visits === LONG_SEARCH && !isJoined())) return undefined;
  }
  const path: Vector3[] = [];
  for (let back: Visit | undefined = visit; back; back = back.before) path.push(back.position);
  return path.reverse();
}

/** Whether every lattice point in the AABB of two points is free. */
function isClear(space: Space, a: Vector3, b: Vector3): boolean {
  const low = (axis: number): number => Math.floor(Math.min(a[axis], b[axis]));
  const high = (axis: number): number => Math.ceil(Math.max(a[axis], b[axis]));
  for (let z = low(2); z <= high(2); z++) {
    for (let x = low(0); x <= high(0); x++) {
      const run = runAt(space, x, low(1), z);
      if (run < 0 || runsOf(space, x, z)[run + 1] < high(1)) return false;
    }
  }
  return true;
}

function smooth(space: Space, path: Vector3[]): Vector3[] {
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
  const ground = groundOf(world, index, { radius, spacing: SPACING });
  const space: Space = { ...ground, columns: Array.from({ length: ground.side * ground.side }) };
  const { arrival, departure, waterLevel: water = -Infinity } = world.strata[index];
  const [from, to] = [arrival, departure].map((mouth) => nearestLatticePoint(space, mouth));
  if (runAt(space, ...from) < 0 || runAt(space, ...to) < 0) return undefined;
  const isJoined = (): boolean => {
    const whole = surveyGround(ground);
    return pieceAt(whole, arrival) === pieceAt(whole, departure);
  };
  const path = search(space, from, to, toLattice(space, [0, water, 0])[1], isJoined);
  return path && smooth(space, path).map((point) => toMetres(space, point));
}
