/**
 * Samples a field at whole multiples of a spacing, skipping blocks that are proven to hold no surface. What depends
 * on x and z alone is computed once for each column, and a radial ground can come from a lattice of heights.
 */
import type { Box } from '../../math/vector.ts';
import type { Field, Verdict } from '../field.ts';
import { checkFinite } from '../finite.ts';
import { stagesOf } from '../program/columns.ts';
import { doubtfulBricks, fringeOf, markBricks } from './bricks.ts';
import { VALUE_OVER } from './over-ground.ts';
import { brickCounts, classify, MOST_BRICKS, prove, type Proof } from './proof.ts';
import {
  cutsOf,
  floats,
  inputWidth,
  run,
  withColumns,
  type BareTile,
  type Block,
  type Blocks,
  type Grid,
  type Tile,
} from './tile.ts';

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
  // Tiles above one another go together, since they share their columns.
  for (let k = 1; k < zs.length; k++) {
    for (let i = 1; i < xs.length; i++)
      for (let j = 1; j < ys.length; j++) tiles.push([xs[i - 1], ys[j - 1], zs[k - 1], xs[i], ys[j], zs[k]]);
  }
  return tiles;
}

function boxOf(block: Block, { first, spacing }: Grid): Box {
  const at = (end: number): number => Math.fround((first[end % 3] + block[end]) * spacing);
  return { min: [at(0), at(1), at(2)], max: [at(3), at(4), at(5)] };
}

/** What has been computed so far. */
interface Sampling {
  readonly samples: Float32Array;
  /** 1 for each sample that has been. */
  readonly asked: Uint8Array;
}

let indexSpace = new Int32Array(0);

/**
 * Lists the samples of some blocks that are not yet asked for, and gives how many there are. It goes block by block, so
 * that the points that share a SIMD group lie together and take the same branches.
 */
function listSamples(tile: Tile, blocks: Blocks, asked: Uint8Array, indices: Int32Array, inputs: Float32Array): number {
  const { columns, block: whole, grid } = tile;
  const width = inputWidth(tile) | 0;
  const count = tile.ground ? 0 : width - 3;
  const row = (whole[3] - whole[0] + 1) | 0;
  const nx = grid.size[0];
  const ny = grid.size[1];
  const { first, spacing } = grid;
  let end = 0;
  let total = 0;
  for (let block = 0; block < blocks.length; block += 6) {
    const x0 = blocks[block] | 0;
    const y0 = blocks[block + 1] | 0;
    const x1 = blocks[block + 3] | 0;
    const y1 = blocks[block + 4] | 0;
    const z1 = blocks[block + 5] | 0;
    for (let z = blocks[block + 2] | 0; z <= z1; z++) {
      const pointZ = (first[2] + z) * spacing;
      const firstColumn = (count * (x0 - whole[0] + row * (z - whole[2]))) | 0;
      for (let y = y0; y <= y1; y++) {
        const pointY = (first[1] + y) * spacing;
        for (let x = x0, at = x0 + nx * (y + ny * z), column = firstColumn; x <= x1; x++, at++, column += count) {
          if (asked[at]) continue;
          asked[at] = 1;
          indices[total++] = at;
          inputs[end] = (first[0] + x) * spacing;
          inputs[end + 1] = pointY;
          inputs[end + 2] = pointZ;
          for (let part = 0; part < count; part++) inputs[(end + 3 + part) | 0] = columns[(column + part) | 0];
          end = (end + width) | 0;
        }
      }
    }
  }
  return total;
}

function scatter(samples: Float32Array, indices: Int32Array, values: Float32Array): void {
  for (let at = 0; at < values.length; at++) samples[indices[at]] = values[at];
}

function compute(tile: Tile, blocks: Blocks, { samples, asked }: Sampling): void {
  const { block, field, ground } = tile;
  const most = (block[3] - block[0] + 1) * (block[4] - block[1] + 1) * (block[5] - block[2] + 1);
  const width = inputWidth(tile);
  const space = floats(most * width);
  if (indexSpace.length < most) indexSpace = new Int32Array(most);
  const inputs = space.subarray(0, width * listSamples(tile, blocks, asked, indexSpace, space));
  ground?.lattice.writeAltitudes(inputs);
  const values = run(tile, ground ? VALUE_OVER : stagesOf(field.program).value, inputs);
  scatter(samples, indexSpace, checkFinite(values, inputs, width));
}

/** What is known of a tile without sampling it: one verdict, or a proof for each brick. */
interface Settled {
  readonly tile: BareTile;
  readonly proof: Proof | Exclude<Verdict, 'mixed'>;
}

function markAir({ tile, proof }: Settled, { samples, asked }: Sampling): void {
  if (proof === 'solid') return;
  const counts = brickCounts(tile.block);
  markBricks(
    tile,
    proof === 'air' ? new Int32Array(counts[1] * counts[2]).fill(~(-1 << MOST_BRICKS)) : proof.air,
    PROVEN,
    samples,
    asked,
  );
}

let askedSpace = new Uint8Array(0);

function newSampling(count: number, samples: Float32Array = new Float32Array(count)): Sampling {
  if (askedSpace.length < count) askedSpace = new Uint8Array(count);
  return { samples: samples.fill(-PROVEN), asked: askedSpace.fill(0, 0, count) };
}

/** The samples go into `out`, if it is given. */
export function sampleGrid(field: Field, grid: Grid, out?: Float32Array): GridSamples {
  const { size, verdicts, lattice } = grid;
  const whole: Block = [0, 0, 0, size[0] - 1, size[1] - 1, size[2] - 1];
  const cells = 8 * Math.round(Math.max(...whole) / field.program.packingExtent(boxOf(whole, grid)) / 8);
  const typed = {
    first: Float64Array.from(grid.first),
    size: Int32Array.from(size),
    spacing: grid.spacing,
    footprint: grid.footprint,
  };
  const tiles = tilesOf(whole, Math.min(Math.max(cells, TILE_CELLS.least), TILE_CELLS.most)).map((block) => {
    const region = boxOf(block, grid);
    return { field, grid: typed, block, region, ground: lattice && { lattice, radii: lattice.radiiOver(region) } };
  });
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
    if (proof) settled.push({ tile: bare, proof });
    if (blocks.length === 0) continue;
    sampling ??= newSampling(size[0] * size[1] * size[2], out);
    compute(tile, blocks, sampling);
    if (proof && !grid.signsOnly) compute(tile, fringeOf(tile, proof, blocks, sampling.samples), sampling);
  }

  if (!sampling) {
    // Air that touches rock is in doubt, and tiles share their faces. So with no doubt, all have the same verdict.
    const [{ proof }] = settled;
    return { verdict: typeof proof === 'string' ? proof : proof.air[0] ? 'air' : 'solid' };
  }
  for (const some of settled) markAir(some, sampling);
  return { verdict: 'mixed', samples: sampling.samples, region: tiles.length === 1 ? tiles[0].region : undefined };
}
