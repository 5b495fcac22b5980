import type { CaveWorld } from '../../caves/world.ts';
import { directionOf } from '../../math/look.ts';
import { cos, sin } from '../../math/portable.ts';
import { addScaled, clamp, length, scaled, type Vector3 } from '../../math/vector.ts';
import { WORLD_REACH } from '../../world/measures.ts';
import { slide } from '../../world/queries/slide.ts';
import type { Controls, Flyer } from './state.ts';
import { FLYER, TOOL } from './tuning.ts';

const UP: Vector3 = [0, 1, 0];
/** In metres a second: a flyer that is slower than this stops, and then needs no collision query. */
const STILL = 0.02;
/** So that no brush lies outside the world. */
const EDGE = WORLD_REACH - 2 * TOOL.reach;
const START_POSITIONS = 12;
const GOLDEN_ANGLE = 2.39996;

export const idle = (): Controls => ({ forward: 0, right: 0, up: 0, turn: 0 });

export type Pose = Pick<Flyer, 'position' | 'yaw' | 'pitch'>;

/** The positions around the world's spawn point that have a floor, facing that point. Rows take them in turn. */
export function startingPoses(world: CaveWorld): Pose[] {
  const middle = slide(world, addScaled(world.spawnPoint(), UP, 1), scaled(UP, FLYER.hover - 1), FLYER.radius);
  const ring = Array.from({ length: START_POSITIONS }, (_, index) => {
    const heading = { yaw: (index * GOLDEN_ANGLE) % (2 * Math.PI), pitch: 0 };
    return { ...heading, position: slide(world, middle, scaled(directionOf(heading), -FLYER.apart), FLYER.radius) };
  });
  const floored = ring.filter(({ position }) =>
    world.raycast(position, [0, -1, 0], { maxDistance: FLYER.hover + 0.5 }),
  );
  return floored.length > 0 ? floored : [{ position: middle, yaw: 0, pitch: 0 }];
}

/** `move` gives where a flyer ends after a step. */
export function fly(flyer: Flyer, seconds: number, move: (start: Vector3, step: Vector3) => Vector3): void {
  const { forward, right, up, turn } = flyer.controls;
  flyer.yaw = (flyer.yaw + turn * FLYER.turning * seconds) % (2 * Math.PI);
  const level = addScaled(scaled(directionOf(flyer), forward), [-sin(flyer.yaw), 0, cos(flyer.yaw)], right);
  const push = addScaled(level, UP, up);
  const wanted = scaled(push, FLYER.speed / Math.max(1, length(push)));
  const velocity = addScaled(flyer.velocity, addScaled(wanted, flyer.velocity, -1), FLYER.agility * seconds);
  if (length(velocity) < STILL) return void (flyer.velocity = [0, 0, 0]);
  const [x, y, z] = move(flyer.position, scaled(velocity, seconds));
  const position: Vector3 = [clamp(x, -EDGE, EDGE), clamp(y, -EDGE, EDGE), clamp(z, -EDGE, EDGE)];
  const moved = scaled(addScaled(position, flyer.position, -1), 1 / seconds);
  // A collision may slow a flyer, but being pushed out of rock must not speed it up.
  flyer.velocity = scaled(moved, Math.min(1, length(velocity) / Math.max(length(moved), STILL)));
  flyer.position = position;
}
