/** Samples a field on a grid, skipping the blocks that its bounds prove to be all solid or all air. */
import { BOUND, VALUE } from '../field/entries.ts';
import type { Field } from '../field/field.ts';
import { within, type Span, type Work } from '../field/work.ts';
import { InputError } from '../input/error.ts';
import type { Vector3 } from '../math/vector.ts';
import { boxesBetween } from './enclose.ts';

export interface Grid {
  readonly size: Vector3;
  readonly origin: Vector3;
  readonly cellSize: number;
}

/** Cells along each side of a block. */
const BLOCK = 4;

/**
 * A skipped sample gets the right sign and no more. Blocks share their faces, so both ends of any crossed
 * edge lie in one block that is not proven, and the mesh is the same as with nothing skipped.
 */
export function* sampleGrid(field: Field, { size, origin, cellSize }: Grid, footprint: number, span: Span): Work<Float32Array> {
  const [nx, ny, nz] = size;
  const axes = size.map((count, axis) =>
    Float32Array.from({ length: count }, (_, step) => origin[axis] + step * cellSize),
  );
  const cuts = axes.map((axis) => axis.filter((_, step) => step % BLOCK === 0 || step === axis.length - 1));
  const [ranges] = yield { field, entry: BOUND, footprint, inputs: [boxesBetween(cuts)], span: within(span, 0, 0.1) };

  const samples = new Float32Array(nx * ny * nz).fill(cellSize);
  const needed = new Uint8Array(samples.length);
  for (let z0 = 0, block = 0; z0 < nz - 1; z0 += BLOCK) {
    for (let y0 = 0; y0 < ny - 1; y0 += BLOCK) {
      for (let x0 = 0; x0 < nx - 1; x0 += BLOCK, block++) {
        if (ranges[2 * block] > 0) continue;
        const solid = ranges[2 * block + 1] <= 0;
        for (let z = z0; z <= z0 + BLOCK && z < nz; z++) {
          for (let y = y0; y <= y0 + BLOCK && y < ny; y++) {
            const row = nx * (y + ny * z);
            for (let x = x0; x <= x0 + BLOCK && x < nx; x++) {
              if (solid) samples[row + x] = -cellSize;
              else needed[row + x] = 1;
            }
          }
        }
      }
    }
  }

  const places = new Uint32Array(needed.reduce((count, flag) => count + flag, 0));
  const points = new Float32Array(3 * places.length);
  const [xs, ys, zs] = axes;
  for (let z = 0, at = 0, next = 0; z < nz; z++) {
    for (let y = 0; y < ny; y++) {
      for (let x = 0; x < nx; x++, at++) {
        if (!needed[at]) continue;
        points[3 * next] = xs[x];
        points[3 * next + 1] = ys[y];
        points[3 * next + 2] = zs[z];
        places[next++] = at;
      }
    }
  }

  const [values] = yield { field, entry: VALUE, footprint, inputs: [points], span: within(span, 0.1, 1) };
  for (let next = 0; next < places.length; next++) {
    if (!Number.isFinite(values[next])) {
      throw new InputError(
        `the field is ${values[next]} at [${points.subarray(3 * next, 3 * next + 3).join(', ')}]; it must be finite to be meshed`,
      );
    }
    samples[places[next]] = values[next];
  }
  return samples;
}
