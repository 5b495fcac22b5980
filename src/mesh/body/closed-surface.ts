/** The surface of any closed field: the net of its sampled grid, with every point then taken to the surface. */
import type { Field } from '../../field/field.ts';
import { max } from '../../field/nodes/arithmetic.ts';
import { box } from '../../field/nodes/shapes.ts';
import { ATTRIBUTES } from '../../field/program/kernel-specs.ts';
import { within, type Span, type Work } from '../../field/program/work.ts';
import { PLAIN_GREY } from '../../field/surface/attributes.ts';
import { InputError } from '../../input/error.ts';
import { addScaled, type Vector3 } from '../../math/vector.ts';
import { clearFilms } from '../checks/films.ts';
import { gaugeOf } from '../checks/gauge.ts';
import { findLostParts, gridForParts, withoutDust } from '../checks/lost-parts.ts';
import { gridForThinRuns, meshVolume, sampledVolume } from '../checks/volume.ts';
import { enclose } from '../nets/enclose.ts';
import { cellLengths, centreOf, gridAround, MARGIN, sampleCount, stretchOnto, type Grid } from '../nets/grid.ts';
import { makeManifold } from '../nets/make-manifold.ts';
import { faceWeightedNormals, sumAroundVertices, unitVectors } from '../nets/normals.ts';
import { samplesWork, type Sampled } from '../nets/sample-grid.ts';
import { netOf, type Net } from '../nets/surface-nets.ts';
import { patchSizes } from './focus.ts';
import type { Mesh } from './mesh.ts';
import type { BuildSettings } from './options.ts';
import { expandPatches } from './patches.ts';
import { PROJECT } from './project.ts';
import { sphereQuadCount } from './sphere-net.ts';
import type { Paint, Surface } from './surface.ts';

/** A base vertex may cross its whole cell, corner to corner. */
const BASE_REACH = 1.75;
const RELAXATION = { rounds: 2, share: 0.5 };
/** A grid is refined this many times at most, and to no more samples than the finest that can be asked for. */
const REFINING = { rounds: 10, samples: 1 << 24 };
/** The share of the volume that a mesh may miss: a fixed part, and what its cells may cut off a fairly slim shape. */
const VOLUME_ERROR = { fixed: 0.008, faceting: 30 };
/** On a refined grid, patches shrink until there are no more cells than this many times a ball's on the first. */
const MOST_GROWTH = 2;

export interface ClosedSurface extends Surface {
  /** Of the grid that was asked for. No refined cell is wider. */
  readonly cellSize: number;
  /** Checks a mesh of this surface against the solid. Gives a finer surface if the mesh is not its shape. */
  improve(mesh: Mesh, span: Span): Work<ClosedSurface | undefined>;
}

/** What every try at meshing one solid shares. */
interface Job {
  readonly field: Field;
  readonly settings: BuildSettings;
  readonly centre: Vector3;
  /** The samples of the grid that was asked for. */
  readonly first: Sampled;
}

/** Bounds hold at full detail, and a field with fewer octaves could stray past them. Air all round keeps it closed. */
function clearBorder(samples: Float32Array, { size: [nx, ny, nz], cellSize }: Grid): void {
  for (let z = 0; z < nz; z++) {
    for (let y = 0; y < ny; y++) {
      const onFace = z === 0 || z === nz - 1 || y === 0 || y === ny - 1;
      for (let x = 0, row = nx * (y + ny * z); x < nx; x += onFace ? 1 : nx - 1) {
        if (samples[row + x] <= 0) samples[row + x] = cellSize;
      }
    }
  }
}

/** Slides each vertex over the surface towards the middle of its quads, which rids the net of slivers. */
function relax({ positions, quads }: Net, normals: Float32Array): void {
  const sums = sumAroundVertices(positions, quads);
  const counts = new Uint8Array(positions.length / 3);
  for (const vertex of quads) counts[vertex] += 4;
  for (let at = 0; at < positions.length; at += 3) {
    const count = counts[at / 3];
    let rise = 0;
    for (let axis = at; axis < at + 3; axis++) rise += (sums[axis] / count - positions[axis]) * normals[axis];
    for (let axis = at; axis < at + 3; axis++) {
      positions[axis] += RELAXATION.share * (sums[axis] / count - positions[axis] - rise * normals[axis]);
    }
  }
}

function* paintWork(
  field: Field,
  points: Float32Array,
  normals: Float32Array,
  footprint: number,
  span: Span,
): Work<Paint> {
  if (!field.painted)
    return { colors: new Float32Array(points.length).fill(PLAIN_GREY), materials: new Float32Array(points.length / 3) };
  const [colors, materials] = yield { field, spec: ATTRIBUTES, footprint, inputs: [points, normals], span };
  return { colors, materials };
}

function* sampleSolid(field: Field, grid: Grid, span: Span): Work<Sampled> {
  const sampled = yield* samplesWork(field, grid, grid.cellSize, span);
  yield* clearFilms(gaugeOf(field, grid.cellSize, within(span, 1, 1)), sampled);
  clearBorder(sampled.samples, grid);
  makeManifold(sampled.samples, grid.size);
  return sampled;
}

