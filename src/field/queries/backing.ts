/**
 * Newton's method takes any place where a field falls almost to zero for a surface. Where two digs meet, the field
 * does so and rises again with no solid between. This looks behind such places.
 */
import { addScaled, boxAround, hull, type Vector3 } from '../../math/vector.ts';
import { GRADIENT } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { slopeAt } from './clearance.ts';
import { probeIn } from './probe.ts';

export interface Footing {
  readonly position: Vector3;
  /** Of unit length, towards the air. */
  readonly normal: Vector3;
}

/** A few steps of float32, as a share of a coordinate's size. */
const LEAST_DEPTH = 4e-7;
/** A sheet with no thickness counts as solid if it is this near, as a share of the depth. */
const SHEET = 1e-5;

function samplesAt(program: Program, points: readonly Vector3[]): Float32Array {
  if (points.length === 0) return new Float32Array();
  const box = points.map((point) => boxAround(point, [0, 0, 0])).reduce((all, next) => hull(all, next));
  return probeIn(program, box)(GRADIENT, Float32Array.from(points.flat()))[0];
}

/** For each place, whether there is solid at about `depth` behind it, or a wall that is thinner than that. */
export function areBacked(program: Program, places: readonly Footing[], depth: number): boolean[] {
  const depths = places.map(({ position }) => Math.max(depth, LEAST_DEPTH * Math.max(...position.map(Math.abs))));
  const behind = (at: number, by: number): Vector3 => addScaled(places[at].position, places[at].normal, -by);
  const deep = samplesAt(
    program,
    depths.map((by, at) => behind(at, by)),
  );
  const isBacked = places.map((_, at) => deep[4 * at + 3] <= 0);
  const doubtful = [...places.keys()].filter((at) => !isBacked[at]);
  // Past a thin wall, the value tells how far back its other face is.
  const thickness = (at: number): number => Math.max(0, depths[at] - deep[4 * at + 3] / slopeAt(deep, at));
  const middles = samplesAt(
    program,
    doubtful.map((at) => behind(at, thickness(at) / 2)),
  );
  doubtful.forEach((at, index) => (isBacked[at] = middles[4 * index + 3] <= SHEET * depth * slopeAt(deep, at)));
  return isBacked;
}
