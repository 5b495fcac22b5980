import { indices, polar } from '../../../galaxy/measure.ts';
import type { Vector3 } from '../../../math/vector.ts';
import type { Primitive } from './gltf.ts';

const [RINGS, SIDES] = [40, 48];

const positions = indices(RINGS + 1).flatMap((ring) => {
  const [y, radius] = polar(1, (Math.PI * ring) / RINGS);
  return indices(SIDES).map((side): Vector3 => {
    const [x, z] = polar(radius, (2 * Math.PI * side) / SIDES);
    return [x, y, z];
  });
});

const triangles = indices(RINGS * SIDES).flatMap((corner) => {
  const next = corner - (corner % SIDES) + ((corner + 1) % SIDES);
  return [corner, next, corner + SIDES, next, next + SIDES, corner + SIDES];
});

/** A smooth unit sphere, painted by position. */
export function globe(finish: Primitive['finish'], colorAt: (position: Vector3) => readonly number[]): Primitive {
  return {
    positions,
    triangles,
    finish,
    colors: positions.map(colorAt),
    normals: finish === 'solid' ? positions : undefined,
  };
}
