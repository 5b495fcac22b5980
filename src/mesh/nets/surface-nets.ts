/** Surface nets (Gibson 1998): a vertex in each cell that the surface crosses, and a quad across each crossed edge. */
import { readFloats } from '../../field/arguments.ts';
import { LIMITS } from '../../field/node.ts';
import { InputError, refusal } from '../../input/error.ts';
import { number, vector, type Vector3 } from '../../input/parameter.ts';
import { asRecord, withErrorContext, readRecord } from '../../input/record.ts';
import { lazyKernel } from '../../kernel/backends/compile.ts';
import { clamp01, max, min, select, settle } from '../../kernel/language/functions.ts';
import { packUniforms, readUniforms } from '../../kernel/language/uniforms.ts';
import { scalar, trace, type Scalar } from '../../kernel/language/values.ts';
import { vec3 } from '../../kernel/language/vec3.ts';
import { scratch } from '../scratch.ts';
import { findCrossedCells, FIRST_CORNER_INSIDE, type CrossedCells } from './crossed-cells.ts';

export interface SurfaceNetsOptions {
  /** One value for each grid point, x varying fastest. They are read as float32. */
  readonly samples: ArrayLike<number>;
  /** The number of samples along each axis, at least two. */
  readonly size: Vector3;
  /** Samples up to and including this value are inside. */
  readonly iso?: number;
  /** Where the first sample lies. */
  readonly origin?: Vector3;
  readonly cellSize?: number;
}

export interface Net {
  /** x, y, z for each vertex. */
  readonly positions: Float32Array;
  /** Four vertices for each quad, counter-clockwise from outside. */
  readonly quads: Uint32Array;
  /** For each quad, the grid edge that it crosses: 3 × sample index + axis. Strictly ascending. */
  readonly quadEdges: Uint32Array;
}

const MAX_SAMPLES = 1 << 29;

export const SURFACE_NETS_PARAMETERS = {
  size: vector({ meaning: 'The number of samples along each axis', min: 2, max: MAX_SAMPLES }),
  iso: number({ meaning: 'Samples up to and including this are inside', default: 0, min: -3e38, max: 3e38 }),
  origin: vector({ meaning: 'Where the first sample lies', default: [0, 0, 0], min: -1e18, max: 1e18 }),
  cellSize: number({ meaning: 'The distance between samples', default: 1, min: 1e-18, max: LIMITS.magnitude }),
};

type Grid = Required<SurfaceNetsOptions> & { readonly samples: Float32Array };

const PLACEMENT = { iso: 'f32', origin: 'vec3', cellSize: 'f32' } as const;

/** A cell's x, y and z, then its eight samples with x varying fastest. */
const CELL_WORDS = 11;
const GATHERED_CELLS = 1024;
let gathered: Float32Array | undefined;

/** Maps a cell to its vertex: the mean of the points where the surface crosses its edges. */
const placeVertex = lazyKernel({ inputs: [CELL_WORDS], outputs: [3] }, () =>
  trace('vertex', Array<'f32'>(CELL_WORDS).fill('f32'), (args) => {
    const [x, y, z, ...corners] = args as Scalar[];
    const { iso, origin, cellSize } = readUniforms(PLACEMENT, 0);
    let sum = vec3(0, 0, 0);
    let crossings = scalar(0);
    for (const axis of [0, 1, 2]) {
      for (const start of [...corners.keys()].filter((corner) => !(corner & (1 << axis)))) {
        const [from, to] = [corners[start], corners[start + (1 << axis)]];
        const crossed = min(from, to).le(iso).and(max(from, to).gt(iso));
        const share = clamp01(iso.sub(from).div(to.sub(from)));
        sum = sum.map((total, along) => {
          if (along === axis) return total.add(select(crossed, share, 0));
          return start & (1 << along) ? total.add(select(crossed, 1, 0)) : total;
        });
        crossings = settle(crossings.add(select(crossed, 1, 0)));
      }
    }
    return sum
      .div(crossings)
      .add(vec3(x, y, z))
      .mul(cellSize)
      .add(origin).components;
  }),
);

