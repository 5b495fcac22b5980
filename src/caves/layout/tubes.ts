/** The capsule SDF from which rooms, tunnels, shafts, chasms and most details are made. */
import { clamp01 } from '../../kernel/language/functions.ts';
import { primitive } from '../../kernel/language/primitive.ts';
import type { Packed, Table, Uniforms } from '../../kernel/language/uniforms.ts';
import { call, scalar, type Scalar } from '../../kernel/language/values.ts';
import { dot, length, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import * as math from '../../math/vector.ts';
import type { Vector3 } from '../../math/vector.ts';
import { smoothMax, smoothMin } from '../../noise/smooth.ts';
import { SLACK } from '../../world/measures.ts';
import type { Piece } from './lattice.ts';

/** A capsule that may taper, be flattened or stretched upwards, and have a level floor across it. */
export interface Tube {
  readonly from: Vector3;
  readonly to: Vector3;
  readonly radius: number;
  /** The radius at `to`, if it differs. */
  readonly tip?: number;
  /** Its width over its height. */
  readonly squash?: number;
  /** How far below the centre line its floor lies. */
  readonly floor?: number;
}

export const TUBE = {
  from: 'vec3',
  axis: 'vec3',
  perLength: 'vec3',
  radius: 'f32',
  flare: 'f32',
  squash: 'f32',
  floor: 'f32',
} as const;

export type TubeRow = Packed<typeof TUBE>;

/** `reach` is the distance from the tube beyond which it has no effect. */
export function tubePiece(
  { from, to, radius, tip = radius, squash = 1, floor = 1e3 }: Tube,
  reach: number,
): Piece<TubeRow> {
  const axis: Vector3 = [to[0] - from[0], (to[1] - from[1]) * squash, to[2] - from[2]];
  const perLength = math.perLengthOf(axis);
  const wide = Math.max(radius, tip) + reach + SLACK;
  const around: Vector3 = [wide, wide / squash, wide];
  return {
    box: math.hull(math.boxAround(from, around), math.boxAround(to, around)),
    row: { from, axis, perLength, radius, flare: tip - radius, squash, floor: floor * squash },
  };
}

/**
 * Tubes end to end along a path. `shape` gives each tube's other properties, from the fractions of the path at its two
 * ends.
 */
export function chain(
  path: readonly Vector3[],
  shape: (from: number, to: number) => Omit<Tube, 'from' | 'to'>,
): Tube[] {
  const count = path.length - 1;
  return path.slice(1).map((to, at) => ({ from: path[at], to, ...shape(at / count, (at + 1) / count) }));
}

/**
 * The distance from a segment that starts at the origin, and the height above its nearest point. Projection onto a
 * convex set is 1-Lipschitz, which bounds both far more tightly than interval arithmetic could.
 */
const SEGMENT = primitive({
  name: 'segment',
  dimensions: 3,
  settings: Array<'f32'>(6).fill('f32'),
  guarantees: [
    { range: [0, 1e19], lipschitz: 1.001 },
    { range: [-1e19, 1e19], lipschitz: 1.001 },
  ],
  evaluate([x, y, z], settings) {
    const [ax, ay, az, px, py, pz] = settings as Scalar[];
    const offset = vec3(x, y, z);
    const away = offset.sub(vec3(ax, ay, az).mul(clamp01(dot(offset, vec3(px, py, pz)))));
    return [length(away), away.y];
  },
});

export interface Placing {
  /** The distance from the centre line, and the height above it. */
  readonly distance: Scalar;
  readonly height: Scalar;
  /** The fraction of the way along the centre line. */
  readonly along: Scalar;
}

export function placeBeside(point: Vec3, { from, axis, perLength, squash }: Uniforms<typeof TUBE>): Placing {
  const offset = point.sub(from).mul(vec3(1, squash, 1));
  const args = [offset, axis, perLength].flatMap((vector) => vector.components);
  const [distance, height] = call(SEGMENT.routine(), args) as Scalar[];
  return { distance, height, along: clamp01(dot(offset, perLength)) };
}

export interface Union {
  /** The initial distance. A tube more than `blend` further away than this has no effect. */
  readonly start: Scalar | number;
  readonly blend: Scalar | number;
  /** Whether to apply the tubes' flat floors. */
  readonly floors?: boolean;
}

/** The SDF of the smooth union of some tubes. */
export function nearestTube(point: Vec3, tubes: Table<Uniforms<typeof TUBE>>, { start, blend, floors }: Union): Scalar {
  return tubes.fold(scalar(start), (nearest, tube) => {
    const { distance, height, along } = placeBeside(point, tube);
    const round = distance.sub(along.mul(tube.flare).add(tube.radius));
    return smoothMin(nearest, floors ? smoothMax(round, height.add(tube.floor).neg(), 0.8) : round, blend);
  });
}
