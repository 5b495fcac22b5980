/** A camera over a body. It looks straight down from afar, and over a planet tilts towards the horizon as it comes in. */
import { MathUtils, Vector3, type PerspectiveCamera } from 'three';
import { refusal } from '../../input/error.ts';
import { vector, type Parameter, type Vector3 as Triple } from '../../input/parameter.ts';
import { atan2, cos, exp, log, sin } from '../../math/portable.ts';
import { clamp } from '../../math/vector.ts';
import type { Gesture } from '../page/gestures.ts';
import { prefersStillness, rounded } from '../view.ts';

/** From the ground, in radii. */
const DISTANCE = { least: 0.06, most: 20 };
const MOST_LATITUDE = 89;
const MOST_TILT = 1.05;
/** The time constant of the camera's exponential smoothing, in seconds. */
const LAG = 0.13;

const ANY_ORBIT = vector({ meaning: 'Latitude, longitude and distance', default: [18, 0, 2.35], min: -360, max: 360 });

export const ORBIT: Parameter<Triple> = {
  ...ANY_ORBIT,
  read(given, parent, key) {
    const value = ANY_ORBIT.read(given, parent, key);
    if (Math.abs(value[0]) <= 90 && value[2] >= DISTANCE.least && value[2] <= DISTANCE.most) return value;
    const allowed = `[latitude, longitude, distance], with a distance from ${DISTANCE.least} to ${DISTANCE.most}`;
    throw refusal([...parent, key], given, allowed);
  },
};

const wrapped = (degrees: number): number => MathUtils.euclideanModulo(degrees + 180, 360) - 180;

/** The pose that looks at the ground in a direction. */
export function poseOver([x, y, z]: Triple, distance: number): number[] {
  return rounded([...[atan2(y, Math.sqrt(x * x + z * z)), atan2(x, z)].map(MathUtils.radToDeg), distance]);
}

export class Orbit {
  /** The up direction at the point that the camera looks at. */
  readonly up = new Vector3();
  readonly east = new Vector3();
  readonly north = new Vector3();
  readonly target = new Vector3();
  /** Latitude and longitude in degrees, and the logarithm of the distance. */
  readonly #goal = new Vector3();
  #now?: Vector3;
  #radius?: number;

  get distance(): number {
    return exp((this.#now ?? this.#goal).z);
  }

  sendTo([latitude, longitude, distance]: Triple): void {
    this.#goal.set(clamp(latitude, -MOST_LATITUDE, MOST_LATITUDE), longitude, log(distance));
  }

  pose(): number[] {
    return rounded([this.#goal.x, wrapped(this.#goal.y), exp(this.#goal.z)]);
  }

  steer({ drag, turn, move, zoom }: Gesture): void {
    const [goal, degrees] = [this.#goal, 42 * Math.min(this.distance, 4)];
    goal.x = clamp(goal.x + degrees * (drag[1] + 0.6 * turn[1]), -MOST_LATITUDE, MOST_LATITUDE);
    goal.y += (degrees * (0.6 * (turn[0] + move[0]) - drag[0])) / Math.max(cos(MathUtils.degToRad(goal.x)), 0.3);
    goal.z = clamp(goal.z - zoom - 1.5 * move[2], log(DISTANCE.least), log(DISTANCE.most));
  }

  /**
   * Returns whether the camera is still on its way. `groundAt` gives the radius of a planet's surface in a direction.
   * Without it, the camera stays outside the unit sphere and looks at its centre.
   */
  place(camera: PerspectiveCamera, seconds: number, groundAt?: (direction: Vector3) => number): boolean {
    const radiusAt = groundAt ?? ((): number => 1);
    const now = (this.#now ??= this.#goal.clone());
    now.y = this.#goal.y + wrapped(now.y - this.#goal.y);
    const share = prefersStillness() ? 1 : 1 - exp(-seconds / LAG);
    const isMoving = now.distanceTo(this.#goal) > 0.004;
    now.lerp(this.#goal, isMoving ? share : 1);

    const [latitude, longitude, { distance }] = [MathUtils.degToRad(now.x), MathUtils.degToRad(now.y), this];
    this.up.set(cos(latitude) * sin(longitude), sin(latitude), cos(latitude) * cos(longitude));
    this.east.set(cos(longitude), 0, -sin(longitude));
    this.north.crossVectors(this.up, this.east);
    // From afar the camera ignores the hills under it, or it would bob as they pass.
    const nearness = groundAt ? 1 - MathUtils.smoothstep(distance, 0.1, 1.7) : 0;
    const radius = MathUtils.lerp(1, radiusAt(this.up), nearness);
    const isRising = Math.abs(radius - (this.#radius ??= radius)) > 1e-3 * distance;
    this.#radius = isRising ? MathUtils.lerp(this.#radius, radius, share) : radius;
    this.target.copy(this.up).multiplyScalar(this.#radius);

    const tilt = MOST_TILT * nearness * nearness;
    const { position } = camera;
    position.copy(this.target).addScaledVector(this.up, distance * cos(tilt));
    position.addScaledVector(this.north, -distance * sin(tilt));
    position.setLength(Math.max(position.length(), radiusAt(position) + DISTANCE.least / 3));
    camera.up.copy(this.north).addScaledVector(this.up, tilt);
    camera.lookAt(this.target);
    camera.near = distance / 20;
    // On a portrait screen, fit the planet to the width.
    camera.zoom = Math.min(camera.aspect, 1);
    camera.updateProjectionMatrix();
    return isMoving || isRising;
  }
}
