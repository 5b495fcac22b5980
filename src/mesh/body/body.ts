import { Field } from '../../field/field.ts';
import { checkColors } from '../../field/finite.ts';
import { radialGlobe } from '../../field/node.ts';
import { ATTRIBUTES, QUICK_BOUND, VALUE } from '../../field/program/kernel-specs.ts';
import type { KernelSpec } from '../../field/program/program.ts';
import { perform, WHOLE, within, type Span, type Work } from '../../field/program/work.ts';
import { SURFACE } from '../../field/surface/radial.ts';
import { InputError, refusal } from '../../input/error.ts';
import { isRecord, readRecord, withErrorContext } from '../../input/record.ts';
import { snapCreases } from '../creases/creases.ts';
import { translatePoints } from '../triples.ts';
import { triangulate } from './cells.ts';
import { closedSurface } from './closed-surface.ts';
import { paintCreases } from './crease-paint.ts';
import { BUILD_PARAMETERS, type BuildOptions } from './options.ts';
import { PROJECT } from './project.ts';
import { radialSurface } from './radial-surface.ts';
import { sphereQuadCount } from './sphere-net.ts';
import { locateAll } from './surface.ts';

/** A planet, or any field that encloses a solid. */
export type Body = Field | { readonly field: Field };

/** A vertex on a crease is repeated, at the very same position, with a normal for each side. */
export interface Mesh {
  /** x, y, z for each vertex. */
  readonly positions: Float32Array;
  /** The field's own unit normal at each vertex. */
  readonly normals: Float32Array;
  /** Linear RGB for each vertex. */
  readonly colors: Float32Array;
  /** For each vertex, an index into the field's `materials`, which for a planet are `MATERIALS`. */
  readonly materials: Uint8Array;
  /** For each vertex, 1 if it lies on a crease. */
  readonly creases: Uint8Array;
  /** Three vertices for each triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array;
}

/** Every kernel that building a body may ask for. */
export const BODY_KERNELS: readonly KernelSpec[] = [SURFACE, PROJECT, VALUE, QUICK_BOUND, ATTRIBUTES];

export function fieldOf(body: unknown): Field {
  const field = isRecord(body) && 'field' in body ? body.field : body;
  if (field instanceof Field) return field;
  if (isRecord(body) && 'edits' in body) {
    throw new InputError(
      body.kind === 'edits'
        ? 'body is an edits file; apply it to a cave world with world.edit(loadEdits(file))'
        : "body is a cave world's definition; open it with loadDefinition",
    );
  }
  throw refusal(['body'], body, 'a planet or a field');
}

/** About how many triangles a build will give, without building. It checks the options. */
export function estimateTriangles(options?: BuildOptions): number {
  const { grid, patch, focus } = readRecord(BUILD_PARAMETERS, options);
  const focused = focus ? Math.min(1, (focus.radius * focus.radius) / 4) * focus.patch * focus.patch : 0;
  return 2 * sphereQuadCount(grid) * (patch * patch + focused);
}

const trianglesOfLayouts = new WeakMap<Uint32Array, Uint32Array>();

/** Radial bodies of one size share their cells. */
function sharedTriangles(cells: Uint32Array): Uint32Array {
  const indices = trianglesOfLayouts.get(cells) ?? triangulate(cells);
  trianglesOfLayouts.set(cells, indices);
  return indices;
}

export function* bodyWork(body: Body, options?: BuildOptions, span: Span = WHOLE): Work<Mesh> {
  const field = fieldOf(body);
  const settings = readRecord(BUILD_PARAMETERS, options);
  const { endless } = field.traits;
  if (endless && !settings.bounds)
    throw new InputError(
      `${endless.name} has no end; from code, give bounds to mesh a box of it, or stream it with streamWorld`,
    );
  const globe = settings.bounds ? undefined : radialGlobe(field);
  const [laidOut, located] = [globe ? 0 : 0.2, settings.creases ? 0.6 : 1];
  const surface = globe
    ? radialSurface(field, globe, settings)
    : yield* closedSurface(field, settings, within(span, 0, laidOut));

  const { channels, levels, cells } = surface.patches;
  const smooth = yield* locateAll(surface, channels, levels, within(span, laidOut, located));
  const sharp = settings.creases ? yield* snapCreases(surface, smooth, within(span, located, 1)) : undefined;
  if (sharp) yield* paintCreases(surface, sharp, within(span, 1, 1));
  const { samples, creases, indices } = sharp ?? {
    samples: smooth,
    creases: new Uint8Array(levels.length),
    indices: globe ? sharedTriangles(cells).slice() : triangulate(cells),
  };
  const { positions, normals, colors, materials } = samples;
  if (globe) translatePoints(positions, globe.center);
  if (field.painted) checkColors(colors, positions);
  return { positions, normals, colors, materials: new Uint8Array(materials), creases, indices };
}

/** A watertight mesh of a planet, or of any closed field. */
export function buildBody(body: Body, options?: BuildOptions): Mesh {
  return withErrorContext('buildBody', () => perform(bodyWork(body, options)));
}
