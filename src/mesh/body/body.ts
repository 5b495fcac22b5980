import type { Field } from '../../field/field.ts';
import { checkColors } from '../../field/finite.ts';
import { radialGlobe } from '../../field/node.ts';
import { ATTRIBUTES, QUICK_BOUND, VALUE } from '../../field/program/kernel-specs.ts';
import type { KernelSpec } from '../../field/program/program.ts';
import { perform, WHOLE, within, type Span, type Work } from '../../field/program/work.ts';
import { SURFACE } from '../../field/surface/radial.ts';
import { InputError } from '../../input/error.ts';
import { readRecord, withErrorContext } from '../../input/record.ts';
import { untangled } from '../checks/untangle.ts';
import { snapCreases } from '../creases/creases.ts';
import { translatePoints } from '../triples.ts';
import { triangulate } from './cells.ts';
import { closedSurface } from './closed-surface.ts';
import { paintCreases } from './crease-paint.ts';
import type { Mesh } from './mesh.ts';
import { BUILD_PARAMETERS, type BuildOptions, type BuildSettings } from './options.ts';
import { PROJECT } from './project.ts';
import { radialSurface } from './radial-surface.ts';
import { fieldOf, type Body } from './request.ts';
import { locateAll, type Surface } from './surface.ts';

/** Every kernel that building a body may ask for. */
export const BODY_KERNELS: readonly KernelSpec[] = [SURFACE, PROJECT, VALUE, QUICK_BOUND, ATTRIBUTES];

const trianglesOfLayouts = new WeakMap<Uint32Array, Uint32Array>();

/** Radial bodies of one size share their cells. */
function sharedTriangles(cells: Uint32Array): Uint32Array {
  const indices = trianglesOfLayouts.get(cells) ?? triangulate(cells);
  trianglesOfLayouts.set(cells, indices);
  return indices;
}

function* meshOf(surface: Surface, settings: BuildSettings, span: Span): Work<Mesh> {
  const { channels, levels, cells } = surface.patches;
  const located = settings.creases ? 0.6 : 1;
  const smooth = yield* locateAll(surface, channels, levels, within(span, 0, located));
  const sharp = settings.creases ? yield* snapCreases(surface, smooth, within(span, located, 1)) : undefined;
  if (sharp) yield* paintCreases(surface, sharp, within(span, 1, 1));
  const { samples, creases, indices } = sharp ?? {
    samples: smooth,
    creases: new Uint8Array(levels.length),
    indices: surface.isRadial ? sharedTriangles(cells).slice() : triangulate(cells),
  };
  const { positions, normals, colors, materials } = samples;
  return { positions, normals, colors, materials: new Uint8Array(materials), creases, indices };
}

function checked(field: Field, mesh: Mesh): Mesh {
  if (field.painted) checkColors(mesh.colors, mesh.positions);
  return mesh;
}

/** The mesh of a solid that is not radial, refined until it is the solid's shape. `left` counts its crossed triangles. */
function* solidMesh(field: Field, settings: BuildSettings, span: Span): Work<{ mesh: Mesh; left: number }> {
  const done = within(span, 1, 1);
  let surface = yield* closedSurface(field, settings, within(span, 0, 0.2));
  for (let share = within(span, 0.2, 1); ; share = done) {
    const mesh = yield* meshOf(surface, settings, share);
    let finer = yield* surface.improve(mesh, done);
    const clean = finer ? { mesh, left: 0 } : untangled(mesh, surface.cellSize);
    if (clean.mesh !== mesh) finer = yield* surface.improve(clean.mesh, done);
    if (!finer) return clean;
    surface = finer;
  }
}

/**
 * A small knot that will not come out is an accident of where the samples fell, so grids of the next sizes are tried:
 * larger ones, unless the grid is near its limit. Many crossed triangles mean a field too fine for any of them.
 */
const KNOT = { triangles: 8, tries: 2, roomyGrid: 128 };

export function* bodyWork(body: Body, options?: BuildOptions, span: Span = WHOLE): Work<Mesh> {
  const field = fieldOf(body);
  const settings = readRecord(BUILD_PARAMETERS, options);
  const { endless } = field.traits;
  if (endless && !settings.bounds)
    throw new InputError(
      `${endless.name} has no end; from code, give bounds to mesh a box of it, or stream it with streamWorld`,
    );
  const globe = settings.bounds ? undefined : radialGlobe(field);
  if (globe) {
    const mesh = yield* meshOf(radialSurface(field, globe, settings), settings, span);
    translatePoints(mesh.positions, globe.center);
    return checked(field, mesh);
  }
  let best = yield* solidMesh(field, settings, span);
  for (let extra = 1; extra <= KNOT.tries && best.left > 0 && best.left <= KNOT.triangles; extra++) {
    const grid = settings.grid + (settings.grid < KNOT.roomyGrid ? extra : -extra);
    const other = yield* solidMesh(field, { ...settings, grid }, within(span, 1, 1));
    if (other.left < best.left) best = other;
  }
  return checked(field, best.mesh);
}

/** A watertight mesh of a planet, or of any closed field. */
export function buildBody(body: Body, options?: BuildOptions): Mesh {
  return withErrorContext('buildBody', () => perform(bodyWork(body, options)));
}
