/**
 * Surface nets over a chunk's samples. A chunk has the quads of the edges that start inside it or on its lower faces.
 * In a seam, the eight cells of one cell of the next level share that cell's vertex, and collapsed triangles go.
 */
import { lowestBit } from '../../math/bits.ts';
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
export const STEPS = 4096;
const SLICE = SIDE * SIDE;
const STRIDES = [1, SIDE, SLICE, 1, SIDE];

const vertexSpace = scratch(SIDE * SLICE);
const positionSpace = scratch(1 << 15);
const indexSpace = scratch(1 << 16);
const sums = new Float64Array(3);
const corners = new Float64Array(8);

function snapped(share: number): number {
  return Math.min(Math.max((share * STEPS + 0.5) | 0, 1), STEPS - 1) / STEPS;
}

/**
 * Sets `sums` to the mean of the places where the surface crosses a cell's edges, strictly inside the cell. The kernel
 * in surface-nets.ts would need every cell gathered first, and a seam chooses each cell's samples as its quads are
 * joined.
 */
function meanCrossing(samples: Float32Array, cell: number, row: number, slice: number): void {
  let inside = 0;
  for (let at = 0; at < 8; at += 2) {
    const first = cell + ((at >> 1) & 1) * row + (at >> 2) * slice;
    inside |= (+((corners[at] = samples[first]) <= 0) | (+((corners[at + 1] = samples[first + 1]) <= 0) << 1)) << at;
  }
  let x = 0;
  let y = 0;
  let z = 0;
  let count = 0;
  // For each axis, a bit for each corner at which a crossed edge starts.
  for (let edges = (inside ^ (inside >> 1)) & 0x55; edges !== 0; edges &= edges - 1, count++) {
    const start = lowestBit(edges);
    x += corners[start] / (corners[start] - corners[start | 1]);
    y += (start >> 1) & 1;
    z += start >> 2;
  }
  for (let edges = (inside ^ (inside >> 2)) & 0x33; edges !== 0; edges &= edges - 1, count++) {
    const start = lowestBit(edges);
    x += start & 1;
    y += corners[start] / (corners[start] - corners[start | 2]);
    z += start >> 2;
  }
  for (let edges = (inside ^ (inside >> 4)) & 0x0f; edges !== 0; edges &= edges - 1, count++) {
    const start = lowestBit(edges);
    x += start & 1;
    y += start >> 1;
    z += corners[start] / (corners[start] - corners[start | 4]);
  }
  sums[0] = snapped(x / count);
  sums[1] = snapped(y / count);
  sums[2] = snapped(z / count);
}

export const emptyNet = (): ChunkNet => ({ positions: new Float32Array(), borrowed: [], indices: new Uint32Array() });

/** A net as it is being joined. */
interface Joining {
  readonly samples: Float32Array;
  readonly seam: Seam;
  readonly vertexOfCell: Int32Array;
  readonly positions: Float32Array;
  readonly borrowed: number[];
  readonly indices: Uint32Array;
  vertices: number;
  ends: number;
}

const NO_SEAM: Seam = { zones: 0, start: new Int32Array(3), size: new Int32Array(3), samples: new Float32Array() };

function addVertex(net: Joining, cell: number): number {
  const { seam, positions, vertices } = net;
  const z = (cell / SLICE) | 0;
  const y = ((cell - z * SLICE) / SIDE) | 0;
  const x = cell - z * SLICE - y * SIDE;
  const isBorrowed = isSeamCell(seam.zones, x, y, z);
  if (isBorrowed) net.borrowed.push(vertices);
  const row = isBorrowed ? seam.size[0] : SIDE;
  const slice = isBorrowed ? row * seam.size[1] : SLICE;
  meanCrossing(isBorrowed ? seam.samples : net.samples, isBorrowed ? parentIndex(seam, x, y, z) : cell, row, slice);
  const width = isBorrowed ? 2 : 1;
  positions[3 * vertices] = ((x - 1) & -width) + width * sums[0];
  positions[3 * vertices + 1] = ((y - 1) & -width) + width * sums[1];
  positions[3 * vertices + 2] = ((z - 1) & -width) + width * sums[2];
  return (net.vertexOfCell[cell] = net.vertices++);
}

/** The one cell that stands for all those that share a vertex. */
function leaderOf(zones: number, cell: number): number {
  const z = (cell / SLICE) | 0;
  const y = ((cell - z * SLICE) / SIDE) | 0;
  const x = cell - z * SLICE - y * SIDE;
  return isSeamCell(zones, x, y, z) ? ((x + 1) & ~1) + SIDE * ((y + 1) & ~1) + SLICE * ((z + 1) & ~1) : cell;
}

function addTriangle(net: Joining, a: number, b: number, c: number): void {
  if (a === b || b === c || c === a) return;
  net.indices[net.ends++] = a;
  net.indices[net.ends++] = b;
  net.indices[net.ends++] = c;
}

/** The corners of the quad in hand: first their cells, and then their vertices. */
const quad = new Int32Array(4);

/** Joins the four cells around the edge that leaves a cell's least corner along an axis. */
function addQuad(net: Joining, cell: number, axis: number, isInside: boolean): void {
  const { seam, vertexOfCell, positions } = net;
  quad[0] = cell;
  quad[1] = cell - STRIDES[axis + (isInside ? 1 : 2)];
  quad[2] = cell - STRIDES[axis + 1] - STRIDES[axis + 2];
  quad[3] = cell - STRIDES[axis + (isInside ? 2 : 1)];
  for (let at = 0; seam.zones !== 0 && at < 4; at++) quad[at] = leaderOf(seam.zones, quad[at]);
  if ((quad[0] === quad[1] && quad[2] === quad[3]) || (quad[0] === quad[3] && quad[1] === quad[2])) return;
  for (let at = 0; at < 4; at++)
    quad[at] = vertexOfCell[quad[at]] >= 0 ? vertexOfCell[quad[at]] : addVertex(net, quad[at]);
  const isShorter = squaredDistance(positions, quad[0], quad[2]) <= squaredDistance(positions, quad[1], quad[3]);
  addTriangle(net, quad[0], quad[1], quad[isShorter ? 2 : 3]);
  addTriangle(net, quad[isShorter ? 0 : 1], quad[2], quad[3]);
}

function addQuads(net: Joining, cells: Int32Array, count: number): void {
  for (let at = 0; at < count; at++) {
    const cell = cells[2 * at];
    const flags = cells[2 * at + 1];
    if (cell % SIDE === 0 || cell % SLICE < SIDE || cell < SLICE) continue;
    for (let axes = flags & 7; axes !== 0; axes &= axes - 1)
      addQuad(net, cell, (axes & -axes) >> 1, flags >> FIRST_CORNER_INSIDE === 1);
  }
}

export function chunkNet(samples: Float32Array, seam = NO_SEAM): ChunkNet {
  const { cells, count, quadCount } = findCrossedCells(samples, [SIDE, SIDE, SIDE], 0);
  if (quadCount === 0) return emptyNet();
  const net: Joining = {
    samples,
    seam,
    vertexOfCell: vertexSpace(SIDE * SLICE).fill(-1),
    // No quad has a corner in a cell that is not crossed, and a seam only merges corners.
    positions: new Float32Array(positionSpace(3 * count).buffer),
    borrowed: [],
    indices: new Uint32Array(indexSpace(6 * quadCount).buffer),
    vertices: 0,
    ends: 0,
  };
  addQuads(net, cells, count);
  const { positions, vertices, borrowed, indices, ends } = net;
  return { positions: positions.slice(0, 3 * vertices), borrowed, indices: indices.slice(0, ends) };
}
