/**
 * The physics interface, implemented with deterministic Rapier 2D. It keeps no state between calls, so a save needs
 * none of it, and a game resumed from a save continues exactly as it would have.
 */
import type Rapier from '@dimforge/rapier2d-deterministic-compat';
import type { Moving, Point } from './state.ts';

export interface Disc extends Point {
  readonly radius: number;
}

/** A kinematic body: it follows its own course, whatever hits it. */
export type Obstacle = Disc & Moving;

export interface Mover extends Obstacle {
  readonly mass: number;
  readonly ax: number;
  readonly ay: number;
}

export interface Motion extends Moving {
  /** The change of speed that contacts caused. */
  readonly impact: number;
}

export interface Physics {
  /** Where each mover is after `seconds`. */
  advance(movers: readonly Mover[], obstacles: readonly Obstacle[], seconds: number): Motion[];
  /** The share of the way from `start` by (dx, dy) at which it meets the disc; Infinity if it does not. */
  cast(start: Point, dx: number, dy: number, disc: Disc): number;
  overlaps(a: Disc, b: Disc): boolean;
}

const RESTITUTION = 0.3;
/** The size of a typical object, by which Rapier scales its tolerances. */
const LENGTH_UNIT = 10;
const ORIGIN = { x: 0, y: 0 };

/** A broad-phase test. A call into Rapier costs a hundred times as much, so it is made only where this passes. */
function isNear(a: Point, b: Point, reach: number): boolean {
  const x = b.x - a.x;
  const y = b.y - a.y;
  return x * x + y * y <= reach * reach;
}

/** Semi-implicit Euler, which is all that Rapier would do for a body that touches nothing. */
function coast({ x, y, vx, vy, ax, ay }: Mover, seconds: number): Motion {
  const [nextX, nextY] = [vx + ax * seconds, vy + ay * seconds];
  return { x: x + nextX * seconds, y: y + nextY * seconds, vx: nextX, vy: nextY, impact: 0 };
}

function through(rapier: typeof Rapier): Physics {
  const { Ball, ColliderDesc, Ray, RigidBodyDesc, World } = rapier;

  /**
   * Steps the movers that are in contact in a temporary Rapier world. `motions` holds their free flight, and receives
   * the result.
   */
  function collide(touching: ReadonlyMap<Mover, number>, hit: Set<Obstacle>, motions: Motion[], seconds: number): void {
    const world = new World(ORIGIN);
    try {
      Object.assign(world, { timestep: seconds, lengthUnit: LENGTH_UNIT });
      const add = (kind: Rapier.RigidBodyDesc, disc: Disc, { vx, vy }: Moving, mass: number): Rapier.RigidBody => {
        const body = world.createRigidBody(kind.setTranslation(disc.x, disc.y).setLinvel(vx, vy).lockRotations());
        const shape = ColliderDesc.ball(disc.radius).setMass(mass).setFriction(0).setRestitution(RESTITUTION);
        world.createCollider(shape, body);
        return body;
      };
      for (const obstacle of hit) add(RigidBodyDesc.kinematicVelocityBased(), obstacle, obstacle, 1);
      const bodies = [...touching].map(
        ([mover, index]) => [add(RigidBodyDesc.dynamic(), mover, motions[index], mover.mass), index] as const,
      );
      world.step();
      for (const [body, index] of bodies) {
        const [{ x, y }, { x: vx, y: vy }] = [body.translation(), body.linvel()];
        const [dx, dy] = [vx - motions[index].vx, vy - motions[index].vy];
        motions[index] = { x, y, vx, vy, impact: Math.sqrt(dx * dx + dy * dy) };
      }
    } finally {
      world.free();
    }
  }

  return {
    advance(movers, obstacles, seconds) {
      const motions = movers.map((mover) => coast(mover, seconds));
      const [touching, hit] = [new Map<Mover, number>(), new Set<Obstacle>()];
      movers.forEach((mover, index) => {
        for (const obstacle of obstacles) {
          if (!isNear(mover, obstacle, mover.radius + obstacle.radius)) continue;
          touching.set(mover, index);
          hit.add(obstacle);
        }
        for (let other = 0; other < index; other++) {
          if (!isNear(mover, movers[other], mover.radius + movers[other].radius)) continue;
          touching.set(mover, index).set(movers[other], other);
        }
      });
      if (touching.size > 0) collide(touching, hit, motions, seconds);
      return motions;
    },
    cast(start, dx, dy, disc) {
      if (!isNear(start, disc, disc.radius + Math.abs(dx) + Math.abs(dy))) return Infinity;
      // From the disc's centre, so that float32 loses nothing far from the middle of a zone.
      const ray = new Ray({ x: start.x - disc.x, y: start.y - disc.y }, { x: dx, y: dy });
      const share = new Ball(disc.radius).castRay(ray, ORIGIN, 0, 1, true);
      return share >= 0 ? share : Infinity;
    },
    overlaps(a, b) {
      if (!isNear(a, b, 2 * (a.radius + b.radius))) return false;
      return new Ball(a.radius).intersectsShape(ORIGIN, 0, new Ball(b.radius), { x: b.x - a.x, y: b.y - a.y }, 0);
    },
  };
}

export async function loadPhysics(): Promise<Physics> {
  const { default: rapier } = await import('@dimforge/rapier2d-deterministic-compat');
  await rapier.init();
  return through(rapier);
}
