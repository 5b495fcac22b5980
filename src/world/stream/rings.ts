/** Which chunks some viewers want: full detail nearby, and half as much at every doubling of the distance. */
import type { Vector3 } from '../../math/vector.ts';
import { CHUNK_CELLS, spacingOf, type ChunkPlace } from '../../mesh/chunk/place.ts';
import { childrenOf, slotsBetween, supportsOf, type ChunkTree, type Slot } from './octree.ts';

export interface View {
  readonly viewers: readonly Vector3[];
  readonly voxel: number;
  /** Chunks within this of a viewer are of level 0. */
  readonly detail: number;
  /** Chunks no nearer than this are not shown. */
  readonly horizon: number;
}

export interface Rings {
  /** The slots of the top level that are in view. */
  readonly roots: readonly Slot[];
  readonly splits: ReadonlyMap<string, Slot>;
  /** The leaves that are in view. */
  readonly leaves: readonly Slot[];
}

/** A split lasts this much further out than it begins, so that pacing to and fro remeshes nothing. */
const LINGER = 1.25;

export function topLevel(detail: number, distance: number): number {
  let level = 0;
  while (detail * (1 << level) < distance) level++;
  return level;
}

/** From the nearest viewer to the nearest point of a chunk. */
export function distanceTo({ level, place }: ChunkPlace, { viewers, voxel }: View): number {
  const width = CHUNK_CELLS * spacingOf(level, voxel);
  let least = Infinity;
  for (const viewer of viewers) {
    let sum = 0;
    for (let axis = 0; axis < 3; axis++) {
      const gap = Math.max(place[axis] * width - viewer[axis], viewer[axis] - (place[axis] + 1) * width, 0);
      sum += gap * gap;
    }
    least = Math.min(least, sum);
  }
  return Math.sqrt(least);
}

export function ringsAround(view: View, tree: ChunkTree): Rings {
  const { viewers, voxel, detail, horizon } = view;
  const width = CHUNK_CELLS * spacingOf(tree.top, voxel);
  const isInView = (slot: Slot): boolean => distanceTo(slot, view) < horizon;
  const near = viewers.flatMap((viewer) => {
    const corner = (reach: number): number[] => viewer.map((part) => Math.floor((part + reach) / width));
    return slotsBetween(tree.top, corner(-horizon), corner(horizon));
  });
  const roots = [...new Map(near.filter(isInView).map((slot) => [slot.key, slot])).values()];

  const splits = new Map<string, Slot>();
  const split = (slot: Slot): void => {
    if (splits.has(slot.key)) return;
    splits.set(slot.key, slot);
    if (slot.level < tree.top) supportsOf(slot).forEach(split);
  };
  const refine = (slot: Slot): void => {
    const reach = ((detail * (1 << slot.level)) / 2) * (tree.splits.has(slot.key) ? LINGER : 1);
    if (slot.level === 0 || distanceTo(slot, view) >= Math.min(reach, horizon)) return;
    split(slot);
    if (slot.level > 1) childrenOf(slot).forEach(refine);
  };
  roots.forEach(refine);

  const leavesOf = (slot: Slot): Slot[] =>
    splits.has(slot.key) ? childrenOf(slot).filter(isInView).flatMap(leavesOf) : [slot];
  return { roots, splits, leaves: roots.flatMap(leavesOf) };
}
