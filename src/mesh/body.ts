import { Field } from '../field/field.ts';
import { SURFACE } from '../field/nodes/radial.ts';
import type { Entry } from '../field/program.ts';
import { perform, WHOLE, type Span, type Work } from '../field/work.ts';
import { InputError, refusal } from '../input/error.ts';
import { integer, step } from '../input/parameter.ts';
import { during, isRecord, readRecord } from '../input/record.ts';
import { expandPatches, PATCH_SIZES, type Patches } from './patches.ts';
import { sphereNet, sphereQuadCount, sphereRadius } from './sphere-net.ts';

export interface BuildOptions {
  /** Samples along each side of the base grid, from 6 to 256. */
  readonly grid?: number;
  /** Each base quad becomes this many cells a side: 1, 2, 4, 8 or 16. */
  readonly patch?: number;
}

export interface Mesh {
  /** x, y, z for each vertex. */
  readonly positions: Float32Array;
  /** The field's own unit normal at each vertex. */
  readonly normals: Float32Array;
  /** Linear RGB for each vertex. */
  readonly colors: Float32Array;
  /** For each vertex, a place in `MATERIALS`. */
  readonly materials: Uint8Array;
  /** Three vertices for each triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array;
}

export const MAX_TRIANGLES = 20_000_000;

export const BUILD_PARAMETERS = {
  grid: integer({ meaning: 'Samples along each side of the base grid', default: 64, min: 6, max: 256 }),
  patch: step({ meaning: 'Cells along each side of a base quad', default: 4, steps: PATCH_SIZES }),
};

const layouts = new Map<string, Patches>();

function spherePatches(grid: number, patch: number): Patches {
  const key = `${grid} ${patch}`;
  const known = layouts.get(key);
  if (known) return known;
  const triangles = 2 * sphereQuadCount(grid) * patch * patch;
  if (triangles > MAX_TRIANGLES) {
    throw new InputError(
      `grid ${grid} with patch ${patch} makes ${triangles} triangles; the limit is ${MAX_TRIANGLES}`,
    );
  }
  const patches = expandPatches(sphereNet(grid), patch);
  layouts.clear();
  layouts.set(key, patches);
  return patches;
}

/** A planet, or any field that encloses a solid. */
export type Body = Field | { readonly field: Field };

/** Every kernel that building a body may ask for. */
export const BODY_ENTRIES: readonly Entry[] = [SURFACE];

export function fieldOf(body: unknown): Field {
  const field = isRecord(body) && 'field' in body ? body.field : body;
  if (field instanceof Field && field.type.ground) return field;
  throw refusal(['body'], body, 'a planet or a radial field');
}

/** About how many triangles a build will give, without building. It checks the options. */
export function estimateTriangles(options?: BuildOptions): number {
  const { grid, patch } = readRecord(BUILD_PARAMETERS, options);
  return 2 * sphereQuadCount(grid) * patch * patch;
}

export function* bodyWork(body: Body, options?: BuildOptions, span: Span = WHOLE): Work<Mesh> {
  const field = fieldOf(body);
  const { grid, patch } = readRecord(BUILD_PARAMETERS, options);
  const { points, indices } = spherePatches(grid, patch);
  const footprint = 1 / (sphereRadius(grid) * patch);
  const [positions, normals, colors, materials] = yield { field, entry: SURFACE, footprint, inputs: [points], span };
  return { positions, normals, colors, materials: new Uint8Array(materials), indices: indices.slice() };
}

/** A watertight mesh of a planet or a `radial` field. */
export function buildBody(body: Body, options?: BuildOptions): Mesh {
  return during('buildBody', () => perform(bodyWork(body, options)));
}
