/** Sorts the items of a call into regions that are small enough for an endless field to pack. */
import type { Signature } from '../kernel/kernel.ts';
import type { Box } from '../math/vector.ts';

/** The shape of a kernel's items. */
export interface Batch {
  readonly signature: Signature;
  /** Writes the least and greatest corners of where an item reads the field. Absent if that is its first three numbers. */
  extent?(inputs: readonly Float32Array[], item: number, ends: Float64Array): void;
  /** The first output of an item that is too wide to pack. Absent if it must be packed all the same. */
  readonly unknown?: readonly number[];
}

export interface Packer {
  breadth(region: Box): number;
  run(region: Box, inputs: readonly Float32Array[], outputs: readonly Float32Array[]): void;
}

/** A wider region holds more primitives for each item to visit, and a few items are not worth a packing of their own. */
const BREADTH = { usual: 16, sparse: 64, lone: 512 };
const SPARSE = 48;

function extentsOf(batch: Batch, inputs: readonly Float32Array[], count: number): Float64Array {
  const extents = new Float64Array(6 * count);
  const [ends, width] = [new Float64Array(6), batch.signature.inputs[0]];
  for (let item = 0; item < count; item++) {
    batch.extent?.(inputs, item, ends);
    for (let end = 0; end < 6; end++) {
      // A coordinate that is not finite has no meaningful value, and must not stretch a region.
      const coordinate = batch.extent ? ends[end] : inputs[0][width * item + (end % 3)];
      extents[6 * item + end] = Number.isFinite(coordinate) ? coordinate : 0;
    }
  }
  return extents;
}

function enclosing(extents: Float64Array, items: Uint32Array): Box {
  const ends = [0, 1, 2, 3, 4, 5].map((end) => {
    const sign = end < 3 ? -1 : 1;
    let farthest = -Infinity;
    for (let at = 0; at < items.length; at++) farthest = Math.max(farthest, sign * extents[6 * items[at] + end]);
    return sign * farthest;
  });
  return { min: [ends[0], ends[1], ends[2]], max: [ends[3], ends[4], ends[5]] };
}

/** Moves the items in the lower half of the region's longest side to the front, and says how many to split off. */
function halve(extents: Float64Array, items: Uint32Array, { min, max }: Box): number {
  const sides = max.map((high, axis) => high - min[axis]);
  const axis = sides.indexOf(Math.max(...sides));
  let lower = 0;
  for (let at = 0; at < items.length; at++) {
    const item = items[at];
    if (extents[6 * item + axis] + extents[6 * item + 3 + axis] >= min[axis] + max[axis]) continue;
    items[at] = items[lower];
    items[lower++] = item;
  }
  return lower > 0 && lower < items.length ? lower : items.length >> 1;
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
    const some = signature.inputs.map((width, array) => {
      const [from, to] = [inputs[array], new Float32Array(width * items.length)];
      for (let at = 0, end = 0; at < items.length; at++)
        for (let k = 0; k < width; k++) to[end++] = from[width * items[at] + k];
      return to;
    });
    const results = signature.outputs.map((width) => new Float32Array(width * items.length));
    packer.run(region, some, results);
    signature.outputs.forEach((width, array) => {
      const [from, to] = [results[array], outputs[array]];
      for (let at = 0, end = 0; at < items.length; at++)
        for (let k = 0; k < width; k++) to[width * items[at] + k] = from[end++];
    });
  };

  const pending = count > 0 ? [new Uint32Array(count).map((_, item) => item)] : [];
  for (let items = pending.pop(); items; items = pending.pop()) {
    const region = enclosing(extents, items);
    const breadth = packer.breadth(region);
    if (items.length > 1 && breadth > (items.length > SPARSE ? BREADTH.usual : BREADTH.sparse)) {
      const lower = halve(extents, items, region);
      pending.push(items.subarray(lower), items.subarray(0, lower));
    } else if (unknown && breadth > BREADTH.lone) outputs[0].set(unknown, unknown.length * items[0]);
    else if (items.length === count) packer.run(region, inputs, outputs);
    else runSome(items, region);
  }
}
