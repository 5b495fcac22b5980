/**
 * How a stream keeps its meshes within a budget of bytes. Over open ground it draws its horizon in. A body has no
 * horizon, so its detail is drawn in instead. Both recover when there is room.
 */
import { bytesOf, type Chunk } from '../../mesh/chunk/chunk.ts';
import { distanceTo, type View } from './rings.ts';

/** A horizon moves out by `factor` when the viewers have moved and less than `share` of the budget is used. */
const RECOVERY = { share: 0.8, factor: 1.125 };

/**
 * Once a body's meshes take `full` of the budget nothing is split, which leaves room for the steps that merge, and its
 * detail is drawn in by `factor`. That recovers while less than `roomy` is used.
 */
const THINNING = { full: 0.7, roomy: 0.5, factor: 0.8, leastDetail: 1 };

/** The budget, and the view that is wanted where there is room. */
export interface Allowance {
  /** In bytes. */
  readonly budget: number;
  readonly detail: number;
  readonly distance: number;
}

/** The distance of the nearest chunk that does not fit. */
export function horizonWithin({ budget }: Allowance, view: View, chunks: readonly Chunk[]): number {
  let room = budget;
  const held = chunks
    .map((chunk) => ({ bytes: bytesOf(chunk), distance: distanceTo(chunk, view) }))
    .sort((a, b) => a.distance - b.distance);
  return held.find(({ bytes }) => (room -= bytes) < 0)?.distance ?? 0;
}

export function recoveredHorizon({ budget, distance }: Allowance, { horizon, voxel }: View, bytes: number): number {
  return bytes < RECOVERY.share * budget ? Math.min(distance, horizon * RECOVERY.factor + voxel) : horizon;
}

export function isTight({ budget }: Allowance, { body }: View, shownBytes: number): boolean {
  return !!body && shownBytes > THINNING.full * budget;
}

/** It is undefined once the detail is as low as it may be. */
export function thinnedDetail({ detail }: View): number | undefined {
  return detail > THINNING.leastDetail ? detail * THINNING.factor : undefined;
}

export function recoveredDetail({ budget, detail }: Allowance, view: View, bytes: number): number {
  return bytes < THINNING.roomy * budget ? Math.min(detail, view.detail * RECOVERY.factor) : view.detail;
}