function placeVertices({ cells, count }: CrossedCells, grid: Grid): Float32Array {
  const { samples, size } = grid;
  const row = size[0] | 0;
  const slice = row * (size[1] | 0);
  const uniforms = packUniforms([PLACEMENT], [grid]);
  const positions = new Float32Array(3 * count);
  const batch = (gathered ??= new Float32Array(CELL_WORDS * GATHERED_CELLS));
  for (let first = 0; first < count; first += GATHERED_CELLS) {
    const last = Math.min(count, first + GATHERED_CELLS);
    let end = 0;
    for (let vertex = first; vertex < last; vertex++, end += CELL_WORDS) {
      const near = cells[2 * vertex];
      const far = near + slice;
      const z = (near / slice) | 0;
      const y = ((near - z * slice) / row) | 0;
      batch[end] = near - z * slice - y * row;
      batch[end + 1] = y;
      batch[end + 2] = z;
      batch[end + 3] = samples[near];
      batch[end + 4] = samples[near + 1];
      batch[end + 5] = samples[near + row];
      batch[end + 6] = samples[near + row + 1];
      batch[end + 7] = samples[far];
      batch[end + 8] = samples[far + 1];
      batch[end + 9] = samples[far + row];
      batch[end + 10] = samples[far + row + 1];
    }
    placeVertex(uniforms, [batch.subarray(0, end)], [positions.subarray(3 * first, 3 * last)]);
  }
  return positions;
}

const ringSpace = scratch(1 << 15);

function joinQuads({ cells, count, quadCount }: CrossedCells, size: Vector3): Omit<Net, 'positions'> {
  const row = size[0] | 0;
  const slice = row * (size[1] | 0);
  const strides = Int32Array.of(1, row, slice, 1, row);
  // A quad refers back by at most a slice and a row, so a ring buffer of that many cells is enough.
  const ringMask = -1 >>> Math.clz32(slice + row);
  const vertexOfCell = ringSpace(ringMask + 1);
  const quads = new Uint32Array(4 * quadCount);
  const quadEdges = new Uint32Array(quadCount);
  for (let vertex = 0, quad = 0; vertex < count; vertex++) {
    const cell = cells[2 * vertex];
    const flags = cells[2 * vertex + 1];
    // A quad faces from its edge's inside end to its outside end, so its winding depends on which end is inside.
    const swap = (flags >> FIRST_CORNER_INSIDE) << 1;
    vertexOfCell[cell & ringMask] = vertex;
    for (let axes = flags & 7; axes !== 0; axes &= axes - 1, quad++) {
      const axis = (axes & -axes) >> 1;
      const along = strides[axis + 1];
      const across = strides[axis + 2];
      quads[4 * quad] = vertex;
      quads[4 * quad + 3 - swap] = vertexOfCell[(cell - along) & ringMask];
      quads[4 * quad + 2] = vertexOfCell[(cell - along - across) & ringMask];
      quads[4 * quad + 1 + swap] = vertexOfCell[(cell - across) & ringMask];
      quadEdges[quad] = 3 * cell + axis;
    }
  }
  return { quads, quadEdges };
}

/** Returns the number of samples. */
export function checkSize(size: Vector3): number {
  const count = size[0] * size[1] * size[2];
  if (size.every(Number.isInteger) && count <= MAX_SAMPLES) return count;
  throw refusal(['size'], size, `three whole numbers whose product is at most ${MAX_SAMPLES}`);
}

function readGrid(options: unknown): Grid {
  const { samples: given, ...rest } = asRecord(options, []);
  const { size, iso, origin, cellSize } = readRecord(SURFACE_NETS_PARAMETERS, rest);
  const count = checkSize(size);
  const samples = readFloats(given, 'samples');
  if (samples.length !== count) {
    throw new InputError(`samples has ${samples.length} values; a size of ${size.join(' × ')} needs ${count}`, [
      'samples',
    ]);
  }
  return { samples, size, iso: Math.fround(iso), origin, cellSize };
}

export function netOf(grid: Grid): Net {
  const crossed = findCrossedCells(grid.samples, grid.size, grid.iso);
  const { quads, quadEdges } = joinQuads(crossed, grid.size);
  return { positions: placeVertices(crossed, grid), quads, quadEdges };
}

/** Meshes a grid of samples. The result is closed except where the surface reaches the border of the grid. */
export function surfaceNets(options: SurfaceNetsOptions): Net {
  return withErrorContext('surfaceNets', () => netOf(readGrid(options)));
}