/** The net, relaxed, with the line along which each vertex is to look for the surface. */
function guidedNet({ first }: Job, { grid, samples }: Sampled): Net & { readonly guides: Float32Array } {
  const net = netOf({ ...grid, samples, iso: 0 });
  for (let round = 0; round < RELAXATION.rounds; round++) relax(net, faceWeightedNormals(net));
  // The net's own normals turn smoothly around an edge, where gradients would part and leave it bare.
  // Averaging them over each vertex's quads keeps neighbouring lines from crossing on their way.
  const guides = faceWeightedNormals(net);
  unitVectors(sumAroundVertices(guides, net.quads), guides);
  if (grid !== first.grid) stretchOnto(grid, net.positions, guides);
  return { ...net, guides };
}

/** Starts again on a finer grid, or refuses because of `fault`. */
function* retry(job: Job, last: Grid, grid: Grid, fault: string, round: number, span: Span): Work<ClosedSurface> {
  if (round >= REFINING.rounds || sampleCount(grid) > REFINING.samples || sampleCount(grid) === sampleCount(last)) {
    throw new InputError(
      `the solid is too thin for a grid of ${job.settings.grid}, even refined: ${fault}; thicken it, or mesh it in pieces with tighter \`bounds\``,
    );
  }
  return yield* surfaceOn(job, yield* sampleSolid(job.field, grid, span), round + 1, span);
}

function* surfaceOn(job: Job, sampled: Sampled, round: number, span: Span): Work<ClosedSurface> {
  const { field, settings, first } = job;
  const [{ grid }, done] = [sampled, within(span, 1, 1)];
  const net = guidedNet(job, sampled);
  const missed = yield* findLostParts(gaugeOf(field, grid.cellSize, within(span, 0, 0)), first, net.positions);
  const parts = field.traits.hasNoise ? withoutDust(missed, grid, net.positions) : missed;
  if (parts.length > 0) {
    const place = parts[0].point.map((coordinate) => Number(coordinate.toPrecision(4))).join(', ');
    return yield* retry(job, grid, gridForParts(grid, parts), `the part at [${place}] is missed`, round, done);
  }
  if (net.quads.length === 0) {
    throw new InputError(
      `no sample of a grid of ${settings.grid} falls inside the solid; raise the grid, or give tighter \`bounds\``,
    );
  }
  const mostCells = MOST_GROWTH * sphereQuadCount(settings.grid) * settings.patch * settings.patch;
  let { patch } = settings;
  while (round > 0 && patch > 1 && (net.quads.length / 4) * patch * patch > mostCells) patch /= 2;
  const sizes = patchSizes(net, job.centre, { ...settings, patch });
  const footprintAt = (level: number): number => grid.cellSize / Math.max(level, settings.patch);

  function* project(
    channels: readonly Float32Array[],
    footprint: number,
    cells: number,
    share: Span,
  ): Work<Float32Array[]> {
    const reach =
      round === 0
        ? new Float32Array(channels[0].length / 3).fill(cells * grid.cellSize)
        : cellLengths(grid, channels[0], channels[1]).map((length) => cells * length);
    return yield { field, spec: PROJECT, footprint, inputs: [...channels, reach], span: share };
  }

  let whole: number | undefined;
  const [base] = yield* project([net.positions, net.guides], grid.cellSize, BASE_REACH, span);
  return {
    patches: expandPatches([base, net.guides], net.quads, sizes),
    isRadial: false,
    cellSize: first.grid.cellSize,
    paint: field.painted && ((points, normals, share) => paintWork(field, points, normals, footprintAt(patch), share)),
    *locate(channels, level, share) {
      const [positions, normals, lost] = yield* project(channels, footprintAt(level), 1, share);
      return {
        positions,
        normals,
        lost,
        ...(yield* paintWork(field, positions, normals, footprintAt(level), within(share, 1, 1))),
      };
    },
    *improve({ positions, indices }, share) {
      const across = settings.grid - 1 - 2 * MARGIN;
      const allowed = VOLUME_ERROR.fixed + VOLUME_ERROR.faceting / (across * across * settings.patch);
      const meshed = meshVolume(positions, indices);
      whole ??= yield* sampledVolume(gaugeOf(field, footprintAt(patch), share), sampled, allowed * Math.abs(meshed));
      if (Math.abs(meshed - whole) <= allowed * whole) return undefined;
      const fault = `the mesh has ${Math.round((100 * meshed) / whole)}% of its volume`;
      return yield* retry(job, grid, gridForThinRuns(sampled), fault, round, share);
    },
  };
}

export function* closedSurface(whole: Field, settings: BuildSettings, span: Span): Work<ClosedSurface> {
  const cut = settings.bounds;
  const field = cut ? max(whole, box({ size: addScaled(cut.max, cut.min, -1), center: centreOf(cut) })) : whole;
  const bounds = cut ?? (yield* enclose(field, within(span, 0, 0)));
  const first = yield* sampleSolid(field, gridAround(bounds, settings.grid), within(span, 0, 0.8));
  return yield* surfaceOn({ field, settings, centre: centreOf(bounds), first }, first, 0, within(span, 0.8, 1));
}
