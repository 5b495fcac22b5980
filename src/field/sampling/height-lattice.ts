/**
 * The radii of a radial ground on a lattice of directions (a cube map), with about one for each cell of a grid. They
 * are computed in tiles and kept, so the chunks above one another share them. What is interpolated from them depends
 * on a position and a spacing alone, so chunks agree wherever they meet.
 */
import { cached, lruCache } from '../../math/cache.ts';
import { clamp, type Box } from '../../math/vector.ts';
import type { Field } from '../field.ts';
import { checkFinite } from '../finite.ts';
import type { RadialGround } from '../node.ts';
import type { KernelSpec } from '../program/program.ts';

/** A unit vector → the radius of the ground there. */
export const RADIUS: KernelSpec = {
  name: 'radius',
  signature: { inputs: [3], outputs: [1] },
  routine: (program) => program.trace('radius', (direction, graph) => [graph.radial(direction).radius]),
};

/** A tile has 2^`SHIFT` cells along each side, and shares the radii on its edges with its neighbours. */
const SHIFT = 4;
const CELLS = 1 << SHIFT;
const ROW = CELLS + 1;
/** For each spacing. It is about 2.4 MB, and several times what a ring of chunks reads. */
const KEPT_TILES = 2048;
/** A box that lies under more tiles than this is near the centre, and bounds are tried before it is sampled. */
const MANY_TILES = 400;

/** In metres. It covers the rounding of an interpolation. */
const SLACK = 1e-6;

/** The least and the greatest radius of some part of the ground. */
export type Radii = Float64Array;

/** The box in hand: its least corner, then its greatest. */
const corners = new Float64Array(6);
/** For each face of the cube that lies over that box: the face, its first and last column, and its first and last row. */
const windows = new Int32Array(5 * 6);
const found = new Float64Array(2);
/** For the tile being computed. */
const [slopes, directions] = [new Float64Array(ROW), new Float32Array(3 * ROW * ROW)];

/** How far the box in hand keeps from the centre along an axis, and how far it reaches. */
const gapAlong = (axis: number): number => Math.max(corners[axis], -corners[axis + 3], 0);
const reachAlong = (axis: number): number => Math.max(-corners[axis], corners[axis + 3]);
const lengthOf = (x: number, y: number, z: number): number => Math.sqrt(x * x + y * y + z * z);

/** Fills `windows`, and gives where they end. */
function findWindows(half: number): number {
  const widestGap = Math.max(gapAlong(0), gapAlong(1), gapAlong(2));
  const shallowest = Math.max(widestGap, Number.MIN_VALUE);
  let end = 0;
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1;
    const depth = face & 1 ? -corners[axis] : corners[axis + 3];
    // The centre itself is on the first face.
    if (depth < shallowest && (face > 0 || widestGap > 0)) continue;
    const deepest = Math.max(depth, shallowest);
    windows[end++] = face;
    for (let side = 0; side < 4; side++) {
      const part = corners[((axis + 1 + (side >> 1)) % 3) + 3 * (side & 1)];
      const slope = part / ((side & 1 ? part > 0 : part < 0) ? shallowest : deepest);
      windows[end++] = Math.min(cellsAlong(clamp(slope, -1, 1), half), 2 * half - 1);
    }
  }
  return end;
}

export class HeightLattice {
  readonly #field: Field;
  readonly #spacing: number;
  /** Cells from the middle of a face to its edge. */
  readonly #half: number;
  readonly #tiles = lruCache<number, Float32Array>(KEPT_TILES);
  #wholeRange?: Radii;

  constructor({ node, radius }: RadialGround, spacing: number) {
    this.#field = node as Field;
    this.#spacing = spacing;
    this.#half = Math.ceil((0.75 * radius) / spacing);
  }

