/**
 * Samples a field at whole multiples of a spacing, skipping blocks that are proven to hold no surface. What depends
 * on x and z alone is computed once for each column.
 */
import type { Box } from '../../math/vector.ts';
import type { Field, Verdict } from '../field.ts';
import { checkFinite } from '../finite.ts';
import { stagesOf } from '../program/columns.ts';
import { doubtfulBricks, fringeOf, markBricks } from './bricks.ts';
import { brickCounts, classify, MOST_BRICKS, prove, type Proof } from './proof.ts';
import { cutsOf, floats, run, withColumns, type Block, type Blocks, type Grid, type Tile } from './tile.ts';

export type { Grid };

export interface GridSamples {
  readonly verdict: Verdict;
  /** x varies fastest. Every corner of a cell that the surface crosses is exact; others may only be ±`PROVEN`. */
  readonly samples?: Float32Array;
  /** The grid's box, if the field is still packed for it. Passing it to `Program.run` spares another packing. */
  readonly region?: Box;
}

export const PROVEN = 1e30;

/** A regional field is packed afresh for each tile, so a tile is as wide as is worth packing, within these limits. */
const TILE_CELLS = { least: 8, most: 32 };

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

/** The indices into the grid of some samples, and their values. */
type Computed = readonly [indices: Int32Array, values: Float32Array];

let indexSpace = new Int32Array(0);

/** Block by block, so that the points that share a SIMD group lie together and take the same branches. */
function sampleBlocks(tile: Tile, blocks: Blocks, asked: Uint8Array): Computed {
  const { columns, block: whole, grid } = tile;
  const { first, size, spacing } = grid;
  const count = tile.field.program.columnCount;
  const row = (whole[3] - whole[0] + 1) | 0;
  const most = row * (whole[4] - whole[1] + 1) * (whole[5] - whole[2] + 1);
  const inputs = floats(most * (3 + count));
  const indices = indexSpace.length < most ? (indexSpace = new Int32Array(most)) : indexSpace;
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
          indices[total++] = at;
          inputs[end++] = (firstX + x) * spacing;
          inputs[end++] = pointY;
          inputs[end++] = pointZ;
          for (let part = 0; part < count; part++) inputs[end++] = columns[column + part];
        }
      }
    }
  }
  const values = run(tile, stagesOf(tile.field.program).value, inputs.subarray(0, end));
  return [indices.slice(0, total), checkFinite(values, inputs, 3 + count)];
}

/** What has been computed so far. */
interface Sampling {
  readonly samples: Float32Array;
  readonly asked: Uint8Array;
  readonly computed: Computed[];
}

function scatter(samples: Float32Array, [indices, values]: Computed): void {
  for (let at = 0; at < indices.length; at++) samples[indices[at]] = values[at];
}

function compute(tile: Tile, blocks: Blocks, { samples, asked, computed }: Sampling): void {
  computed.push(sampleBlocks(tile, blocks, asked));
  scatter(samples, computed[computed.length - 1]);
}

/** What is known of a tile without sampling it: one verdict, or a proof for each brick. */
interface Settled {
  readonly tile: Omit<Tile, 'columns'>;
  readonly proof: Proof | Exclude<Verdict, 'mixed'>;
}

function markAir({ tile, proof }: Settled, samples: Float32Array): void {
  const [, ny, nz] = brickCounts(tile.block);
  if (proof === 'solid') return;
  markBricks(tile, proof === 'air' ? new Int32Array(ny * nz).fill(~(-1 << MOST_BRICKS)) : proof.air, PROVEN, samples);
}

let askedSpace = new Uint8Array(0);

function newSampling(count: number, samples: Float32Array = new Float32Array(count)): Sampling {
  if (askedSpace.length < count) askedSpace = new Uint8Array(count);
  return { samples, asked: askedSpace.fill(0, 0, count), computed: [] };
}

/** The samples go into `out`, if it is given. */
export function sampleGrid(field: Field, grid: Grid, out?: Float32Array): GridSamples {
  const { size, verdicts } = grid;
  const whole: Block = [0, 0, 0, size[0] - 1, size[1] - 1, size[2] - 1];
  const cells = 8 * Math.round(Math.max(...whole) / field.program.packingExtent(boxOf(whole, grid)) / 8);
  const tiles = tilesOf(whole, Math.min(Math.max(cells, TILE_CELLS.least), TILE_CELLS.most)).map((block) => ({
    field,
    grid,
    block,
    region: boxOf(block, grid),
  }));
  const settled: Settled[] = [];
  let sampling: Sampling | undefined;

  for (const bare of tiles) {
    const verdict = verdicts ? classify(bare) : 'mixed';
    if (verdict !== 'mixed') {
      settled.push({ tile: bare, proof: verdict });
      continue;
    }
    const tile = withColumns(bare);
    const proof = verdicts ? prove(tile) : undefined;
    const blocks = proof ? doubtfulBricks(tile, proof) : [...tile.block];
    if (proof) settled.push({ tile, proof });
    if (blocks.length === 0) continue;
    sampling ??= newSampling(size[0] * size[1] * size[2], out);
    compute(tile, blocks, sampling);
    if (proof) compute(tile, fringeOf(tile, proof, blocks, sampling.samples), sampling);
  }

  if (!sampling) {
    // Air that touches rock is in doubt, and tiles share their faces. So with no doubt, all have the same verdict.
    const [{ proof }] = settled;
    return { verdict: typeof proof === 'string' ? proof : proof.air[0] ? 'air' : 'solid' };
  }
  const { samples, computed } = sampling;
  if (verdicts) {
    samples.fill(-PROVEN);
    for (const some of settled) markAir(some, samples);
    for (const some of computed) scatter(samples, some);
  }
  return { verdict: 'mixed', samples, region: tiles.length === 1 ? tiles[0].region : undefined };
}
