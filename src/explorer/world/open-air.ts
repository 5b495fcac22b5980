/** Finds a way out for a camera that rock has closed over. */
import type { Field } from '../../field/field.ts';
import { cos, sin } from '../../math/portable.ts';
import { addScaled, type Vector3 } from '../../math/vector.ts';
import { WORLD_REACH } from '../../world/measures.ts';

/** In metres: the radius of the camera's sphere. */
export const BODY_RADIUS = 0.45;
/** Rock that is nearer than this many metres would be cut by the camera's near plane. */
const TOO_NEAR = 0.15;
/** The spheres that are searched: the radius of the first and the last in metres, and the ratio between neighbours. */
const SHELLS = { first: 0.25, last: 4096, growth: 1.15 };

/** Evenly spread, from the top down (a Fibonacci lattice). */
function spread(count: number): Vector3[] {
  return Array.from({ length: count }, (_, index) => {
    const [y, angle] = [1 - (2 * index + 1) / count, index * Math.PI * (3 - Math.sqrt(5))];
    return [Math.sqrt(1 - y * y) * cos(angle), y, Math.sqrt(1 - y * y) * sin(angle)];
  });
}

const [SEARCHED, PROBED] = [spread(256), spread(24)];

function hasRoom(field: Field, center: Vector3, radius: number): boolean {
  const points = [center, ...PROBED.map((direction) => addScaled(center, direction, radius))];
  return field.sample(points.flat()).every((value) => value > 0);
}

export const isBuried = (field: Field, eye: Vector3): boolean => !hasRoom(field, eye, TOO_NEAR);

/** About the nearest point at which the camera's sphere fits, if there is one within a few kilometres. */
export function nearestOpenAir(field: Field, from: Vector3): Vector3 | undefined {
  for (let radius = SHELLS.first; radius <= SHELLS.last; radius *= SHELLS.growth) {
    const points = SEARCHED.map((direction) => addScaled(from, direction, radius)).filter((point) =>
      point.every((part) => Math.abs(part) < WORLD_REACH),
    );
    const values = field.sample(points.flat());
    const found = points.find((point, index) => values[index] > 0 && hasRoom(field, point, BODY_RADIUS));
    if (found) return found;
  }
  return undefined;
}
