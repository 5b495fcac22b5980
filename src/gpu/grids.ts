/** Reads a list of grids, and lays out their points. */
import { FOOTPRINT } from '../field/arguments.ts';
import { Field } from '../field/field.ts';
import { VALUE } from '../field/program/kernel-specs.ts';
import { InputError, refusal } from '../input/error.ts';
import { declare, type Resolved } from '../input/parameter.ts';
import { asRecord, readList, readRecord } from '../input/record.ts';
import type { Vector3 } from '../math/vector.ts';
import { SURFACE_NETS_PARAMETERS } from '../mesh/nets/surface-nets.ts';
import { sum, type Request } from './pieces.ts';

/** `size`, `origin` and `cellSize` are as `surfaceNets` takes them. */
export interface GridRequest {
  readonly field: Field;
  readonly size: Vector3;
  readonly origin?: Vector3;
  readonly cellSize?: number;
  /** Detail too fine for this spacing is left out. Full detail unless given. */
  readonly footprint?: number;
}

const MOST = { grids: 1 << 16, samples: 1 << 26 };

export const FIELD = declare(
  { meaning: 'What to sample', allowed: "a field, such as a world's .field", schema: {} },
  (given) => (given instanceof Field ? given : undefined),
);

const { size, origin, cellSize } = SURFACE_NETS_PARAMETERS;
const GRID = { field: FIELD, size, origin, cellSize, footprint: FOOTPRINT };

export type Grid = Resolved<typeof GRID>;

export function readGrids(given: unknown): Grid[] {
  const grids = readList(given, MOST.grids, ['grids']).map((item, index) => {
    const grid = readRecord(GRID, asRecord(item, ['grids', index]), ['grids', index]);
    if (grid.size.every(Number.isInteger)) return grid;
    throw refusal(['grids', index, 'size'], grid.size, 'three whole numbers');
  });
  const samples = sum(grids.map(({ size: [nx, ny, nz] }) => nx * ny * nz));
  if (samples > MOST.samples) throw new InputError(`the grids have ${samples} samples; the limit is ${MOST.samples}`);
  return grids;
}

/** x varies fastest. */
export function requestFor({ field, size: [nx, ny, nz], origin, cellSize, footprint }: Grid): Request {
  const points = new Float32Array(3 * nx * ny * nz);
  for (let z = 0, end = 0; z < nz; z++) {
    for (let y = 0; y < ny; y++) {
      for (let x = 0; x < nx; x++) {
        points[end++] = origin[0] + x * cellSize;
        points[end++] = origin[1] + y * cellSize;
        points[end++] = origin[2] + z * cellSize;
      }
    }
  }
  return { field, spec: VALUE, footprint, inputs: [points] };
}
