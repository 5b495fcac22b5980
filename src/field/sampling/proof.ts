/**
 * Proves the signs of a tile's samples, a brick at a time. Bricks share no sample, so the box of each is a cell
 * narrower than the space that it settles. The range of its columns' numbers tightens the proof.
 */
import { verdictOf, type Verdict } from '../field.ts';
import { stagesOf } from '../program/columns.ts';
import type { KernelSpec } from '../program/program.ts';
import { BOUND_OVER } from './over-ground.ts';
import { floats, inputWidth, run, type BareTile, type Block, type Blocks, type Tile } from './tile.ts';

/** Samples along each side of a brick. Proving anything smaller costs more than sampling it. */
export const BRICK = 3;
/** The first blocks that are tried have 2^`TOP_LEVEL` bricks to a side. One that stays in doubt is halved. */
const TOP_LEVEL = 2;

/** So that a row of them fits in a word. No tile is that wide. */
export const MOST_BRICKS = 29;

export function brickCounts(block: Block): Int32Array {
  const counts = new Int32Array(3);
  for (let axis = 0; axis < 3; axis++) counts[axis] = (block[axis + 3] - block[axis] + BRICK) / BRICK;
  return counts;
}

export interface Proof {
  /** Bricks along each axis. The last may be thinner. */
  readonly counts: Int32Array;
  /** For each row of bricks along x, y varying fastest, a bit for each that is proven so. The rest are in doubt. */
  readonly solid: Int32Array;
  readonly air: Int32Array;
}

/**
 * For each square of `side` cells of a table, x varying fastest, the least of each of `count` numbers and then the
 * greatest. A cell holds `count` numbers that are their own ends, or `count` lows and then as many highs.
 */
function rangesOver(table: Float32Array, nx: number, nz: number, count: number, side: number): Float32Array {
  const width = (table.length / (nx * nz)) | 0;
  const apart = width - count;
  const ranges = new Float32Array(2 * count * Math.ceil(nx / side) * Math.ceil(nz / side));
  for (let z0 = 0, to = 0; z0 < nz; z0 += side) {
    const z1 = Math.min(z0 + side, nz);
    for (let x0 = 0; x0 < nx; x0 += side, to += count) {
      const span = width * Math.min(side, nx - x0);
      for (let part = 0; part < count; part++, to++) {
        let low = Infinity;
        let high = -Infinity;
        let isNumber = true;
        for (let z = z0; z < z1; z++) {
          for (let at = part + width * (x0 + nx * z), end = at + span; at < end; at += width) {
            const least = table[at];
            const greatest = table[at + apart];
            if (least < low) low = least;
            if (greatest > high) high = greatest;
            if (least !== least) isNumber = false;
          }
        }
        // An end that is NaN proves nothing.
        ranges[to] = isNumber ? low : NaN;
        ranges[to + count] = isNumber ? high : NaN;
      }
    }
  }
  return ranges;
}

/** Tiles that lie one above another share their columns. */
const rangesOfColumns = new WeakMap<Float32Array, Float32Array[]>();

/** The ranges of a tile's columns under each brick, then under blocks of twice that side, and so on. */
function columnRanges({ columns, block, field }: Tile, counts: Int32Array): Float32Array[] {
  const known = rangesOfColumns.get(columns);
  if (known) return known;
  const count = field.program.columnCount;
  const ranges = [rangesOver(columns, block[3] - block[0] + 1, block[5] - block[2] + 1, count, BRICK)];
  for (let side = 1; side < 1 << TOP_LEVEL; side *= 2)
    ranges.push(
      rangesOver(ranges[ranges.length - 1], Math.ceil(counts[0] / side), Math.ceil(counts[2] / side), count, 2),
    );
  rangesOfColumns.set(columns, ranges);
  return ranges;
}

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

/** What the kernel of bounds takes for each block of bricks: its lows, and then its highs. This sets x, y and z. */
function endsOf(tile: Tile, parts: Blocks): Float32Array {
  const { grid, block } = tile;
  const { first, spacing } = grid;
  const width = inputWidth(tile);
  const ends = floats((parts.length / 3) * width);
  for (let axis = 0; axis < 3; axis++) {
    const start = first[axis] + block[axis];
    const last = block[axis + 3] - block[axis];
    for (let part = axis, low = axis; part < parts.length; part += 6, low += 2 * width) {
      ends[low] = (start + BRICK * parts[part]) * spacing;
      ends[low + width] = (start + Math.min(BRICK * parts[part + 3] - 1, last)) * spacing;
    }
  }
  return ends;
}