  /** Those of the ground over and under a box, or wider ones if the box lies deep below it. */
  radiiOver({ min, max }: Box): Radii {
    corners.set([...min, ...max]);
    const end = findWindows(this.#half);
    let cells = 0;
    for (let at = 0; at < end; at += 5)
      cells += (windows[at + 2] - windows[at + 1]) * (windows[at + 4] - windows[at + 3]);
    if (cells > MANY_TILES * CELLS * CELLS) {
      const whole = (this.#wholeRange ??= this.#boundRadii());
      if (lengthOf(reachAlong(0), reachAlong(1), reachAlong(2)) < whole[0]) return whole;
    }
    return this.#radiiInWindows(end).slice();
  }

  /**
   * Takes boxes as the lows of x, y, z and a fourth number, and then their highs. It sets the fourth to the least and
   * the greatest height over the ground of any point in the box. `outer` holds the radii over all of the boxes.
   */
  writeRanges(ends: Float32Array, outer: Radii): void {
    for (let at = 0; at < ends.length; at += 8) {
      for (let axis = 0; axis < 3; axis++) {
        corners[axis] = ends[at + axis];
        corners[axis + 3] = ends[at + axis + 4];
      }
      const nearest = lengthOf(gapAlong(0), gapAlong(1), gapAlong(2));
      const furthest = lengthOf(reachAlong(0), reachAlong(1), reachAlong(2));
      const radii = furthest < outer[0] || nearest > outer[1] ? outer : this.#radiiInWindows(findWindows(this.#half));
      ends[at + 3] = nearest - radii[1] - SLACK;
      ends[at + 7] = furthest - radii[0] + SLACK;
    }
  }

  /** Takes points as x, y, z and a fourth number, which it sets to the height of the point over the ground. */
  writeAltitudes(points: Float32Array): void {
    const half = this.#half;
    const last = 2 * half - 1;
    let [tileFace, tileColumn, tileRow] = [-1, 0, 0];
    let tile: Float32Array = points;
    for (let at = 0; at < points.length; at += 4) {
      const x = points[at];
      const y = points[at + 1];
      const z = points[at + 2];
      const axis = Math.abs(x) >= Math.max(Math.abs(y), Math.abs(z)) ? 0 : Math.abs(y) >= Math.abs(z) ? 1 : 2;
      const major = axis === 0 ? x : axis === 1 ? y : z;
      const face = 2 * axis + (major < 0 ? 1 : 0);
      const depth = Math.abs(major) || 1;
      const u = cellsAlong((axis === 0 ? y : axis === 1 ? z : x) / depth, half);
      const v = cellsAlong((axis === 0 ? z : axis === 1 ? x : y) / depth, half);
      const column = Math.min(u | 0, last);
      const row = Math.min(v | 0, last);
      if (face !== tileFace || column >> SHIFT !== tileColumn || row >> SHIFT !== tileRow)
        tile = this.#tile((tileFace = face), (tileColumn = column >> SHIFT), (tileRow = row >> SHIFT));
      const first = (column & (CELLS - 1)) + ROW * (row & (CELLS - 1));
      const near = tile[first] + (tile[first + 1] - tile[first]) * (u - column);
      const far = tile[first + ROW] + (tile[first + ROW + 1] - tile[first + ROW]) * (u - column);
      points[at + 3] = lengthOf(x, y, z) - (near + (far - near) * (v - row));
    }
  }

  #boundRadii(): Radii {
    // This box holds every direction, and no point of it is further than 2 from the centre.
    const [low, high] = this.#field.bound({ min: [-1, -1, -1], max: [1, 1, 1] }, { footprint: this.#spacing });
    return Float64Array.of(-high - 2, 2 - low);
  }

  /** The result is good until the next call. */
  #radiiInWindows(end: number): Radii {
    let low = Infinity;
    let high = -Infinity;
    for (let window = 0; window < end; window += 5) {
      const firstColumn = windows[window + 1];
      const lastColumn = windows[window + 2];
      const firstRow = windows[window + 3];
      const lastRow = windows[window + 4];
      for (let tileRow = firstRow >> SHIFT; tileRow <= lastRow >> SHIFT; tileRow++) {
        for (let tileColumn = firstColumn >> SHIFT; tileColumn <= lastColumn >> SHIFT; tileColumn++) {
          const tile = this.#tile(windows[window], tileColumn, tileRow);
          const left = Math.max(firstColumn - CELLS * tileColumn, 0);
          const right = Math.min(lastColumn + 1 - CELLS * tileColumn, CELLS);
          const bottom = Math.min(lastRow + 1 - CELLS * tileRow, CELLS);
          for (let row = Math.max(firstRow - CELLS * tileRow, 0); row <= bottom; row++) {
            for (let at = ROW * row + left; at <= ROW * row + right; at++) {
              if (tile[at] < low) low = tile[at];
              if (tile[at] > high) high = tile[at];
            }
          }
        }
      }
    }
    found[0] = low;
    found[1] = high;
    return found;
  }

  #tile(face: number, column: number, row: number): Float32Array {
    const key = face + 6 * (column + (((2 * this.#half) >> SHIFT) + 1) * row);
    const known = this.#tiles.get(key);
    if (known) return known;
    const [axis, sign] = [face >> 1, face & 1 ? -1 : 1];
    const [uAxis, vAxis] = [(axis + 1) % 3, (axis + 2) % 3];
    for (let step = 0; step < ROW; step++) slopes[step] = slopeAt(CELLS * column + step, this.#half);
    for (let step = 0, at = 0; step < ROW; step++) {
      const v = slopeAt(CELLS * row + step, this.#half);
      for (let across = 0; across < ROW; across++, at += 3) {
        const u = slopes[across];
        const size = Math.sqrt(1 + (u * u + v * v));
        directions[at + axis] = sign / size;
        directions[at + uAxis] = u / size;
        directions[at + vAxis] = v / size;
      }
    }
    const tile = checkFinite(this.#field.program.evaluate(RADIUS, this.#spacing, [directions])[0], directions);
    this.#tiles.set(key, tile);
    return tile;
  }
}

/** From a slope within ±1 to cells from the edge of a face. The curve gives every cell about the same angle. */
function cellsAlong(slope: number, half: number): number {
  return half * (1 + slope * (4 - Math.abs(slope)) * (1 / 3));
}

/** Its inverse. */
function slopeAt(cells: number, half: number): number {
  const share = Math.min(cells / half - 1, 1);
  return Math.sign(share) * (2 - Math.sqrt(4 - 3 * Math.abs(share)));
}

const lattices = new WeakMap<object, Map<number, HeightLattice>>();

export function heightLatticeOf(ground: RadialGround, spacing: number): HeightLattice {
  const bySpacing = cached(lattices, ground.node, () => new Map<number, HeightLattice>());
  return cached(bySpacing, spacing, () => new HeightLattice(ground, spacing));
}
