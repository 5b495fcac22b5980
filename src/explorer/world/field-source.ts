/** Any other world for the streamed view. Nothing is known of it, so a few rays decide how it is shown. */
import { PerspectiveCamera, Vector3 as Vector } from 'three';
import { InputError } from '../../input/error.ts';
import { addScaled, type Vector3 } from '../../math/vector.ts';
import type { FieldWorld } from '../../world/world.ts';
import { setPose } from '../flight.ts';
import { DAYLIGHT, GLOOM } from './moods.ts';
import { nearestOpenAir } from './open-air.ts';
import type { WorldSource } from './source.ts';

/** In metres: how far back the camera stands if there is room, and how far a ray must go to have seen the sky. */
const [STAND_OFF, SKY] = [60, 200];
/** In degrees. The first that has room is taken. */
const PITCHES = [-16, -35, -70];
const HEADINGS = [25, 70, 340, 115, 295, 160, 250, 205];

const OUTDOORS = {
  usual: { distance: 512, voxel: 0.5, speed: 20 },
  mood: { ...DAYLIGHT, clear: 0.2, lamp: 0.12 },
};
const INDOORS = { usual: { distance: 64, voxel: 0.25, speed: 6 }, mood: { ...GLOOM, around: 1, shine: 0.8 } };

/** A point in the air worth looking at: over the spawn point, or else the nearest to the origin. */
function pointOfInterest(world: FieldWorld): Vector3 {
  const { gravity } = world.base;
  const near: Vector3 = 'center' in gravity ? gravity.center : [0, 0, 0];
  try {
    const feet = world.spawnPoint({ near });
    return addScaled(feet, world.upAt(feet), 1.2);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // No floor is level enough to stand on, but the world can still be flown through.
    return nearestOpenAir(world.field, near) ?? near;
  }
}

/** The ways to look at a point from above, each from as far back as there is room for. */
function viewsOf(world: FieldWorld, target: Vector3): { pose: number[]; room: number }[] {
  const camera = new PerspectiveCamera();
  return PITCHES.flatMap((pitch) =>
    HEADINGS.map((heading) => {
      setPose(camera, [...target, heading, pitch], world);
      const back = camera.getWorldDirection(new Vector()).negate().toArray();
      const room = world.raycast(target, back, { maxDistance: SKY })?.distance ?? SKY;
      return { pose: [...addScaled(target, back, Math.min(0.7 * room, STAND_OFF)), heading, pitch], room };
    }),
  );
}

export function fieldSource(name: string, world: FieldWorld): WorldSource {
  const best = viewsOf(world, pointOfInterest(world)).reduce((most, view) => (view.room > most.room ? view : most));
  const { usual, mood } = best.room === SKY ? OUTDOORS : INDOORS;
  return { parameters: {}, usual, open: () => ({ name, world, opening: () => best.pose, moodAt: () => mood }) };
}
