/**
 * Surface nets over a chunk's samples. A chunk has the quads of the edges that start inside it or on its lower faces.
 * In a seam, the eight cells of one cell of the next level share that cell's vertex, and collapsed triangles go.
 */
import { lowestBit } from '../../math/bits.ts';
import { clamp } from '../../math/vector.ts';
import { squaredDistance } from '../body/cells.ts';
import { findCrossedCells, FIRST_CORNER_INSIDE } from '../nets/crossed-cells.ts';
import { scratch } from '../scratch.ts';
import { isSeamCell, parentIndex, SIDE, type Seam } from './samples.ts';

export interface ChunkNet {
  /** x, y, z for each vertex, in cells from the chunk's least corner. */
  readonly positions: Float32Array;
  /** The vertices that belong to the next level. */
  readonly borrowed: number[];
  readonly indices: Uint32Array;
}

/** A vertex lies on a lattice this much finer than its cell, so float32 holds it exactly in any chunk. */
const STEPS = 4096;
const SLICE = SIDE * SIDE;
const STRIDES = [1, SIDE, SLICE, 1, SIDE];

const vertexSpace = scratch(SIDE * SLICE);
const sums = new Float64Array(3);
const corners = new Float64Array(8);

/**
 * Sets `sums` to the mean of the places where the surface crosses a cell's edges, strictly inside the cell. The kernel in
 * surface-nets.ts would need every cell gathered first, and a seam chooses each cell's samples as its quads are joined.
 */
function meanCrossing(samples: Float32Array, cell: number, row: number, slice: number): void {
  let inside = 0;
  for (let at = 0; at < 8; at++) {
    corners[at] = samples[cell + (at & 1) + ((at >> 1) & 1) * row + (at >> 2) * slice];
    inside |= Number(corners[at] <= 0) << at;
  }
  // A byte for each axis, with a bit for each corner at which a crossed edge starts.
  let edges =
    ((inside ^ (inside >> 1)) & 0x55) |
    (((inside ^ (inside >> 2)) & 0x33) << 8) |
    (((inside ^ (inside >> 4)) & 0x0f) << 16);
  let count = 0;
  sums[0] = sums[1] = sums[2] = 0;
  for (; edges !== 0; edges &= edges - 1, count++) {
    const edge = lowestBit(edges);
    const start = edge & 7;
    sums[0] += start & 1;
    sums[1] += (start >> 1) & 1;
    sums[2] += start >> 2;
    sums[edge >> 3] += corners[start] / (corners[start] - corners[start | (1 << (edge >> 3))]);
  }
  for (let axis = 0; axis < 3; axis++)
    sums[axis] = clamp(((sums[axis] / count) * STEPS + 0.5) | 0, 1, STEPS - 1) / STEPS;
}

export const emptyNet = (): ChunkNet => ({ positions: new Float32Array(), borrowed: [], indices: new Uint32Array() });

export function chunkNet(samples: Float32Array, seam?: Seam): ChunkNet {
  const { cells, count, quadCount } = findCrossedCells(samples, [SIDE, SIDE, SIDE], 0);
  if (quadCount === 0) return emptyNet();
  // No quad has a corner in a cell that is not crossed, and a seam only merges corners.
  const positions = new Float32Array(3 * count);
  const indices = new Uint32Array(6 * quadCount);
  const borrowed: number[] = [];
  let vertices = 0;
  let ends = 0;
  const vertexOfCell = vertexSpace(SIDE * SLICE).fill(-1);

  const addVertex = (cell: number): number => {
    const z = (cell / SLICE) | 0;
    const y = ((cell - z * SLICE) / SIDE) | 0;
    const x = cell - z * SLICE - y * SIDE;
    const isBorrowed = seam && isSeamCell(seam.zones, x, y, z);
    if (isBorrowed) {
      const { size } = seam.grid;
      meanCrossing(seam.samples, parentIndex(seam, x, y, z), size[0], size[0] * size[1]);
      borrowed.push(vertices);
    } else meanCrossing(samples, cell, SIDE, SLICE);
    const width = isBorrowed ? 2 : 1;
    positions[3 * vertices] = ((x - 1) & -width) + width * sums[0];
    positions[3 * vertices + 1] = ((y - 1) & -width) + width * sums[1];
    positions[3 * vertices + 2] = ((z - 1) & -width) + width * sums[2];
    return (vertexOfCell[cell] = vertices++);
  };
  const vertexOf = (cell: number): number => (vertexOfCell[cell] >= 0 ? vertexOfCell[cell] : addVertex(cell));
  /** The one cell that stands for all those that share a vertex. */
  const leader = (x: number, y: number, z: number): number =>
    seam && isSeamCell(seam.zones, x, y, z)
      ? ((x + 1) & ~1) + SIDE * ((y + 1) & ~1) + SLICE * ((z + 1) & ~1)
      : x + SIDE * y + SLICE * z;
  const leaderOf = (cell: number): number =>
    seam ? leader(cell % SIDE, ((cell / SIDE) | 0) % SIDE, (cell / SLICE) | 0) : cell;
  const addTriangle = (a: number, b: number, c: number): void => {
    if (a === b || b === c || c === a) return;
    indices[ends++] = a;
    indices[ends++] = b;
    indices[ends++] = c;
  };

  for (let at = 0; at < count; at++) {
    const cell = cells[2 * at];
    const flags = cells[2 * at + 1];
    if (cell % SIDE === 0 || cell % SLICE < SIDE || cell < SLICE) continue;
    const isInside = flags >> FIRST_CORNER_INSIDE === 1;
    for (let axes = flags & 7; axes !== 0; axes &= axes - 1) {
      const axis = (axes & -axes) >> 1;
      const first = leaderOf(cell);
      const second = leaderOf(cell - STRIDES[axis + (isInside ? 1 : 2)]);
      const third = leaderOf(cell - STRIDES[axis + 1] - STRIDES[axis + 2]);
      const fourth = leaderOf(cell - STRIDES[axis + (isInside ? 2 : 1)]);
      if ((first === second && third === fourth) || (first === fourth && second === third)) continue;
      const a = vertexOf(first);
      const b = vertexOf(second);
      const c = vertexOf(third);
      const d = vertexOf(fourth);
      const isShorter = squaredDistance(positions, a, c) <= squaredDistance(positions, b, d);
      addTriangle(a, b, isShorter ? c : d);
      addTriangle(isShorter ? a : b, c, d);
    }
  }
  return { positions: positions.slice(0, 3 * vertices), borrowed, indices: indices.slice(0, ends) };
}
