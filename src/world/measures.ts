/** The lengths, in metres, that every world shares. */
import { number, vector, type Parameter } from '../input/parameter.ts';
import type { Vector3 } from '../math/vector.ts';

/** How far a world reaches from the origin along each axis. */
export const WORLD_REACH = 100_000;

/** Covers the rounding of float32 at the edge of the world. */
export const SLACK = 0.1;

/** The reference player's upright capsule. */
export const PLAYER = { radius: 0.34, height: 1.76 };

export function metres(meaning: string, fallback: number, min: number, max: number): Parameter<number> {
  return number({ meaning, unit: 'metres', default: fallback, min, max });
}

export function worldPosition(meaning: string): Parameter<Vector3> {
  return vector({ meaning, unit: 'metres', min: -WORLD_REACH, max: WORLD_REACH });
}
