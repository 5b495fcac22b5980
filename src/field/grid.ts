/**
 * Samples a field at whole multiples of a spacing, skipping blocks that are proven to hold no surface. What depends
 * on x and z alone is computed once for each column, and its range over a block tightens that block's proof.
 */
import { bounding } from '../kernel/interval.ts';
import type { Box, Vector3 } from '../math/vector.ts';
import { BOUND } from './entries.ts';
import { verdictOf, type Field, type Verdict } from './field.ts';
import type { Entry } from './program.ts';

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
  /** x varies fastest. Every corner of a cell that the surface crosses is exact; others may only be ±`PROVEN`. */
  readonly samples?: Float32Array;
  /** The grid's box, if the field is still packed for it. Passing it to `Program.run` spares another packing. */
  readonly region?: Box;
}

export const PROVEN = 1e30;

/** An endless field is packed afresh for tiles of about this width. */
const TILE_WIDTH = 16;
/** A tile is cut into bricks of about this many cells a side. Proving anything smaller costs more than sampling it. */
const BRICK_CELLS = 4;
/** The side, in bricks, of the first blocks that are tried. One that stays in doubt is halved. */
const LARGEST_BLOCK = 4;
const TILE_CELLS = { least: 8, most: 32 };

interface Stages {
  readonly column: Entry;
  readonly value: Entry;
  readonly bound: Entry;
}

const stagesByCount = new Map<number, Stages>();

function stagesOf(count: number): Stages {
  const value: Entry = {
    name: 'valueIn',
    signature: { inputs: [3 + count], outputs: [1] },
    routine: (program) => program.trace('valueIn', (point, graph, column) => [graph.valueIn(point, column)], count),
  };
  const stages: Stages = stagesByCount.get(count) ?? {
    value,
    column: {
      name: 'column',
      signature: { inputs: [3], outputs: [count] },
      routine: (program) => program.trace('column', ({ x, z }, graph) => graph.column(x, z)),
    },
    bound: {
      name: 'boundIn',
      signature: { inputs: [6 + 2 * count], outputs: [2] },
      routine: (program) => bounding(value.routine(program)),
    },
  };
  stagesByCount.set(count, stages);
  return stages;
}

/** A box of samples, by its least and greatest places in the grid along x, y and z. Neighbours share a face. */
type Block = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

/** Where the parts of a block begin and end along an axis. They are near equal, so that none is a sliver. */
function cutsOf(block: Block, axis: number, side: number): Int32Array {
  const cells = block[axis + 3] - block[axis];
  const cuts = new Int32Array(Math.max(1, Math.round(cells / side)) + 1);
  for (let at = 0; at < cuts.length; at++) cuts[at] = block[axis] + (at * cells) / (cuts.length - 1);
  return cuts;
}

function tilesOf(whole: Block, side: number): Block[] {
  const [xs, ys, zs] = [0, 1, 2].map((axis) => cutsOf(whole, axis, side));
  const tiles: Block[] = [];
  for (let k = 1; k < zs.length; k++) {
    for (let j = 1; j < ys.length; j++)
      for (let i = 1; i < xs.length; i++) tiles.push([xs[i - 1], ys[j - 1], zs[k - 1], xs[i], ys[j], zs[k]]);
  }
  return tiles;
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
  return { ...tile, columns: run(tile, stagesOf(tile.field.program.columnCount).column, points) };
}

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

/** Blocks, as six numbers each, one after another. */
type Blocks = number[];

