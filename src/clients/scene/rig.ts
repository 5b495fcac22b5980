/** The perspective camera: orbiting its target, chasing it, or looking out of it. */
import { PerspectiveCamera, Plane, Quaternion, Raycaster, Vector2, Vector3 } from 'three';
import type { Camera } from '../../contract/world.ts';
import { directionOf } from '../../math/look.ts';
import { exp } from '../../math/portable.ts';
import { clamp } from '../../math/vector.ts';
import type { Pointer, Session } from '../surface/session.ts';
import { turnBetween } from '../world/motion.ts';
import type { Moment } from '../world/projection.ts';
import type { Figure } from './figure.ts';

const LEVEL = new Plane(new Vector3(0, 1, 0), 0);
/** In radians. An orbit starts with −Z ahead, as a map has it. */
const [AHEAD, ELEVATION, STEEPEST, OVER_GROUND] = [-Math.PI / 2, 0.6, 1.55, 0.1];
/** Radians for each pixel dragged. */
const [ORBITING, LOOKING] = [0.006, 0.003];
/** Time constants in seconds: of a move to another target, and of a chase's turn. */
const [MOVE, TURN] = [0.12, 0.3];
/** The camera cuts, rather than glides, to a new target further than this many times its distance. */
const FURTHEST_MOVE = 10;
/** A first-person camera has no orbit distance, so it uses this many radii of its row. */
const FIRST_PERSON_REACH = 20;

export class Rig {
  readonly camera = new PerspectiveCamera();
  readonly target = new Vector3();
  followed?: Figure;
  /** The figure that a first-person camera looks out of. */
  inside?: Figure;
  /** About how far away the things in view are. */
  reach = 1;
  /** In CSS pixels. */
  focalLength = 1;
  readonly #session: Session;
  readonly #anchor = new Vector3();
  /** The remaining offset towards the previous target, which decays to zero. */
  readonly #lag = new Vector3();
  readonly #upright = new Quaternion();
  #wanted?: Camera;
  #yaw = 0;
  #elevation = 0;
  #heading = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  place({ camera: wanted, distance, seconds, width, height }: Moment, followed: Figure | undefined): void {
    const { camera, target } = this;
    if (followed || wanted.follow === undefined) this.#anchor.copy(followed?.object.position ?? new Vector3());
    if (wanted !== this.#wanted || followed !== this.followed) this.#begin(wanted, followed, distance);
    const isInside = wanted.mode === 'first-person';
    const eased = 1 - exp(-seconds / MOVE);
    target.addVectors(this.#anchor, this.#lag.multiplyScalar(isInside ? 0 : 1 - eased));
    this.#upright.slerp(followed?.upright ?? new Quaternion(), eased);
    this.#heading += turnBetween(this.#heading, followed?.posed.heading ?? this.#heading) * (1 - exp(-seconds / TURN));
    if (followed?.ground) this.#elevation = Math.max(this.#elevation, OVER_GROUND);

    const yaw = this.#yaw + (wanted.mode === 'chase' ? this.#heading : AHEAD);
    const ahead = new Vector3(...directionOf(isInside ? this.#session.look : { yaw, pitch: -this.#elevation }));
    camera.up.set(0, 1, 0).applyQuaternion(this.#upright);
    camera.position.copy(target).addScaledVector(ahead.applyQuaternion(this.#upright), isInside ? 0 : -distance);
    camera.lookAt(ahead.add(camera.position));

    this.inside = isInside ? followed : undefined;
    this.reach = isInside ? FIRST_PERSON_REACH * (followed?.posed.radius ?? 1) : distance;
    const near = this.reach * (isInside ? 0.008 : 0.04);
    Object.assign(camera, { fov: isInside ? 68 : 45, aspect: width / height, near, far: near * 1e7 });
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.focalLength = (camera.projectionMatrix.elements[5] * height) / 2;
  }

  drag(right: number, down: number): void {
    const session = this.#session;
    if (this.#wanted?.mode === 'first-person') {
      const { yaw, pitch } = session.look;
      session.look = {
        yaw: turnBetween(0, yaw + right * LOOKING),
        pitch: clamp(pitch - down * LOOKING, -STEEPEST, STEEPEST),
      };
      return session.shell.changed();
    }
    this.#yaw += right * ORBITING;
    this.#elevation = clamp(this.#elevation + down * ORBITING, -STEEPEST, STEEPEST);
  }

  /** `x` and `y` run from −1 to 1, rightward and upward. */
  pointerAt(x: number, y: number): Pointer {
    const caster = new Raycaster();
    caster.setFromCamera(new Vector2(x, y), this.camera);
    const hit = caster.ray.intersectPlane(LEVEL, new Vector3());
    return { position: hit ? [hit.x, 0, hit.z] : undefined, direction: caster.ray.direction.toArray() };
  }

  #begin(wanted: Camera, followed: Figure | undefined, distance: number): void {
    this.#lag.subVectors(this.target, this.#anchor);
    if (!this.#wanted || this.#lag.length() > FURTHEST_MOVE * distance) {
      this.#lag.set(0, 0, 0);
      this.#upright.copy(followed?.upright ?? new Quaternion());
    }
    if (wanted !== this.#wanted)
      [this.#yaw, this.#elevation] = [0, clamp(wanted.elevation ?? ELEVATION, -STEEPEST, STEEPEST)];
    [this.#wanted, this.followed] = [wanted, followed];
    if (!followed) return;
    const { heading, pitch } = followed.posed;
    this.#heading = heading;
    if (wanted.mode === 'first-person') this.#session.look = { yaw: heading, pitch: clamp(pitch, -STEEPEST, STEEPEST) };
  }
}
