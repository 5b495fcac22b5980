/** The surface of any closed field: the net of its sampled grid, with every point then taken to the surface. */
import type { Field } from '../../field/field.ts';
import { max } from '../../field/nodes/arithmetic.ts';
import { box } from '../../field/nodes/shapes.ts';
import { ATTRIBUTES } from '../../field/program/kernel-specs.ts';
import { within, type Span, type Work } from '../../field/program/work.ts';
import { PLAIN_GREY } from '../../field/surface/attributes.ts';
import { InputError } from '../../input/error.ts';
import { addScaled, scaled, type Box, type Vector3 } from '../../math/vector.ts';
import { enclose, longestSide } from '../nets/enclose.ts';
import { makeManifold } from '../nets/make-manifold.ts';
import { faceWeightedNormals, sumAroundVertices, unitVectors } from '../nets/normals.ts';
import { samplesWork, type Grid } from '../nets/sample-grid.ts';
import { surfaceNets, type Net } from '../nets/surface-nets.ts';
import { patchSizes } from './focus.ts';
import type { BuildSettings } from './options.ts';
import { expandPatches } from './patches.ts';
import { PROJECT } from './project.ts';
import type { Paint, Surface } from './surface.ts';

/** Cells of air around the solid, as around a planet's sphere. */
const MARGIN = 1.5;
/** A base vertex may cross its whole cell, corner to corner. */
const BASE_REACH = 1.75;
const RELAXATION = { rounds: 2, share: 0.5 };

function centreOf({ min, max }: Box): Vector3 {
  return scaled(addScaled(min, max, 1), 0.5);
}

function gridAround(bounds: Box, samples: number): Grid {
  const cellSize = longestSide(bounds) / (samples - 1 - 2 * MARGIN);
  const farthest = Math.max(...[...bounds.min, ...bounds.max].map(Math.abs));
  if (!(cellSize > 1e-5 * farthest && cellSize > 1e-9)) {
    throw new InputError(
      `the solid is too small for float32 where it lies, ${farthest} from the origin; move or enlarge it`,
    );
  }
  const [x, y, z] = bounds.min.map((low, axis) =>
    Math.min(samples, Math.ceil((bounds.max[axis] - low) / cellSize + 2 * MARGIN) + 1),
  );
  return { size: [x, y, z], origin: addScaled(centreOf(bounds), [x - 1, y - 1, z - 1], -cellSize / 2), cellSize };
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
  counts.forEach((count, vertex) => {
    const at = 3 * vertex;
    let rise = 0;
    for (let axis = at; axis < at + 3; axis++) rise += (sums[axis] / count - positions[axis]) * normals[axis];
    for (let axis = at; axis < at + 3; axis++) {
      positions[axis] += RELAXATION.share * (sums[axis] / count - positions[axis] - rise * normals[axis]);
    }
  });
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

export function* closedSurface(whole: Field, settings: BuildSettings, span: Span): Work<Surface> {
  const cut = settings.bounds;
  const field = cut ? max(whole, box({ size: addScaled(cut.max, cut.min, -1), center: centreOf(cut) })) : whole;
  const bounds = cut ?? (yield* enclose(field, within(span, 0, 0)));
  const grid = gridAround(bounds, settings.grid);
  const samples = yield* samplesWork(field, grid, grid.cellSize, within(span, 0, 0.8));
  clearBorder(samples, grid);
  makeManifold(samples, grid.size);
  const net = surfaceNets({ samples, ...grid });
  if (net.quads.length === 0) {
    throw new InputError(
      `no sample of a grid of ${settings.grid} falls inside the solid; raise the grid, or give tighter \`bounds\``,
    );
  }
  const sizes = patchSizes(net, centreOf(bounds), settings);

  function* project(
    channels: readonly Float32Array[],
    level: number,
    cells: number,
    share: Span,
  ): Work<Float32Array[]> {
    const reach = new Float32Array(channels[0].length / 3).fill(cells * grid.cellSize);
    return yield { field, spec: PROJECT, footprint: grid.cellSize / level, inputs: [...channels, reach], span: share };
  }

  for (let round = 0; round < RELAXATION.rounds; round++) relax(net, faceWeightedNormals(net));
  // The net's own normals turn smoothly around an edge, where gradients would part and leave it bare.
  // Averaging them over each vertex's quads keeps neighbouring lines from crossing on their way.
  const guides = faceWeightedNormals(net);
  unitVectors(sumAroundVertices(guides, net.quads), guides);
  const [base] = yield* project([net.positions, guides], 1, BASE_REACH, within(span, 0.8, 1));
  return {
    patches: expandPatches([base, guides], net.quads, sizes),
    isRadial: false,
    paint:
      field.painted &&
      ((points, normals, share) => paintWork(field, points, normals, grid.cellSize / settings.patch, share)),
    *locate(channels, level, share) {
      const [positions, normals, lost] = yield* project(channels, level, 1, share);
      return {
        positions,
        normals,
        lost,
        ...(yield* paintWork(field, positions, normals, grid.cellSize / level, within(share, 1, 1))),
      };
    },
  };
}
