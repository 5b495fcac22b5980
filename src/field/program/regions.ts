/** Sorts the items of a call into regions that are small enough for a regional field to pack. */
import { countingSort } from '../../math/counting-sort.ts';
import type { Signature } from '../../kernel/backends/backend.ts';
import type { Box } from '../../math/vector.ts';

/** The shape of a kernel's items. */
export interface Batch {
  readonly signature: Signature;
  /**
   * Writes the least and greatest corners of where an item reads the field. Absent if that is its first three numbers.
   */
  extent?(inputs: readonly Float32Array[], item: number, ends: Float64Array): void;
  /** The first output of an item that is too wide to pack. Absent if it must be packed all the same. */
  readonly unknown?: readonly number[];
}

export interface Packer {
  packingExtent(region: Box): number;
  run(region: Box, inputs: readonly Float32Array[], outputs: readonly Float32Array[]): void;
}

/**
 * The packing extents past which a region is divided. A wider one holds more primitives for each item to visit, but a
 * few items are not worth a packing of their own.
 */
const WIDEST = { usual: 1, sparse: 4, lone: 32 };
const SPARSE = 48;
const MOST_CUTS = 32;

/** The least corner of an item is at `stride × item`, and the greatest `apart` further on. */
interface Extents {
  readonly ends: Float32Array | Float64Array;
  readonly stride: number;
  readonly apart: number;
}

function extentsOf(batch: Batch, inputs: readonly Float32Array[], count: number): Extents {
  if (!batch.extent) return { ends: inputs[0], stride: batch.signature.inputs[0], apart: 0 };
  const ends = new Float64Array(6 * count);
  for (let item = 0; item < count; item++) batch.extent(inputs, item, ends.subarray(6 * item, 6 * item + 6));
  return { ends, stride: 6, apart: 3 };
}

/** A coordinate that is not finite has no meaningful value, and does not stretch the range. */
function rangeAlong({ ends, stride, apart }: Extents, items: Uint32Array, axis: number): number[] {
  let least = Infinity;
  let greatest = -Infinity;
  for (let at = 0; at < items.length; at++) {
    const low = ends[stride * items[at] + axis];
    const high = ends[stride * items[at] + axis + apart];
    if (low < least && low > -Infinity) least = low;
    if (high > greatest && high < Infinity) greatest = high;
  }
  return least <= greatest ? [least, greatest] : [0, 0];
}

function enclosing(extents: Extents, items: Uint32Array): Box {
  const ranges = [0, 1, 2].map((axis) => rangeAlong(extents, items, axis));
  return { min: [ranges[0][0], ranges[1][0], ranges[2][0]], max: [ranges[0][1], ranges[1][1], ranges[2][1]] };
}

/** Appends to each item's cell a digit for one axis: which of `count` equal parts of the region holds its middle. */
function addDigit(
  { ends, stride, apart }: Extents,
  items: Uint32Array,
  cells: Uint16Array,
  { min, max }: Box,
  axis: number,
  count: number,
): void {
  const start = 2 * min[axis];
  const perCell = count / (2 * (max[axis] - min[axis]));
  for (let at = 0; at < items.length; at++) {
    const low = stride * items[at] + axis;
    const index = (ends[low] + ends[low + apart] - start) * perCell;
    cells[at] = cells[at] * count + (index > 0 ? Math.min(count - 1, index) : 0);
  }
}

/**
 * Sorts items by their middles into at least two groups: the cells of a grid with up to `cuts` along its longest side.
 */
function divide(extents: Extents, items: Uint32Array, region: Box, cuts: number): Uint32Array[] {
  const sides = region.max.map((high, axis) => high - region.min[axis]);
  const counts = sides.map((side) => Math.ceil((cuts * side) / Math.max(...sides)) || 1);
  const cells = new Uint16Array(items.length);
  for (let axis = 0; axis < 3; axis++)
    if (counts[axis] > 1) addDigit(extents, items, cells, region, axis, counts[axis]);
  const starts = new Uint32Array(counts[0] * counts[1] * counts[2] + 1);
  const sorted = countingSort(items, cells, starts);
  const groups = [];
  for (let cell = 1; cell < starts.length; cell++) {
    if (starts[cell] > starts[cell - 1]) groups.push(sorted.subarray(starts[cell - 1], starts[cell]));
  }
  return groups.length > 1 ? groups : [items.subarray(0, items.length >> 1), items.subarray(items.length >> 1)];
}

function gatherItems(from: Float32Array, items: Uint32Array, width: number): Float32Array {
  const to = new Float32Array(width * items.length);
  for (let at = 0, end = 0; at < items.length; at++)
    for (let k = 0; k < width; k++) to[end++] = from[width * items[at] + k];
  return to;
}

function scatterItems(from: Float32Array, items: Uint32Array, width: number, to: Float32Array): void {
  for (let at = 0, end = 0; at < items.length; at++)
    for (let k = 0; k < width; k++) to[width * items[at] + k] = from[end++];
}

function everyItem(count: number): Uint32Array {
  const items = new Uint32Array(count);
  for (let item = 0; item < count; item++) items[item] = item;
  return items;
}

export function runByRegion(
  batch: Batch,
  inputs: readonly Float32Array[],
  outputs: readonly Float32Array[],
  packer: Packer,
): void {
  const { signature, unknown } = batch;
  const count = inputs[0].length / signature.inputs[0];
  const extents = extentsOf(batch, inputs, count);

  const runSome = (items: Uint32Array, region: Box): void => {
    const some = signature.inputs.map((width, array) => gatherItems(inputs[array], items, width));
    const results = signature.outputs.map((width) => new Float32Array(width * items.length));
    packer.run(region, some, results);
    signature.outputs.forEach((width, array) => scatterItems(results[array], items, width, outputs[array]));
  };

  const pending: Uint32Array[] = count > 0 ? [everyItem(count)] : [];
  for (let items = pending.pop(); items; items = pending.pop()) {
    const region = enclosing(extents, items);
    const packingExtent = packer.packingExtent(region);
    if (items.length > 1 && packingExtent > (items.length > SPARSE ? WIDEST.usual : WIDEST.sparse)) {
      // No more cells than would hold a few items each.
      let cuts = 2;
      while (cuts < Math.min(MOST_CUTS, packingExtent / WIDEST.usual) && SPARSE * cuts * cuts * cuts < items.length)
        cuts++;
      for (const group of divide(extents, items, region, cuts)) pending.push(group);
    } else if (unknown && packingExtent > WIDEST.lone) outputs[0].set(unknown, unknown.length * items[0]);
    else if (items.length === count) packer.run(region, inputs, outputs);
    else runSome(items, region);
  }
}
