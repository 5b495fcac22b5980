/** Whether the reference player can stand somewhere. */
import type { Hit, SweepHit } from '../../field/queries/hit.ts';
import type { RaycastOptions } from '../../field/queries/ray.ts';
import { addScaled, dot, scaled, type Vector3 } from '../../math/vector.ts';
import { PLAYER } from '../measures.ts';

/** The queries that every world answers. */
export interface Collider {
  raycast(origin: Vector3, direction: Vector3, options?: RaycastOptions): Hit | undefined;
  sweepSphere(origin: Vector3, direction: Vector3, radius: number, options?: RaycastOptions): SweepHit | undefined;
  upAt(point: Vector3): Vector3;
}

/** The cosine of the steepest floor, and the most that it may lie below the feet, in metres. */
const FLOOR = { level: 0.85, gap: 0.08 };

/** Where the feet come to rest within `maxDistance` under a point, if the floor is level and the capsule is clear. */
export function standingPoint(world: Collider, center: Vector3, maxDistance: number): Vector3 | undefined {
  const { radius, height } = PLAYER;
  const up = world.upAt(center);
  const floor = world.raycast(center, scaled(up, -1), { maxDistance });
  if (!floor || dot(floor.normal, up) < FLOOR.level) return undefined;
  const rest = world.sweepSphere(center, scaled(up, -1), radius, { maxDistance });
  if (!rest || dot(rest.center, up) - radius - dot(floor.position, up) > FLOOR.gap) return undefined;
  const overhead = world.sweepSphere(rest.center, up, radius, { maxDistance: height - 2 * radius });
  return overhead ? undefined : addScaled(rest.center, up, -radius);
}
