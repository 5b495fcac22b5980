/**
 * Samples a field at whole multiples of a spacing, skipping blocks that are proven to hold no surface. What depends
 * on x and z alone is computed once for each column, and its range over a block tightens that block's proof.
 */
import type { Box, Vector3 } from '../math/vector.ts';
import { QUICK_BOUND } from './entries.ts';
import { verdictOf, type Field, type Verdict } from './field.ts';
import type { Entry } from './program.ts';
import { stagesOf } from './stages.ts';

export interface Grid {
  /** The first sample lies at these multiples of the spacing. */
  readonly first: Vector3;
  /** Samples along each axis, at least two. */
  readonly size: Vector3;
  readonly spacing: number;
  readonly footprint: number;
  /** Turning this off changes no sign and no sample beside the surface. */
  readonly verdicts: boolean;
}

export interface GridSamples {
  readonly verdict: Verdict;
  /** x varies fastest. Both ends of any edge that crosses the surface are exact; others may only be ±`PROVEN`. */
  readonly samples?: Float32Array;
}

export const PROVEN = 1e30;

/** An endless field is packed afresh for tiles of about this width. */
const TILE_WIDTH = 16;
/** The sides, in cells, of the blocks that are tried, and of a tile. */
const BLOCKS = { largest: 8, least: 4 };
const TILE_CELLS = { least: 8, most: 40 };

/** A box of samples, by its least and greatest places in the grid along x, y and z. Neighbours share a face. */
type Block = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

function split([x0, y0, z0, x1, y1, z1]: Block, side: number, parts: Block[] = []): Block[] {
  for (let z = z0; z < z1; z += side) {
    for (let y = y0; y < y1; y += side) {
      for (let x = x0; x < x1; x += side)
        parts.push([x, y, z, Math.min(x + side, x1), Math.min(y + side, y1), Math.min(z + side, z1)]);
    }
  }
  return parts;
}

function boxOf(block: Block, { first, spacing }: Grid): Box {
  const at = (end: number): number => Math.fround((first[end % 3] + block[end]) * spacing);
  return { min: [at(0), at(1), at(2)], max: [at(3), at(4), at(5)] };
}

/** One tile of a grid, with the field packed for it. */
interface Tile {
  readonly field: Field;
  readonly grid: Grid;
  readonly block: Block;
  readonly region: Box;
  /** `columnCount` numbers for each column, x varying fastest. */
  readonly columns: Float32Array;
}

function run({ field, grid, region }: Omit<Tile, 'columns'>, entry: Entry, inputs: Float32Array): Float32Array {
  const results = new Float32Array((inputs.length / entry.signature.inputs[0]) * entry.signature.outputs[0]);
  if (results.length > 0) field.program.run(entry, grid.footprint, [inputs], [results], region);
  return results;
}

function withColumns(tile: Omit<Tile, 'columns'>): Tile {
  const [[x0, , z0, x1, , z1], { first, spacing }] = [tile.block, tile.grid];
  const points = new Float32Array(3 * (x1 - x0 + 1) * (z1 - z0 + 1));
  for (let z = z0, at = 0; z <= z1; z++) {
    for (let x = x0; x <= x1; x++, at += 3) {
      points[at] = (first[0] + x) * spacing;
      points[at + 2] = (first[2] + z) * spacing;
    }
  }
  return { ...tile, columns: run(tile, stagesOf(tile.field.program).column, points) };
}

/** A low and a high for each block. */
function boundBlocks(tile: Tile, blocks: readonly Block[]): Float32Array {
  const { columns, block: whole, grid } = tile;
  const count = tile.field.program.columnCount;
  const [width, row] = [3 + count, whole[3] - whole[0] + 1];
  const ends = new Float32Array(2 * width * blocks.length);
  blocks.forEach((block, place) => {
    const at = 2 * width * place;
    for (let end = 0; end < 6; end++)
      ends[at + (end < 3 ? end : width + end - 3)] = (grid.first[end % 3] + block[end]) * grid.spacing;
    for (let part = 0; part < count; part++) {
      let low = Infinity;
      let high = -Infinity;
      for (let z = block[2]; z <= block[5]; z++) {
        for (let x = block[0]; x <= block[3]; x++) {
          const value = columns[count * (x - whole[0] + row * (z - whole[2])) + part];
          low = Math.min(low, value);
          high = Math.max(high, value);
        }
      }
      ends[at + 3 + part] = low;
      ends[at + width + 3 + part] = high;
    }
  });
  return run(tile, stagesOf(tile.field.program).bound, ends);
}