/** Sets the rest from the columns, for blocks that have 2^`level` bricks to a side. */
function writeColumnRanges(tile: Tile, parts: Blocks, level: number, counts: Int32Array, ends: Float32Array): void {
  const count = tile.field.program.columnCount;
  const width = 3 + count;
  const ranges = columnRanges(tile, counts)[level];
  const row = (counts[0] + (1 << level) - 1) >> level;
  for (let part = 0, low = 3; part < parts.length; part += 6, low += 2 * width) {
    const from = 2 * count * ((parts[part] >> level) + row * (parts[part + 2] >> level));
    for (let at = 0; at < count; at++) {
      ends[low + at] = ranges[from + at];
      ends[low + width + at] = ranges[from + count + at];
    }
  }
}

const boundSpec = ({ field, ground }: BareTile): KernelSpec => (ground ? BOUND_OVER : stagesOf(field.program).bound);

/**
 * The surface may pass between two proven bricks, and its cells need values. So air that touches rock is put in doubt.
 */
function doubtContacts({ counts, solid, air }: Proof): void {
  const ny = counts[1];
  const nz = counts[2];
  for (let row = 0; row < air.length; row++) {
    const j = row % ny;
    const k = (row / ny) | 0;
    let near = 0;
    for (let z = Math.max(k - 1, 0); z <= k + 1 && z < nz; z++)
      for (let y = Math.max(j - 1, 0); y <= j + 1 && y < ny; y++) near |= solid[y + ny * z];
    air[row] &= ~(near | (near << 1) | (near >> 1));
  }
}

/** Tries the whole tile at once, before its columns are computed. */
export function classify(tile: BareTile): Verdict {
  const [{ program }, { min, max }, { ground }] = [tile.field, tile.region, tile];
  const width = inputWidth(tile);
  const ends = floats(2 * width).fill(0);
  ends.set(min);
  ends.set(max, width);
  if (ground) ground.lattice.writeRanges(ends, ground.radii);
  else if (program.hasColumns) {
    const ranges = run(
      tile,
      stagesOf(program).columnBound,
      Float32Array.of(min[0], min[1], min[2], max[0], max[1], max[2]),
    );
    for (let at = 0; at < ranges.length; at++) ends[3 + (at >> 1) + (at & 1) * width] = ranges[at];
  }
  const bounds = run(tile, boundSpec(tile), ends);
  return verdictOf(bounds[0], bounds[1]);
}

/** Notes the blocks that their bounds settle, and gives the rest. */
function settle({ counts, solid, air }: Proof, parts: Blocks, bounds: Float32Array): Blocks {
  const doubtful: Blocks = [];
  for (let part = 0, at = 0; part < parts.length; part += 6, at += 2) {
    const verdict = verdictOf(bounds[at], bounds[at + 1]);
    if (verdict === 'mixed') {
      for (let end = 0; end < 6; end++) doubtful.push(parts[part + end]);
      continue;
    }
    const rows = verdict === 'air' ? air : solid;
    const bits = (1 << parts[part + 3]) - (1 << parts[part]);
    for (let k = parts[part + 2]; k < parts[part + 5]; k++)
      for (let j = parts[part + 1]; j < parts[part + 4]; j++) rows[j + counts[1] * k] |= bits;
  }
  return doubtful;
}

export function prove(tile: Tile): Proof {
  const counts = brickCounts(tile.block);
  const rows = counts[1] * counts[2];
  const proof = { counts, solid: new Int32Array(rows), air: new Int32Array(rows) };
  let doubtful: Blocks = [0, 0, 0, counts[0], counts[1], counts[2]];
  for (let level = TOP_LEVEL; level >= 0; level--) {
    const parts = splitAll(doubtful, 1 << level);
    const ends = endsOf(tile, parts);
    if (tile.ground) tile.ground.lattice.writeRanges(ends, tile.ground.radii);
    else writeColumnRanges(tile, parts, level, counts, ends);
    doubtful = settle(proof, parts, run(tile, boundSpec(tile), ends));
  }
  doubtContacts(proof);
  return proof;
}
