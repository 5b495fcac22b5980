/**
 * Divides each quad of a net into N×N cells. A point is stored once: for a base vertex, for an edge or
 * for a quad's interior. Neighbours read the same memory, so wherever the points go, no crack can open.
 */
import { findEdges, type Edges } from '../nets/edges.ts';
import { CellList } from './cells.ts';

export const PATCH_SIZES = [1, 2, 4, 8, 16];

export interface Patches {
  /** Vectors for each point, interpolated from those of the base vertices. The first are positions. */
  readonly channels: readonly Float32Array[];
  /** The N of each point: its quad's, or on an edge or a vertex the largest N that meets there. */
  readonly levels: Uint8Array;
  readonly cells: Uint32Array;
}

interface Plan {
  readonly edges: Edges;
  readonly edgeSizes: Uint8Array;
  readonly vertexSizes: Uint8Array;
  /** For each quad, whether an edge of it is finer than it is, so that its border must be stitched. */
  readonly stitched: Uint8Array;
  readonly pointCount: number;
  readonly cellCount: number;
}

/** Stitching needs at least one point inside the quad. */
function latticeSize(size: number, stitched: number): number {
  return stitched ? Math.max(size, 2) : size;
}

function plan(quads: Uint32Array, sizes: Uint8Array, vertexCount: number): Plan {
  const edges = findEdges(quads, vertexCount);
  const edgeSizes = new Uint8Array(edges.count);
  const vertexSizes = new Uint8Array(vertexCount).fill(1);
  for (let corner = 0; corner < quads.length; corner++) {
    const vertex = quads[corner];
    const edge = edges.ofCorner[corner];
    edgeSizes[edge] = Math.max(edgeSizes[edge], sizes[corner >> 2]);
    vertexSizes[vertex] = Math.max(vertexSizes[vertex], sizes[corner >> 2]);
  }

  let pointCount = edgeSizes.reduce((count, size) => count + size - 1, vertexCount);
  let cellCount = 0;
  const stitched = sizes.map((size, quad) => {
    let border = 0;
    for (let side = 0; side < 4; side++) border += edgeSizes[edges.ofCorner[4 * quad + side]];
    const differs = +(border !== 4 * size);
    const inner = latticeSize(size, differs) - 2;
    pointCount += (inner + 1) * (inner + 1);
    cellCount += differs ? inner * inner + 4 * inner + border : size * size;
    return differs;
  });
  return { edges, edgeSizes, vertexSizes, stitched, pointCount, cellCount };
}

/** `sizes` gives the N of each quad. */
export function expandPatches(base: readonly Float32Array[], quads: Uint32Array, sizes: Uint8Array): Patches {
  const vertexCount = base[0].length / 3;
  const { edges, edgeSizes, vertexSizes, stitched, pointCount, cellCount } = plan(quads, sizes, vertexCount);
  const channels = base.map(() => new Float32Array(3 * pointCount));
  const levels = new Uint8Array(pointCount);
  const cells = new CellList(cellCount, channels[0]);
  channels.forEach((channel, index) => channel.set(base[index]));
  levels.set(vertexSizes);
  let nextPoint = vertexCount;

  const addPoint = (a: number, b: number, c: number, d: number, u: number, v: number, level: number): number => {
    for (let index = 0; index < channels.length; index++) {
      const channel = channels[index];
      for (let axis = 0; axis < 3; axis++) {
        const near = channel[3 * a + axis] * (1 - u) + channel[3 * b + axis] * u;
        const far = channel[3 * d + axis] * (1 - u) + channel[3 * c + axis] * u;
        channel[3 * nextPoint + axis] = near * (1 - v) + far * v;
      }
    }
    levels[nextPoint] = level;
    return nextPoint++;
  };

  const edgeStarts = new Uint32Array(edgeSizes).map((size, edge) => {
    const low = edges.ends[2 * edge];
    const high = edges.ends[2 * edge + 1];
    for (let step = 1; step < size; step++) addPoint(low, high, high, low, step / size, 0, size);
    return nextPoint - (size - 1);
  });

  /** The point `step` along one side of a quad, counted from the corner where that side starts. */
  const borderPoint = (quad: number, side: number, step: number): number => {
    const edge = edges.ofCorner[4 * quad + side];
    const from = quads[4 * quad + side];
    if (step === 0) return from;
    if (step === edgeSizes[edge]) return quads[4 * quad + ((side + 1) & 3)];
    return edgeStarts[edge] + (from === edges.ends[2 * edge] ? step : edgeSizes[edge] - step) - 1;
  };

  const ROW = PATCH_SIZES[PATCH_SIZES.length - 1] + 1;
  const lattice = new Uint32Array(ROW * ROW);
  /** The place in `lattice` that lies `step` along a side and `depth` in from it. */
  const alongSide = (size: number, side: number, step: number, depth: number): number => {
    const u = side & 1 ? size - depth : step;
    const v = side & 1 ? step : depth;
    return side & 2 ? (size - v) * ROW + size - u : v * ROW + u;
  };

  /** Fills the strip between an edge and the first row inside it, taking whichever step comes sooner. */
  const stitch = (quad: number, side: number, size: number): void => {
    const outerSize = edgeSizes[edges.ofCorner[4 * quad + side]];
    for (let outer = 0, inner = 1; outer < outerSize || inner < size - 1;) {
      const border = borderPoint(quad, side, outer);
      const inside = lattice[alongSide(size, side, inner, 1)];
      const outerFirst = inner === size - 1 || (outer + 0.5) * size <= (inner + 0.5) * outerSize;
      const next = outerFirst ? borderPoint(quad, side, ++outer) : lattice[alongSide(size, side, ++inner, 1)];
      cells.addTriangle(border, next, inside);
    }
  };

  sizes.forEach((level, quad) => {
    const inset = stitched[quad];
    const size = latticeSize(level, inset);
    const corner = 4 * quad;
    for (let v = 1; v < size; v++) {
      for (let u = 1; u < size; u++) {
        lattice[v * ROW + u] = addPoint(
          quads[corner],
          quads[corner + 1],
          quads[corner + 2],
          quads[corner + 3],
          u / size,
          v / size,
          level,
        );
      }
    }
    for (let side = 0; side < 4; side++) {
      if (inset) stitch(quad, side, size);
      else
        for (let step = 0; step < size; step++) lattice[alongSide(size, side, step, 0)] = borderPoint(quad, side, step);
    }
    for (let v = inset; v < size - inset; v++) {
      for (let at = v * ROW + inset; at < v * ROW + size - inset; at++) {
        cells.addQuad(lattice[at], lattice[at + 1], lattice[at + ROW + 1], lattice[at + ROW]);
      }
    }
  });
  return { channels, levels, cells: cells.corners };
}