/** A sample on the face of a doubtful block has been computed, and stays. */
function markBlock(
  samples: Float32Array,
  asked: Uint8Array,
  [nx, ny]: Vector3,
  [x0, y0, z0, x1, y1, z1]: Block,
  value: number,
): void {
  for (let z = z0; z <= z1; z++) {
    for (let y = y0; y <= y1; y++) {
      const start = nx * (y + ny * z);
      for (let at = start + x0; at <= start + x1; at++) if (!asked[at]) samples[at] = value;
    }
  }
}

let space = { inputs: new Float32Array(0), places: new Int32Array(0) };

/** Block by block, so that the points that share a SIMD group lie together and take the same branches. */
function sampleBlocks(tile: Tile, blocks: readonly Block[], samples: Float32Array, asked: Uint8Array): void {
  const { columns, block: whole, grid } = tile;
  const { first, size, spacing } = grid;
  const count = tile.field.program.columnCount;
  const [row, most] = [
    whole[3] - whole[0] + 1,
    (whole[3] - whole[0] + 1) * (whole[4] - whole[1] + 1) * (whole[5] - whole[2] + 1),
  ];
  if (space.inputs.length < most * (3 + count) || space.places.length < most) {
    space = { inputs: new Float32Array(most * (3 + count)), places: new Int32Array(most) };
  }
  const { inputs, places } = space;
  let [end, total] = [0, 0];
  for (const [x0, y0, z0, x1, y1, z1] of blocks) {
    for (let z = z0; z <= z1; z++) {
      for (let y = y0; y <= y1; y++) {
        for (let x = x0, at = x0 + size[0] * (y + size[1] * z); x <= x1; x++, at++) {
          if (asked[at]) continue;
          asked[at] = 1;
          places[total++] = at;
          inputs[end++] = (first[0] + x) * spacing;
          inputs[end++] = (first[1] + y) * spacing;
          inputs[end++] = (first[2] + z) * spacing;
          const column = count * (x - whole[0] + row * (z - whole[2]));
          for (let part = 0; part < count; part++) inputs[end++] = columns[column + part];
        }
      }
    }
  }
  const values = run(tile, stagesOf(tile.field.program).value, inputs.subarray(0, end));
  for (let at = 0; at < total; at++) samples[places[at]] = values[at];
}

function classify(tile: Omit<Tile, 'columns'>): Verdict {
  const [low, high] = run(tile, QUICK_BOUND, Float32Array.of(...tile.region.min, ...tile.region.max));
  return verdictOf(low, high);
}

export function sampleGrid(field: Field, grid: Grid): GridSamples {
  const { size, spacing, verdicts } = grid;
  const cells = field.program.isEndless ? 8 * Math.round(TILE_WIDTH / spacing / 8) : Infinity;
  const tiles = split(
    [0, 0, 0, size[0] - 1, size[1] - 1, size[2] - 1],
    Math.min(Math.max(cells, TILE_CELLS.least), TILE_CELLS.most),
  );
  const settled: [Block, Verdict][] = [];
  let sampled: { samples: Float32Array; asked: Uint8Array } | undefined;

  for (const block of tiles) {
    const bare = { field, grid, block, region: boxOf(block, grid) };
    const verdict = verdicts ? classify(bare) : 'mixed';
    if (verdict !== 'mixed') {
      settled.push([block, verdict]);
      continue;
    }
    const tile = withColumns(bare);
    let doubtful = [block];
    for (let side = BLOCKS.largest; verdicts && side >= BLOCKS.least; side /= 2) {
      const parts = doubtful.reduce<Block[]>((all, one) => split(one, side, all), []);
      const bounds = boundBlocks(tile, parts);
      doubtful = parts.filter((part, at) => {
        const own = verdictOf(bounds[2 * at], bounds[2 * at + 1]);
        if (own !== 'mixed') settled.push([part, own]);
        return own === 'mixed';
      });
    }
    if (doubtful.length === 0) continue;
    sampled ??= {
      samples: new Float32Array(size[0] * size[1] * size[2]),
      asked: new Uint8Array(size[0] * size[1] * size[2]),
    };
    sampleBlocks(tile, doubtful, sampled.samples, sampled.asked);
  }

  // Blocks share their faces, so if none is in doubt, all have the same verdict.
  if (!sampled) return { verdict: settled[0][1] };
  for (const [block, verdict] of settled)
    markBlock(sampled.samples, sampled.asked, size, block, verdict === 'solid' ? -PROVEN : PROVEN);
  return { verdict: 'mixed', samples: sampled.samples };
}