interface Proven {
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

let floatSpace = new Float32Array(0);
let placeSpace = new Int32Array(0);

/** Working space, good until the next call. */
function floats(length: number): Float32Array {
  if (floatSpace.length < length) floatSpace = new Float32Array(length);
  return floatSpace.subarray(0, length);
}

/** Adds the parts of a tile that are proven to `proven`, and gives the bricks that stay in doubt. */
function prove(tile: Tile, proven: Proven): Blocks {
  const { first, spacing } = tile.grid;
  const count = tile.field.program.columnCount;
  const width = 3 + count;
  const [xs, ys, zs] = [0, 1, 2].map((axis) => cutsOf(tile.block, axis, BRICK_CELLS));
  const cuts = [xs, ys, zs, xs, ys, zs];
  const ranges = columnRanges(tile, xs, zs);
  // Until the end, these are counted in bricks.
  let doubtful: Blocks = [0, 0, 0, xs.length - 1, ys.length - 1, zs.length - 1];

  for (let side = LARGEST_BLOCK; side >= 1; side >>= 1) {
    const parts = splitAll(doubtful, side);
    const ends = floats((parts.length / 3) * width);
    for (let part = 0, at = 0; part < parts.length; part += 6, at += 2 * width) {
      for (let axis = 0; axis < 3; axis++) {
        ends[at + axis] = (first[axis] + cuts[axis][parts[part + axis]]) * spacing;
        ends[at + width + axis] = (first[axis] + cuts[axis][parts[part + 3 + axis]]) * spacing;
      }
      for (let number = 0; number < count; number++) {
        let low = Infinity;
        let high = -Infinity;
        for (let k = parts[part + 2]; k < parts[part + 5]; k++) {
          for (let i = parts[part]; i < parts[part + 3]; i++) {
            const range = 2 * count * (i + (xs.length - 1) * k) + number;
            low = Math.min(low, ranges[range]);
            high = Math.max(high, ranges[range + count]);
          }
        }
        ends[at + 3 + number] = low;
        ends[at + width + 3 + number] = high;
      }
    }
    const bounds = run(tile, stagesOf(count).bound, ends);
    doubtful = [];
    for (let part = 0, at = 0; part < parts.length; part += 6, at += 2) {
      const verdict = verdictOf(bounds[at], bounds[at + 1]);
      const blocks = verdict === 'mixed' ? doubtful : verdict === 'solid' ? proven.solid : proven.air;
      const isFinal = verdict !== 'mixed' || side === 1;
      for (let end = 0; end < 6; end++) blocks.push(isFinal ? cuts[end][parts[part + end]] : parts[part + end]);
    }
  }
  return doubtful;
}

/** The places in the grid of some samples, and their values. */
type Computed = readonly [places: Int32Array, values: Float32Array];

/** Block by block, so that the points that share a SIMD group lie together and take the same branches. */
function sampleBlocks(tile: Tile, blocks: Blocks, asked: Uint8Array): Computed {
  const { columns, block: whole, grid } = tile;
  const { first, size, spacing } = grid;
  const count = tile.field.program.columnCount;
  const row = (whole[3] - whole[0] + 1) | 0;
  const most = row * (whole[4] - whole[1] + 1) * (whole[5] - whole[2] + 1);
  const inputs = floats(most * (3 + count));
  const places = placeSpace.length < most ? (placeSpace = new Int32Array(most)) : placeSpace;
  const nx = size[0] | 0;
  const ny = size[1] | 0;
  const firstX = first[0];
  let end = 0;
  let total = 0;
  for (let block = 0; block < blocks.length; block += 6) {
    const x0 = blocks[block] | 0;
    const x1 = blocks[block + 3] | 0;
    for (let z = blocks[block + 2] | 0; z <= blocks[block + 5]; z++) {
      const pointZ = (first[2] + z) * spacing;
      const firstColumn = (count * (x0 - whole[0] + row * (z - whole[2]))) | 0;
      for (let y = blocks[block + 1] | 0; y <= blocks[block + 4]; y++) {
        const pointY = (first[1] + y) * spacing;
        for (let x = x0, at = x0 + nx * (y + ny * z), column = firstColumn; x <= x1; x++, at++, column += count) {
          if (asked[at]) continue;
          asked[at] = 1;
          places[total++] = at;
          inputs[end++] = (firstX + x) * spacing;
          inputs[end++] = pointY;
          inputs[end++] = pointZ;
          for (let part = 0; part < count; part++) inputs[end++] = columns[column + part];
        }
      }
    }
  }
  return [places.slice(0, total), run(tile, stagesOf(count).value, inputs.subarray(0, end))];
}

function mark(samples: Float32Array, size: Vector3, blocks: Blocks, value: number): void {
  const nx = size[0] | 0;
  const slice = nx * (size[1] | 0);
  for (let block = 0; block < blocks.length; block += 6) {
    const width = (blocks[block + 3] - blocks[block]) | 0;
    for (let z = blocks[block + 2]; z <= blocks[block + 5]; z++) {
      for (let y = blocks[block + 1]; y <= blocks[block + 4]; y++) {
        const start = (blocks[block] + nx * y + slice * z) | 0;
        for (let at = start; at <= start + width; at++) samples[at] = value;
      }
    }
  }
}

/** Computed values go in last, since a doubtful block shares its faces with proven ones. */
function assemble(size: Vector3, { solid, air }: Proven, computed: readonly Computed[]): Float32Array {
  const samples = new Float32Array(size[0] * size[1] * size[2]);
  const [rarer, usual] = solid.length < air.length ? [solid, PROVEN] : [air, -PROVEN];
  if (solid.length + air.length > 0) mark(samples.fill(usual), size, rarer, -usual);
  for (const [places, values] of computed) for (let at = 0; at < places.length; at++) samples[places[at]] = values[at];
  return samples;
}

function classify(tile: Omit<Tile, 'columns'>): Verdict {
  const [low, high] = run(tile, BOUND, Float32Array.of(...tile.region.min, ...tile.region.max));
  return verdictOf(low, high);
}

export function sampleGrid(field: Field, grid: Grid): GridSamples {
  const { size, spacing, verdicts } = grid;
  const cells = field.program.isEndless ? 8 * Math.round(TILE_WIDTH / spacing / 8) : Infinity;
  const tiles = tilesOf(
    [0, 0, 0, size[0] - 1, size[1] - 1, size[2] - 1],
    Math.min(Math.max(cells, TILE_CELLS.least), TILE_CELLS.most),
  ).map((block) => ({ field, grid, block, region: boxOf(block, grid) }));
  const proven: Proven = { solid: [], air: [] };
  const computed: Computed[] = [];
  let asked: Uint8Array | undefined;

  for (const bare of tiles) {
    const verdict = verdicts ? classify(bare) : 'mixed';
    if (verdict !== 'mixed') {
      proven[verdict].push(...bare.block);
      continue;
    }
    const tile = withColumns(bare);
    const doubtful = verdicts ? prove(tile, proven) : [...tile.block];
    if (doubtful.length === 0) continue;
    asked ??= new Uint8Array(size[0] * size[1] * size[2]);
    computed.push(sampleBlocks(tile, doubtful, asked));
  }

  // Blocks share their faces, so if none is in doubt, all have the same verdict.
  if (!asked) return { verdict: proven.solid.length > 0 ? 'solid' : 'air' };
  const region = tiles.length === 1 ? tiles[0].region : undefined;
  return { verdict: 'mixed', samples: assemble(size, proven, computed), region };
}
