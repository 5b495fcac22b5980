/** Reads a planet's ground at full detail, in one evaluation for each direction. */
import { COVERS, type Cover } from '../cover/rule.ts';
import type { Field } from '../field/field.ts';
import { checkRadii } from '../field/finite.ts';
import { evaluate } from '../field/program/work.ts';
import { SURFACE } from '../field/surface/radial.ts';
import { InputError } from '../input/error.ts';
import { angleBetween, length, normalized, vectorAt, type Vector3 } from '../math/vector.ts';
import { WATERS, type Water } from './climate/parameters.ts';
import { weatherAt } from './climate/query.ts';
import { MATERIALS, type Material } from './paint.ts';
import type { PlanetValues } from './parameters.ts';

export interface SurfacePoint {
  readonly position: Vector3;
  readonly normal: Vector3;
  /** Linear RGB. */
  readonly color: Vector3;
  readonly material: Material;
  /** What stands over this ground, up to sea level. */
  readonly water: Water;
  /** Snow on the ground, or ice on the water over it. */
  readonly cover: Cover;
  /** In radii, above the unit sphere. */
  readonly height: number;
  /** In radians, from level. */
  readonly slope: number;
}

export interface PlanetHit extends SurfacePoint {
  /** From the ray's origin, in radii. */
  readonly distance: number;
}

/** Three numbers for each point, but for the last three, which hold indices into `MATERIALS`, `WATERS` and `COVERS`. */
export interface SurfacePoints {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
  readonly materials: Uint8Array;
  readonly waters: Uint8Array;
  readonly covers: Uint8Array;
}

/** Beyond these, a direction's squared length would leave float32. */
const [SHORTEST, LONGEST] = [1e-12, 1e18];

export function checkDirections(directions: Float32Array): Float32Array {
  for (let at = 0; at < directions.length; at += 3) {
    const size = Math.max(Math.abs(directions[at]), Math.abs(directions[at + 1]), Math.abs(directions[at + 2]));
    if (size >= SHORTEST && size <= LONGEST) continue;
    const found = `direction ${at / 3} is [${directions.subarray(at, at + 3).join(', ')}]`;
    throw new InputError(`${found}; expected a length from ${SHORTEST} to ${LONGEST}`, ['directions', at]);
  }
  return directions;
}

export function groundsAt(field: Field, directions: Float32Array): SurfacePoints {
  const [positions, normals, colors, ids] = evaluate({ field, spec: SURFACE, footprint: 0, inputs: [directions] });
  checkRadii(positions, directions);
  return {
    positions,
    normals,
    colors,
    materials: new Uint8Array(ids),
    ...weatherAt(field.values as PlanetValues, positions),
  };
}

export function pointOf(points: SurfacePoints, index: number): SurfacePoint {
  const { positions, normals, colors, materials, waters, covers } = points;
  const [position, normal] = [vectorAt(positions, index), vectorAt(normals, index)];
  return {
    position,
    normal,
    color: vectorAt(colors, index),
    material: MATERIALS[materials[index]],
    water: WATERS[waters[index]],
    cover: COVERS[covers[index]],
    height: length(position) - 1,
    slope: angleBetween(position, normal),
  };
}

export function groundAt(field: Field, direction: Vector3): SurfacePoint {
  return pointOf(groundsAt(field, Float32Array.from(normalized(direction))), 0);
}
