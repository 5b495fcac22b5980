/**
 * Proves the signs of a tile's samples, a brick at a time. Bricks share no sample, so the box of each is a cell
 * narrower than the space that it settles. The range of its columns' numbers tightens the proof.
 */
import { verdictOf, type Verdict } from '../field.ts';
import { stagesOf } from '../program/columns.ts';
import { floats, run, type Block, type Blocks, type Tile } from './tile.ts';

/** Samples along each side of a brick. Proving anything smaller costs more than sampling it. */
export const BRICK = 3;
/** The side, in bricks, of the first blocks that are tried. One that stays in doubt is halved. */
const LARGEST_BLOCK = 4;

/** So that a row of them fits in a word. No tile is that wide. */
export const MOST_BRICKS = 29;

export function brickCounts(block: Block): number[] {
  return [0, 1, 2].map((axis) => Math.ceil((block[axis + 3] - block[axis] + 1) / BRICK));
}

export interface Proof {
  /** Bricks along each axis. The last may be thinner. */
  readonly counts: readonly number[];
  /** For each row of bricks along x, y varying fastest, a bit for each that is proven so. The rest are in doubt. */
  readonly solid: Int32Array;
  readonly air: Int32Array;
}

/** For each stack of bricks, x varying fastest, the lows of its columns' numbers and then their highs. */
function columnRanges({ columns, block, field }: Tile, [nx, , nz]: readonly number[]): Float32Array {
  const count = field.program.columnCount;
  const ranges = new Float32Array(2 * count * nx * nz);
  for (let z = 0, from = 0; z <= block[5] - block[2]; z++) {
    for (let x = 0; x <= block[3] - block[0]; x++) {
      const low = 2 * count * (((x / BRICK) | 0) + nx * ((z / BRICK) | 0));
      const isFirst = (x % BRICK) + (z % BRICK) === 0;
      // Once an end is NaN it stays so, and proves nothing.
      for (let at = low; at < low + count; at++, from++) {
        ranges[at] = isFirst ? columns[from] : Math.min(ranges[at], columns[from]);
        ranges[at + count] = isFirst ? columns[from] : Math.max(ranges[at + count], columns[from]);
      }
    }
  }
  return ranges;
}

/** Tiles that lie one above another share their columns. */
const rangesOfColumns = new WeakMap<Float32Array, Float32Array>();

/** Blocks of bricks end before their greatest corner. */
function splitAll(blocks: Blocks, side: number): Blocks {
  const parts: Blocks = [];
  for (let at = 0; at < blocks.length; at += 6) {
    const x1 = blocks[at + 3];
    const y1 = blocks[at + 4];
    const z1 = blocks[at + 5];
    for (let z = blocks[at + 2]; z < z1; z += side) {
      for (let y = blocks[at + 1]; y < y1; y += side) {
        for (let x = blocks[at]; x < x1; x += side)
          parts.push(x, y, z, Math.min(x + side, x1), Math.min(y + side, y1), Math.min(z + side, z1));
      }
    }
  }
  return parts;
}

/** What the kernel of bounds takes for each block of bricks: the lows of x, y, z and its columns, and then the highs. */
function endsOf({ field, grid, block }: Tile, parts: Blocks, ranges: Float32Array, row: number): Float32Array {
  const [count, { first, spacing }] = [field.program.columnCount, grid];
  const width = 3 + count;
  const ends = floats((parts.length / 3) * width);
  for (let axis = 0; axis < 3; axis++) {
    const [start, last] = [first[axis] + block[axis], block[axis + 3] - block[axis]];
    for (let part = axis, low = axis; part < parts.length; part += 6, low += 2 * width) {
      ends[low] = (start + BRICK * parts[part]) * spacing;
      ends[low + width] = (start + Math.min(BRICK * parts[part + 3] - 1, last)) * spacing;
    }
  }
  for (let part = 0, low = 0; part < parts.length; part += 6, low += 2 * width) {
    const high = low + width;
    for (let k = parts[part + 2], isFirst = true; k < parts[part + 5]; k++) {
      for (let i = parts[part]; i < parts[part + 3]; i++, isFirst = false) {
        for (let at = 3, from = 2 * count * (i + row * k); at < width; at++, from++) {
          ends[low + at] = isFirst ? ranges[from] : Math.min(ends[low + at], ranges[from]);
          ends[high + at] = isFirst ? ranges[from + count] : Math.max(ends[high + at], ranges[from + count]);
        }
      }
    }
  }
  return ends;
}

/** The surface may pass between two proven bricks, and its cells need values. So air that touches rock is put in doubt. */
function doubtContacts({ counts: [, ny, nz], solid, air }: Proof): void {
  for (let row = 0; row < air.length; row++) {
    const [j, k] = [row % ny, (row / ny) | 0];
    let near = 0;
    for (let z = Math.max(k - 1, 0); z <= k + 1 && z < nz; z++)
      for (let y = Math.max(j - 1, 0); y <= j + 1 && y < ny; y++) near |= solid[y + ny * z];
    air[row] &= ~(near | (near << 1) | (near >> 1));
  }
}

/** Tries the whole tile at once, before its columns are computed. */
export function classify(tile: Omit<Tile, 'columns'>): Verdict {
  const [{ program }, { min, max }] = [tile.field, tile.region];
  const [stages, width] = [stagesOf(program), 3 + program.columnCount];
  const ends = floats(2 * width).fill(0);
  ends.set(min);
  ends.set(max, width);
  if (program.hasColumns) {
    const ranges = run(tile, stages.columnBound, Float32Array.of(...min, ...max));
    for (let at = 0; at < ranges.length; at++) ends[3 + (at >> 1) + (at & 1) * width] = ranges[at];
  }
  const bounds = run(tile, stages.bound, ends);
  return verdictOf(bounds[0], bounds[1]);
}

export function prove(tile: Tile): Proof {
  const counts = brickCounts(tile.block);
  const [nx, ny, nz] = counts;
  const proof = { counts, solid: new Int32Array(ny * nz), air: new Int32Array(ny * nz) };
  const ranges = rangesOfColumns.get(tile.columns) ?? columnRanges(tile, counts);
  rangesOfColumns.set(tile.columns, ranges);

  let doubtful: Blocks = [0, 0, 0, nx, ny, nz];
  for (let side = LARGEST_BLOCK; side >= 1; side >>= 1) {
    const parts = splitAll(doubtful, side);
    const bounds = run(tile, stagesOf(tile.field.program).bound, endsOf(tile, parts, ranges, nx));
    doubtful = [];
    for (let part = 0, at = 0; part < parts.length; part += 6, at += 2) {
      const verdict = verdictOf(bounds[at], bounds[at + 1]);
      if (verdict === 'mixed') {
        for (let end = 0; end < 6 && side > 1; end++) doubtful.push(parts[part + end]);
        continue;
      }
      const rows = verdict === 'air' ? proof.air : proof.solid;
      const bits = (1 << parts[part + 3]) - (1 << parts[part]);
      for (let k = parts[part + 2]; k < parts[part + 5]; k++)
        for (let j = parts[part + 1]; j < parts[part + 4]; j++) rows[j + ny * k] |= bits;
    }
  }
  doubtContacts(proof);
  return proof;
}
