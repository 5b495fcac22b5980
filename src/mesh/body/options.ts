import { readBox } from '../../field/arguments.ts';
import { LIMITS } from '../../field/node.ts';
import { InputError, refusal, type Path } from '../../input/error.ts';
import {
  direction,
  flag,
  integer,
  number,
  optional,
  step,
  vector,
  type Parameter,
  type Resolved,
} from '../../input/parameter.ts';
import { group } from '../../input/record.ts';
import type { Box, Vector3 } from '../../math/vector.ts';
import { PATCH_SIZES } from './patches.ts';

/** Raises the patch size near one place. */
export interface Focus {
  /** From the middle of the body to that place. */
  readonly direction: Vector3;
  /** How far from it, in radians. On a planet that is also the distance over the ground, in radii. */
  readonly radius?: number;
  readonly patch?: number;
}

export interface BuildOptions {
  /** Samples along the longest side of the base grid, from 6 to 256. */
  readonly grid?: number;
  /** Each base quad becomes this many cells a side: 1, 2, 4, 8 or 16. */
  readonly patch?: number;
  readonly focus?: Focus;
  /** Whether crests, rims and edges are found and kept sharp. They are unless this is false. */
  readonly creases?: boolean;
  /** The part of a field to mesh; what lies outside is cut off. Unless given, the whole solid is found. */
  readonly bounds?: Box;
}

export const MAX_TRIANGLES = 20_000_000;

const corner = (meaning: string): Parameter<Vector3> =>
  vector({ meaning, min: -LIMITS.magnitude, max: LIMITS.magnitude });

const BOUNDS: Parameter<Box> = {
  ...group('The part of a field to mesh', { min: corner('The least corner'), max: corner('The greatest corner') }),
  read(given: unknown, parent: Path, key: string | number): Box {
    const box = readBox(given, String(key));
    const fits = box.min.every(
      (low, axis) => low < box.max[axis] && Math.max(-low, box.max[axis]) <= LIMITS.magnitude / 2,
    );
    if (fits) return box;
    throw refusal(
      [...parent, key, 'max'],
      box.max,
      `more than min on every axis, with both within ±${LIMITS.magnitude / 2}`,
    );
  },
};

export const BUILD_PARAMETERS = {
  grid: integer({ meaning: 'Samples along the longest side of the base grid', default: 64, min: 6, max: 256 }),
  patch: step({ meaning: 'Cells along each side of a base quad', default: 4, steps: PATCH_SIZES }),
  focus: optional(
    group('Raises the patch size near one place', {
      direction: direction({ meaning: 'From the middle of the body to that place' }),
      radius: number({ meaning: 'How far from it', unit: 'radians', default: 0.25, min: 0, max: 3.2 }),
      patch: step({ meaning: 'The patch size there', default: 16, steps: PATCH_SIZES }),
    }),
  ),
  creases: flag({ meaning: 'Keeps crests, rims and edges sharp', default: true }),
  bounds: optional(BOUNDS),
};

export type BuildSettings = Resolved<typeof BUILD_PARAMETERS>;

export function checkTriangles(triangles: number, { grid, patch, focus }: BuildOptions): void {
  if (triangles <= MAX_TRIANGLES) return;
  const what = `grid ${grid} with patch ${patch}${focus ? ' and that focus' : ''}`;
  throw new InputError(`${what} makes ${triangles} triangles; the limit is ${MAX_TRIANGLES}`);
}
