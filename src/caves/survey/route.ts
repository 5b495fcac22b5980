/** The way across a stratum that its picture shows: on foot in a walkable world, and otherwise in flight. */
import { samplePoints } from '../../field/sampling/points.ts';
import { readRecord } from '../../input/record.ts';
import { addScaled, clamp, length, type Vector3 } from '../../math/vector.ts';
import { PLAYER } from '../../world/measures.ts';
import { PATH_PARAMETERS, searchPath, type PathOptions } from '../../world/walking/find-path.ts';
import type { StackedCaves } from '../stacked.ts';
import { pieceAt, surveyStratum } from './free-space.ts';

/** In waypoints. A flight that visits more than the first may be walled in, and a survey tells that sooner. */
const BUDGETS = { short: 50_000, long: 2e6 };
/** In metres: how far over and under the strata that it joins a path may go. */
const LEEWAY = 4;
/** In metres: the furthest that a flight is lowered, the room that it keeps, and the most that it changes in a step. */
const LOWERING = { most: 40, radius: 0.6, slope: 0.5 };
const UP: Vector3 = [0, 1, 0];

/** A path that keeps within `radius` metres of the spine or of the upright through `around`, and to the strata from `first` to `last`. */
export function pathWithin(
  { general, strata }: StackedCaves,
  [first, last]: readonly number[],
  radius: number,
  [from, to]: readonly Vector3[],
  { around = [0, 0, 0], ...options }: PathOptions & { readonly around?: Vector3 } = {},
): Vector3[] | undefined {
  const [top, bottom] = [strata[first].top + LEEWAY, strata[last].bottom - LEEWAY];
  const isWithin = ([x, y, z]: Vector3): boolean =>
    y <= top && y >= bottom && length([x - around[0], 0, z - around[2]]) <= radius;
  return searchPath(general, from, to, readRecord(PATH_PARAMETERS, { budget: BUDGETS.long, ...options }), isWithin);
}

function flight(world: StackedCaves, index: number, radius: number): Vector3[] | undefined {
  const { arrival, departure } = world.strata[index];
  const feet = [arrival, departure].map((mouth) => addScaled(mouth, UP, -PLAYER.height / 2));
  let isCutShort = false;
  const onOutOfBudget = (): void => void (isCutShort = true);
  const path = pathWithin(world, [index, index], radius, feet, { fly: true, budget: BUDGETS.short, onOutOfBudget });
  if (!isCutShort) return path;
  const space = surveyStratum(world, index, { radius, spacing: 0.5 });
  const isJoined = pieceAt(space, arrival) === pieceAt(space, departure);
  return isJoined ? pathWithin(world, [index, index], radius, feet, { fly: true }) : undefined;
}

/** For how many steps a run of the field's values keeps the room that a lowered flight needs. */
function clearSteps(values: Float32Array): number {
  const blocked = values.findIndex((value) => value < LOWERING.radius);
  if (blocked <= 0) return blocked === 0 ? 0 : values.length - 1;
  return blocked - (LOWERING.radius - values[blocked]) / (values[blocked - 1] - values[blocked]);
}

/** A flight is easier to follow in a picture if it keeps near the floor or the water, so it is lowered where there is room. */
function lowered({ field }: StackedCaves, path: readonly Vector3[], water = -Infinity): Vector3[] {
  const columns = path.map((feet, at) => {
    const depth = at === 0 || at === path.length - 1 ? 0 : clamp(feet[1] - water, 0, LOWERING.most);
    const count = Math.floor(depth / LOWERING.radius) + 1;
    return Array.from({ length: count }, (_, step) => addScaled(feet, UP, PLAYER.radius - step * LOWERING.radius));
  });
  // One batch of samples is enough for a picture. Sweeps would take longer than the search for the path.
  const values = samplePoints(field, 0, Float32Array.from(columns.flat(2)));
  let end = 0;
  const rooms = columns.map((column) => clearSteps(values.subarray(end, (end += column.length))) * LOWERING.radius);
  const sinks = rooms.map((_, at) =>
    Math.min(...rooms.map((room, other) => room + LOWERING.slope * Math.max(0, Math.abs(other - at) - 1))),
  );
  return path.map((feet, at) => addScaled(feet, UP, -sinks[at]));
}

function hike(world: StackedCaves, index: number, radius: number): Vector3[] | undefined {
  const { arrival, hub, departure } = world.strata[index];
  const [there, on] = [
    [arrival, hub],
    [hub, departure],
  ].map((ends) => pathWithin(world, [index, index], radius, ends));
  return there && on && [...there, ...on.slice(1)];
}

/** The capsule's centres from arrival to departure, if there is a way within `radius` metres of the spine. */
export function findRoute(world: StackedCaves, index: number, radius: number): Vector3[] | undefined {
  const flown = world.values.walkable ? undefined : flight(world, index, radius);
  const feet = world.values.walkable
    ? hike(world, index, radius)
    : flown && lowered(world, flown, world.strata[index].waterLevel);
  return feet?.map((point) => addScaled(point, UP, PLAYER.height / 2));
}
