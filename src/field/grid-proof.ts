/** Proves blocks of a tile to be solid or air. The range of its columns' numbers over a block tightens the proof. */
import { verdictOf } from './field.ts';
import { cutsOf, floats, run, type Blocks, type Tile } from './grid-tile.ts';
import { stagesOf } from './stages.ts';

/** A tile is cut into bricks of about this many cells a side. Proving anything smaller costs more than sampling it. */
const BRICK_CELLS = 3;
/** The side, in bricks, of the first blocks that are tried. One that stays in doubt is halved. */
const LARGEST_BLOCK = 4;

/** For each stack of bricks, x varying fastest, the lows of its columns' numbers and then their highs. */
function columnRanges({ columns, block, field }: Tile, xs: Int32Array, zs: Int32Array): Float32Array {
  const count = field.program.columnCount;
  const row = count * (block[3] - block[0] + 1);
  const ranges = new Float32Array(2 * count * (xs.length - 1) * (zs.length - 1));
  for (let k = 0, end = 0; k < zs.length - 1; k++) {
    for (let i = 0; i < xs.length - 1; i++, end += 2 * count) {
      const corner = count * (xs[i] - block[0]) + row * (zs[k] - block[2]);
      const width = count * (xs[i + 1] - xs[i]);
      const depth = row * (zs[k + 1] - zs[k]);
      for (let part = 0; part < count; part++) {
        let low = Infinity;
        let high = -Infinity;
        for (let start = corner + part; start <= corner + part + depth; start += row) {
          for (let at = start; at <= start + width; at += count) {
            const value = columns[at];
            // Once an end is NaN it stays so, and proves nothing.
            if (value < low || value !== value) low = value;
            if (value > high || value !== value) high = value;
          }
        }
        ranges[end + part] = low;
        ranges[end + count + part] = high;
      }
    }
  }
  return ranges;
}

export interface Proven {
  readonly solid: Blocks;
  readonly air: Blocks;
}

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

/** The bricks that stay in doubt. */
export interface Doubt {
  readonly bricks: Blocks;
  /** For each brick's six faces, in the order of a block's ends: 1 if air is proven past it, −1 if rock, or else 0. */
  readonly beyond: number[];
}

function signsBeyond(bricks: Blocks, signs: Int8Array, [nx, ny, nz]: readonly number[]): number[] {
  const beyond: number[] = [];
  for (let brick = 0; brick < bricks.length; brick += 6) {
    const i = bricks[brick];
    const j = bricks[brick + 1];
    const k = bricks[brick + 2];
    const at = i + nx * (j + ny * k);
    beyond.push(i > 0 ? signs[at - 1] : 0, j > 0 ? signs[at - nx] : 0, k > 0 ? signs[at - nx * ny] : 0);
    beyond.push(i < nx - 1 ? signs[at + 1] : 0, j < ny - 1 ? signs[at + nx] : 0, k < nz - 1 ? signs[at + nx * ny] : 0);
  }
  return beyond;
}

/** What the kernel of bounds takes for each block of bricks: the lows of x, y, z and its columns, and then the highs. */
function endsOf(parts: Blocks, [xs, ys, zs]: readonly Float32Array[], ranges: Float32Array, count: number): Float32Array {
  const [width, row] = [3 + count, xs.length - 1];
  const ends = floats((parts.length / 3) * width);
  for (let part = 0, low = 0; part < parts.length; part += 6, low += 2 * width) {
    const high = low + width;
    const i0 = parts[part];
    const k0 = parts[part + 2];
    ends[low] = xs[i0];
    ends[low + 1] = ys[parts[part + 1]];
    ends[low + 2] = zs[k0];
    ends[high] = xs[parts[part + 3]];
    ends[high + 1] = ys[parts[part + 4]];
    ends[high + 2] = zs[parts[part + 5]];
    for (let k = k0; k < parts[part + 5]; k++) {
      for (let i = i0; i < parts[part + 3]; i++) {
        const isFirst = i === i0 && k === k0;
        for (let at = 3, from = 2 * count * (i + row * k); at < width; at++, from++) {
          ends[low + at] = isFirst ? ranges[from] : Math.min(ends[low + at], ranges[from]);
          ends[high + at] = isFirst ? ranges[from + count] : Math.max(ends[high + at], ranges[from + count]);
        }
      }
    }
  }
  return ends;
}

/** Adds the parts of a tile that are proven to `proven`, and gives the rest. */
export function prove(tile: Tile, proven: Proven): Doubt {
  const { first, spacing } = tile.grid;
  const count = tile.field.program.columnCount;
  const [xs, ys, zs] = [0, 1, 2].map((axis) => cutsOf(tile.block, axis, BRICK_CELLS));
  const cuts = [xs, ys, zs, xs, ys, zs];
  const places = [xs, ys, zs].map((own, axis) => Float32Array.from(own).map((cut) => (first[axis] + cut) * spacing));
  const ranges = columnRanges(tile, xs, zs);
  const counts = [xs.length - 1, ys.length - 1, zs.length - 1];
  const signs = new Int8Array(counts[0] * counts[1] * counts[2]);
  // Until the end, these are counted in bricks.
  let doubtful: Blocks = [0, 0, 0, ...counts];

  for (let side = LARGEST_BLOCK; side >= 1; side >>= 1) {
    const parts = splitAll(doubtful, side);
    const ends = endsOf(parts, places, ranges, count);
    const bounds = run(tile, stagesOf(tile.field.program).bound, ends);
    doubtful = [];
    for (let part = 0, at = 0; part < parts.length; part += 6, at += 2) {
      const verdict = verdictOf(bounds[at], bounds[at + 1]);
      if (verdict === 'mixed') {
        for (let end = 0; end < 6; end++) doubtful.push(parts[part + end]);
        continue;
      }
      const blocks = verdict === 'air' ? proven.air : proven.solid;
      for (let end = 0; end < 6; end++) blocks.push(cuts[end][parts[part + end]]);
      for (let k = parts[part + 2]; k < parts[part + 5]; k++) {
        for (let j = parts[part + 1]; j < parts[part + 4]; j++) {
          for (let i = parts[part]; i < parts[part + 3]; i++)
            signs[i + counts[0] * (j + counts[1] * k)] = verdict === 'air' ? 1 : -1;
        }
      }
    }
  }
  const beyond = signsBeyond(doubtful, signs, counts);
  for (let at = 0; at < doubtful.length; at++) doubtful[at] = cuts[at % 6][doubtful[at]];
  return { beyond, bricks: doubtful };
}
