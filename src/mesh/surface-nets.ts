/** Surface nets (Gibson 1998): a vertex in each cell that the surface crosses, and a quad across each crossed edge. */
import { readFloats } from '../field/arguments.ts';
import { LIMITS } from '../field/node.ts';
import { InputError, refusal } from '../input/error.ts';
import { number, vector, type Vector3 } from '../input/parameter.ts';
import { asRecord, during, readRecord } from '../input/record.ts';
import { bitsFrom, insideBits, lowestBit } from './signs.ts';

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

/** A corner of a cell is numbered by three bits, x lowest. Edge 8·axis + corner runs from that corner along that axis. */
const CROSSED_EDGES = Int32Array.from({ length: 256 }, (_, corners) => {
  const differs = (axis: number, starts: number): number =>
    ((corners ^ (corners >> (1 << axis))) & starts) << (8 * axis);
  return differs(0, 0b01010101) | differs(1, 0b00110011) | differs(2, 0b00001111);
});

/** For each crossed cell: x, y, z, and a byte with a bit set for each corner that is inside. */
interface CrossedCells {
  readonly cells: Int32Array;
  readonly count: number;
  readonly quadCount: number;
}

/** The axes along which a cell's first corner starts an edge that is crossed and has all four of its cells. */
function quadAxes(x: number, y: number, z: number, corners: number): number {
  const edges = CROSSED_EDGES[corners];
  const crossed = (edges & 1) | ((edges >> 7) & 2) | ((edges >> 14) & 4);
  return crossed & (x > 0 ? 7 : 1) & (y > 0 ? 7 : 2) & (z > 0 ? 7 : 4);
}

/** Tests 32 cells of a row at a time. */
function findCrossedCells(inside: Int32Array, [nx, ny, nz]: Vector3): CrossedCells {
  let cells = new Int32Array(4 * Math.max(32, nx * ny));
  let count = 0;
  let quadCount = 0;
  for (let z = 0; z < nz - 1; z++) {
    for (let y = 0; y < ny - 1; y++) {
      for (let x = 0; x < nx - 1; x += 32) {
        const near = x + nx * (y + ny * z);
        const far = near + nx * ny;
        const c0 = bitsFrom(inside, near);
        const c1 = bitsFrom(inside, near + 1);
        const c2 = bitsFrom(inside, near + nx);
        const c3 = bitsFrom(inside, near + nx + 1);
        const c4 = bitsFrom(inside, far);
        const c5 = bitsFrom(inside, far + 1);
        const c6 = bitsFrom(inside, far + nx);
        const c7 = bitsFrom(inside, far + nx + 1);
        let crossed = (c0 | c1 | c2 | c3 | c4 | c5 | c6 | c7) & ~(c0 & c1 & c2 & c3 & c4 & c5 & c6 & c7);
        if (nx - 1 - x < 32) crossed &= ~(-1 << (nx - 1 - x));
        if (crossed !== 0 && 4 * (count + 32) > cells.length) {
          const larger = new Int32Array(4 * cells.length);
          larger.set(cells);
          cells = larger;
        }
        for (; crossed !== 0; crossed &= crossed - 1) {
          const bit = lowestBit(crossed);
          const low =
            ((c0 >> bit) & 1) | (((c1 >> bit) & 1) << 1) | (((c2 >> bit) & 1) << 2) | (((c3 >> bit) & 1) << 3);
          const high =
            ((c4 >> bit) & 1) | (((c5 >> bit) & 1) << 1) | (((c6 >> bit) & 1) << 2) | (((c7 >> bit) & 1) << 3);
          const corners = low | (high << 4);
          const axes = quadAxes(x + bit, y, z, corners);
          quadCount += (axes & 1) + ((axes >> 1) & 1) + (axes >> 2);
          cells[4 * count] = x + bit;
          cells[4 * count + 1] = y;
          cells[4 * count + 2] = z;
          cells[4 * count++ + 3] = corners;
        }
      }
    }
  }
  return { cells, count, quadCount };
}

type Grid = Required<SurfaceNetsOptions> & { readonly samples: Float32Array };

