import { cos, sin } from './portable.ts';
import type { Vector3 } from './vector.ts';

/** In radians. Yaw turns from +X toward +Z, and pitch toward +Y. */
export interface Look {
  readonly yaw: number;
  readonly pitch: number;
}

export function directionOf({ yaw, pitch }: Look): Vector3 {
  return [cos(yaw) * cos(pitch), sin(pitch), sin(yaw) * cos(pitch)];
}
