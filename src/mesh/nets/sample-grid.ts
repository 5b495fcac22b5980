/**
 * Samples a closed field on any grid, skipping the blocks that its bounds prove to be all solid or all air. It asks for
 * two large evaluations, which a pool can share out. Chunks need many small ones, and use field/sampling/grid.ts.
 */
import type { Field } from '../../field/field.ts';
import { checkFinite } from '../../field/finite.ts';
import { QUICK_BOUND, VALUE } from '../../field/program/kernel-specs.ts';
import { within, type Span, type Work } from '../../field/program/work.ts';
import { boxesBetween } from './enclose.ts';
import { sampleCount, type Axes, type Grid } from './grid.ts';

export interface Sampled {
  readonly grid: Grid;
  readonly samples: Float32Array;
  /** A low and a high for each block, unless the grid is so small that every sample was taken. */
  readonly ranges?: Float32Array;
}

/** Cells along each side of a block. */
export const BLOCK = 4;
/** On a grid of no more samples than this, the surface is near every block, and proofs would only cost. */
const FEW_SAMPLES = 4096;

function everyPoint([xs, ys, zs]: Axes): Float32Array {
  const points = new Float32Array(3 * xs.length * ys.length * zs.length);
  for (let z = 0, at = 0; z < zs.length; z++) {
    for (let y = 0; y < ys.length; y++) {
      for (let x = 0; x < xs.length; x++, at += 3) {
        points[at] = xs[x];
        points[at + 1] = ys[y];
        points[at + 2] = zs[z];
      }
    }
  }
  return points;
}

/** The points of the blocks that `ranges` leave in doubt, and their indices into `samples`. It marks the solid ones there. */
function doubtfulPoints(
  [xs, ys, zs]: Axes,
  ranges: Float32Array,
  samples: Float32Array,
  inside: number,
): { points: Float32Array; indices: Uint32Array } {
  const [nx, ny, nz] = [xs.length, ys.length, zs.length];
  const taken = new Uint8Array(samples.length);
  const [points, indices] = [new Float32Array(3 * samples.length), new Uint32Array(samples.length)];
  let count = 0;
  for (let z0 = 0, block = 0; z0 < nz - 1; z0 += BLOCK) {
    for (let y0 = 0; y0 < ny - 1; y0 += BLOCK) {
      for (let x0 = 0; x0 < nx - 1; x0 += BLOCK, block++) {
        if (ranges[2 * block] > 0) continue;
        const isSolid = ranges[2 * block + 1] <= 0;
        const x1 = Math.min(x0 + BLOCK, nx - 1);
        for (let z = z0; z <= z0 + BLOCK && z < nz; z++) {
          for (let y = y0; y <= y0 + BLOCK && y < ny; y++) {
            for (let x = x0, at = x0 + nx * (y + ny * z); x <= x1; x++, at++) {
              if (isSolid) samples[at] = inside;
              if (isSolid || taken[at]) continue;
              taken[at] = 1;
              points[3 * count] = xs[x];
              points[3 * count + 1] = ys[y];
              points[3 * count + 2] = zs[z];
              indices[count++] = at;
            }
          }
        }
      }
    }
  }
  return { points: points.subarray(0, 3 * count), indices: indices.subarray(0, count) };
}

function scatter(values: Float32Array, indices: Uint32Array, samples: Float32Array): Float32Array {
  for (let at = 0; at < indices.length; at++) samples[indices[at]] = values[at];
  return samples;
}

/**
 * A skipped sample gets the right sign and no more. Blocks share their faces, so both ends of any crossed
 * edge lie in one block that is not proven, and the mesh is the same as with nothing skipped.
 */
export function* samplesWork(field: Field, grid: Grid, footprint: number, span: Span): Work<Sampled> {
  const [axes, count] = [grid.axes, sampleCount(grid)];
  if (count <= FEW_SAMPLES) {
    const points = everyPoint(axes);
    return { grid, samples: checkFinite((yield { field, spec: VALUE, footprint, inputs: [points], span })[0], points) };
  }
  const cuts = axes.map((axis) => axis.filter((_, step) => step % BLOCK === 0 || step === axis.length - 1));
  const [ranges] = yield {
    field,
    spec: QUICK_BOUND,
    footprint,
    inputs: [boxesBetween(cuts)],
    span: within(span, 0, 0.1),
  };
  const samples = new Float32Array(count).fill(grid.cellSize);
  const { points, indices } = doubtfulPoints(axes, ranges, samples, -grid.cellSize);
  const [values] = yield { field, spec: VALUE, footprint, inputs: [points], span: within(span, 0.1, 1) };
  return { grid, samples: scatter(checkFinite(values, points), indices, samples), ranges };
}
