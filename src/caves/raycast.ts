import { march } from '../field/queries/march.ts';
import type { Ray } from '../field/queries/ray.ts';
import { addScaled } from '../math/vector.ts';
import { doubtfulStretches, hitAt, type CaveHit } from './probe.ts';
import type { StackedCaves } from './stacked.ts';

/** In metres. The march looks between steps wherever rock is near, so it meets walls far thinner than one. */
const MARCH = { step: 0.15, tolerance: 1e-4 };

export function castRay(world: StackedCaves, ray: Ray): CaveHit | undefined {
  for (const { from, to, region } of doubtfulStretches(world, ray, 0)) {
    const distance = march(world.field, { ...ray, ...MARCH, region }, from, to);
    if (distance !== undefined)
      return hitAt(world.field, region, distance, addScaled(ray.origin, ray.direction, distance));
  }
  return undefined;
}
