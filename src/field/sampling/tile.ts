/** A part of a grid that is small enough to pack a field for. */
import type { LRUCache } from 'lru-cache';
import { cached, lruCache } from '../../math/cache.ts';
import type { Box, Vector3 } from '../../math/vector.ts';
import type { Field } from '../field.ts';
import { stagesOf } from '../program/columns.ts';
import type { KernelSpec } from '../program/program.ts';
import type { HeightLattice, Radii } from './height-lattice.ts';

export interface Grid {
  /** The first sample lies at these multiples of the spacing. */
  readonly first: Vector3;
  /** Samples along each axis, at least two. */
  readonly size: Vector3;
  readonly spacing: number;
  readonly footprint: number;
  /** Turning this off changes no sign and no sample beside the surface. */
  readonly verdicts: boolean;
  /** Whether a sample beside the surface may be left with only its sign, where that is proven. */
  readonly signsOnly?: boolean;
  /** If it is given, the field's radial ground is read from it, and the field has no columns. */
  readonly lattice?: HeightLattice;
}

/** A box of samples, by its least and greatest indices into the grid along x, y and z. Neighbours share a face. */
export type Block = readonly [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number];

/** Where the parts of a block begin and end along an axis. They are near equal, so that none is a sliver. */
export function cutsOf(block: Block, axis: number, side: number): Int32Array {
  const cells = block[axis + 3] - block[axis];
  const cuts = new Int32Array(Math.max(1, Math.round(cells / side)) + 1);
  for (let at = 0; at < cuts.length; at++) cuts[at] = block[axis] + (at * cells) / (cuts.length - 1);
  return cuts;
}

/** Blocks, as six numbers each, one after another. */
export type Blocks = number[];

/**
 * A grid as the inner loops read it. Its arrays are typed, and tiles are never made by spreading, so V8 sees one layout
 * and compiles each loop once.
 */
export interface TypedGrid extends Pick<Grid, 'spacing' | 'footprint'> {
  readonly first: Float64Array;
  readonly size: Int32Array;
}

/** One tile of a grid, before its columns are computed. */
export interface BareTile {
  readonly field: Field;
  readonly grid: TypedGrid;
  readonly block: Block;
  /** The field is packed for this. */
  readonly region: Box;
  /** The grid's lattice, and its radii over the tile. */
  readonly ground: { readonly lattice: HeightLattice; readonly radii: Radii } | undefined;
}

export interface Tile extends BareTile {
  /** `columnCount` numbers for each column, x varying fastest. */
  readonly columns: Float32Array;
}

/** How many numbers its kernels take for a point: x, y, z, and then its column or its height over the ground. */
export const inputWidth = ({ field, ground }: BareTile): number => 3 + (ground ? 1 : field.program.columnCount);

let resultSpace = new Float32Array(0);

/** The results are good until the next call. */
export function run({ field, grid, region }: BareTile, spec: KernelSpec, inputs: Float32Array): Float32Array {
  const length = (inputs.length / spec.signature.inputs[0]) * spec.signature.outputs[0];
  if (resultSpace.length < length) resultSpace = new Float32Array(length);
  const results = resultSpace.subarray(0, length);
  if (length > 0) field.program.run(spec, grid.footprint, [inputs], [results], region);
  return results;
}

function columnPoints({ block, grid: { first, spacing } }: BareTile): Float32Array {
  const points = floats(3 * (block[3] - block[0] + 1) * (block[5] - block[2] + 1));
  for (let z = block[2], at = 0; z <= block[5]; z++) {
    for (let x = block[0]; x <= block[3]; x++, at += 3) {
      points[at] = (first[0] + x) * spacing;
      points[at + 1] = 0;
      points[at + 2] = (first[2] + z) * spacing;
    }
  }
  return points;
}

function computeColumns(tile: BareTile): Float32Array {
  return run(tile, stagesOf(tile.field.program).column, columnPoints(tile)).slice();
}

/**
 * Tiles that lie one above another have the same columns. A stream takes its chunks by distance, so it comes back late.
 */
const KEPT_COLUMNS = 96;

const NO_COLUMNS = new Float32Array();

const keptColumns = new WeakMap<Field, LRUCache<string, Float32Array>>();

export function withColumns(tile: BareTile): Tile {
  const { field, grid, block, region, ground } = tile;
  if (ground) return { field, grid, block, region, ground, columns: NO_COLUMNS };
  if (!field.program.hasColumns) return { field, grid, block, region, ground, columns: computeColumns(tile) };
  const kept = cached(keptColumns, field, () => lruCache<string, Float32Array>(KEPT_COLUMNS));
  const { min, max } = region;
  const key = `${min[0]} ${min[2]} ${max[0]} ${max[2]} ${grid.spacing} ${grid.footprint} ${field.program.columnVariant(region)}`;
  return { field, grid, block, region, ground, columns: cached(kept, key, () => computeColumns(tile)) };
}

let floatSpace = new Float32Array(0);

/** Working space, good until the next call. */
export function floats(length: number): Float32Array {
  if (floatSpace.length < length) floatSpace = new Float32Array(length);
  return floatSpace.subarray(0, length);
}
