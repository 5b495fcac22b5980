/** A first-person camera, which keeps its horizon level. */
import { MathUtils, Vector3, type Camera } from 'three';
import { declare, optional, toNumber } from '../input/parameter.ts';
import { clamp } from '../math/vector.ts';
import type { Gesture } from './gestures.ts';
import { rounded, type Action } from './view.ts';

const REACH = 50_000;
/** In radians, for a second of a key and for a drag of the canvas's height. */
const TURN = { key: 1.5, drag: 1.6 };
/** Zooming in by a factor of e moves the camera as far as this many seconds of flight. */
const ZOOM_SECONDS = 1.2;

export const POSE = optional(
  declare(
    { meaning: 'Where the camera is', allowed: `[x, y, z, heading, pitch], each within ±${REACH}`, schema: {} },
    (given) => {
      const numbers = Array.isArray(given) ? given.map(toNumber) : [];
      return numbers.length === 5 && numbers.every((value) => Math.abs(value) <= REACH) ? numbers : undefined;
    },
  ),
);

export const FLIGHT_ACTIONS: readonly Action[] = [
  { label: 'Forward', code: 'KeyW' },
  { label: 'Back', code: 'KeyS' },
];

/** Angles are in degrees. */
export function setPose(camera: Camera, [x, y, z, heading, pitch]: readonly number[]): void {
  camera.position.set(x, y, z);
  camera.rotation.set(MathUtils.degToRad(pitch), MathUtils.degToRad(heading), 0, 'YXZ');
}

export function poseOf({ position, rotation }: Camera): number[] {
  return [...rounded(position.toArray()), ...rounded([rotation.y, rotation.x].map(MathUtils.radToDeg), 10)];
}

/** Returns whether the camera turned. A drag pulls the world along. */
export function steer({ rotation }: Camera, { drag, turn }: Gesture): boolean {
  const [left, up] = [TURN.drag * drag[0] - TURN.key * turn[0], TURN.drag * drag[1] + TURN.key * turn[1]];
  rotation.set(clamp(rotation.x + up, -1.55, 1.55), (rotation.y + left) % (2 * Math.PI), 0, 'YXZ');
  return left !== 0 || up !== 0;
}

/** The step that a gesture asks for, at a speed in units a second. `cruise` is a further distance forwards. */
export function stepOf(camera: Camera, { move, zoom }: Gesture, speed: number, cruise = 0): Vector3 {
  const step = new Vector3(speed * move[0], 0, -speed * (move[2] + ZOOM_SECONDS * zoom) - cruise);
  step.applyQuaternion(camera.quaternion).y += speed * move[1];
  return step.add(camera.position).clampScalar(-REACH, REACH).sub(camera.position);
}
