/** The way around bodies. Those too close together to fly between, such as a binary, are passed as one. */
import type { Landmark } from '../places.ts';
import { distance, type Craft, type Point } from '../state.ts';

/** A gap between two berths that is narrower than this is closed. */
const NARROWS = 14;
const MOST_IN_CLUSTER = 6;
/** How much a ship's heading counts beside the direct way, so that it keeps to the side that it has chosen. */
const RESOLVE = 0.5;

/** How far along the unit vector `way` a body lies across it; Infinity if it does not. */
function blockedAt(craft: Craft, way: Point, body: Landmark): number {
  const ahead = (body.x - craft.x) * way.x + (body.y - craft.y) * way.y;
  const aside = (body.y - craft.y) * way.x - (body.x - craft.x) * way.y;
  return ahead > 0 && Math.abs(aside) < body.berth + craft.radius ? ahead : Infinity;
}

function tangent(craft: Craft, body: Landmark, side: number): Point {
  const gap = distance(craft, body);
  const [x, y] = [(body.x - craft.x) / gap, (body.y - craft.y) / gap];
  const sine = Math.min((body.berth + 2 * craft.radius) / gap, 1);
  const cosine = Math.sqrt(1 - sine * sine);
  return { x: x * cosine - side * y * sine, y: y * cosine + side * x * sine };
}

function around(bodies: readonly Landmark[], craft: Craft, first: Landmark, side: number): Point {
  const passed = [first];
  let way = tangent(craft, first, side);
  const isClose = (body: Landmark): boolean =>
    passed.some((other) => distance(body, other) < body.berth + other.berth + NARROWS);
  while (passed.length < MOST_IN_CLUSTER) {
    const next = bodies.find(
      (body) => blockedAt(craft, way, body) < Infinity && !passed.includes(body) && isClose(body),
    );
    if (!next) break;
    passed.push(next);
    way = tangent(craft, next, side);
  }
  return way;
}

/** The unit vector to fly along in place of `direct`, to clear whatever lies across it within `reach`. */
export function detour(bodies: readonly Landmark[], craft: Craft, direct: Point, reach: number): Point {
  let [first, nearest]: [Landmark | undefined, number] = [undefined, reach];
  for (const body of bodies) {
    const ahead = blockedAt(craft, direct, body);
    if (ahead < nearest) [first, nearest] = [body, ahead];
  }
  if (!first) return direct;
  const [left, right] = [around(bodies, craft, first, 1), around(bodies, craft, first, -1)];
  const merit = ({ x, y }: Point): number => x * (direct.x + RESOLVE * craft.hx) + y * (direct.y + RESOLVE * craft.hy);
  return merit(left) > merit(right) ? left : right;
}
