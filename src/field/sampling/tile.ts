/** A part of a grid that is small enough to pack a field for. */
import type { Box, Vector3 } from '../../math/vector.ts';
import type { Field } from '../field.ts';
import { stagesOf } from '../program/columns.ts';
import type { KernelSpec } from '../program/program.ts';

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

/** One tile of a grid, with the field packed for it. */
export interface Tile {
  readonly field: Field;
  readonly grid: Grid;
  readonly block: Block;
  readonly region: Box;
  /** `columnCount` numbers for each column, x varying fastest. */
  readonly columns: Float32Array;
}

export function run(
  { field, grid, region }: Omit<Tile, 'columns'>,
  spec: KernelSpec,
  inputs: Float32Array,
): Float32Array {
  return field.program.evaluate(spec, grid.footprint, [inputs], region)[0];
}

function computeColumns(tile: Omit<Tile, 'columns'>): Float32Array {
  const [[x0, , z0, x1, , z1], { first, spacing }] = [tile.block, tile.grid];
  const points = new Float32Array(3 * (x1 - x0 + 1) * (z1 - z0 + 1));
  for (let z = z0, at = 0; z <= z1; z++) {
    for (let x = x0; x <= x1; x++, at += 3) {
      points[at] = (first[0] + x) * spacing;
      points[at + 2] = (first[2] + z) * spacing;
    }
  }
  return run(tile, stagesOf(tile.field.program).column, points);
}

/** Tiles that lie one above another have the same columns, and are mostly sampled at about the same time. */
const KEPT_COLUMNS = 12;

const keptColumns = new WeakMap<Field, Map<string, Float32Array>>();

export function withColumns(tile: Omit<Tile, 'columns'>): Tile {
  const { field, region, grid } = tile;
  if (!field.program.hasColumns) return { ...tile, columns: computeColumns(tile) };
  const kept = keptColumns.get(field) ?? new Map<string, Float32Array>();
  const ground = [region.min[0], region.min[2], region.max[0], region.max[2]];
  const key = [...ground, grid.spacing, grid.footprint, field.program.columnVariant(region)].join();
  const columns = kept.get(key) ?? computeColumns(tile);
  keptColumns.set(field, kept.set(key, columns));
  if (kept.size > KEPT_COLUMNS) kept.delete(kept.keys().next().value as string);
  return { ...tile, columns };
}

let floatSpace = new Float32Array(0);

/** Working space, good until the next call. */
export function floats(length: number): Float32Array {
  if (floatSpace.length < length) floatSpace = new Float32Array(length);
  return floatSpace.subarray(0, length);
}