/** Each vertex is the mean of the places where the surface crosses its cell's edges. */
function placeVertices({ cells, count }: CrossedCells, { samples, size, iso, origin, cellSize }: Grid): Float32Array {
  const [nx, ny] = size;
  const [originX, originY, originZ] = origin;
  const cornerOffsets = Int32Array.of(0, 1, nx, nx + 1, nx * ny, nx * ny + 1, nx * ny + nx, nx * ny + nx + 1);
  const positions = new Float32Array(3 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const x = cells[4 * vertex];
    const y = cells[4 * vertex + 1];
    const z = cells[4 * vertex + 2];
    const first = x + nx * (y + ny * z);
    let sumX = 0;
    let sumY = 0;
    let sumZ = 0;
    let crossings = 0;
    for (let edges = CROSSED_EDGES[cells[4 * vertex + 3]]; edges !== 0; edges &= edges - 1, crossings++) {
      const edge = lowestBit(edges);
      const corner = edge & 7;
      const step = 1 << (edge >> 3);
      const from = samples[first + cornerOffsets[corner]];
      const share = (iso - from) / (samples[first + cornerOffsets[corner | step]] - from);
      sumX += (corner & 1) + share * (step & 1);
      sumY += ((corner >> 1) & 1) + share * ((step >> 1) & 1);
      sumZ += (corner >> 2) + share * (step >> 2);
    }
    positions[3 * vertex] = originX + cellSize * (x + sumX / crossings);
    positions[3 * vertex + 1] = originY + cellSize * (y + sumY / crossings);
    positions[3 * vertex + 2] = originZ + cellSize * (z + sumZ / crossings);
  }
  return positions;
}

function joinQuads({ cells, count, quadCount }: CrossedCells, [nx, ny]: Vector3): Omit<Net, 'positions'> {
  const strides = Int32Array.of(1, nx, nx * ny, 1, nx);
  // A quad reaches back at most a slice and a row, so only that many cells need remembering.
  const ringMask = -1 >>> Math.clz32(nx * ny + nx);
  const vertexOfCell = new Int32Array(ringMask + 1);
  const quads = new Uint32Array(4 * quadCount);
  const quadEdges = new Uint32Array(quadCount);
  for (let vertex = 0, quad = 0; vertex < count; vertex++) {
    const x = cells[4 * vertex];
    const y = cells[4 * vertex + 1];
    const z = cells[4 * vertex + 2];
    const corners = cells[4 * vertex + 3];
    const cell = x + nx * (y + ny * z);
    vertexOfCell[cell & ringMask] = vertex;
    for (let axes = quadAxes(x, y, z, corners); axes !== 0; axes &= axes - 1, quad++) {
      const axis = lowestBit(axes);
      // The quad faces from the edge's inside end to its outside end.
      const along = strides[axis + 2 - (corners & 1)];
      const across = strides[axis + 1 + (corners & 1)];
      quads[4 * quad] = vertex;
      quads[4 * quad + 1] = vertexOfCell[(cell - along) & ringMask];
      quads[4 * quad + 2] = vertexOfCell[(cell - along - across) & ringMask];
      quads[4 * quad + 3] = vertexOfCell[(cell - across) & ringMask];
      quadEdges[quad] = 3 * cell + axis;
    }
  }
  return { quads, quadEdges };
}

function readGrid(options: unknown): Grid {
  const { samples: given, ...rest } = asRecord(options, []);
  const { size, iso, origin, cellSize } = readRecord(SURFACE_NETS_PARAMETERS, rest);
  const count = size[0] * size[1] * size[2];
  if (!size.every(Number.isInteger) || count > MAX_SAMPLES) {
    throw refusal(['size'], size, `three whole numbers whose product is at most ${MAX_SAMPLES}`);
  }
  const samples = readFloats(given, 'samples');
  if (samples.length !== count) {
    throw new InputError(`samples has ${samples.length} values; a size of ${size.join(' × ')} needs ${count}`, [
      'samples',
    ]);
  }
  return { samples, size, iso: Math.fround(iso), origin, cellSize };
}

/** Meshes a grid of samples. The result is closed except where the surface reaches the border of the grid. */
export function surfaceNets(options: SurfaceNetsOptions): Net {
  return during('surfaceNets', () => {
    const grid = readGrid(options);
    const crossed = findCrossedCells(insideBits(grid.samples, grid.iso), grid.size);
    return { positions: placeVertices(crossed, grid), ...joinQuads(crossed, grid.size) };
  });
}
