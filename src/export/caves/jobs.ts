/** The parts of a cave export that any thread can do alone. */
import type { CaveWorld } from '../../caves/world.ts';
import type { Vector3 } from '../../math/vector.ts';
import { meshChunk, type Chunk } from '../../mesh/chunk/chunk.ts';
import { blockField } from './blocks.ts';
import type { CaveExportSettings } from './options.ts';
import { drawPanels, shownRoute, type Panels } from './poster.ts';

interface StratumRequest {
  readonly index: number;
  readonly settings: CaveExportSettings;
}

/** Requests and results survive structured cloning. */
export const JOBS = {
  panels: (world: CaveWorld, { index, settings }: StratumRequest): Panels => drawPanels(world, index, settings.size),
  route: (world: CaveWorld, { index }: StratumRequest): Vector3[] => shownRoute(world, index),
  /** Those with no triangles are left out. */
  chunks(world: CaveWorld, { index, settings, places }: StratumRequest & { places: readonly Vector3[] }): Chunk[] {
    const field = blockField(world, index, settings);
    const chunks = places.map((place) => meshChunk(field, { place, voxel: settings.voxel }));
    return chunks.filter(({ indices }) => indices.length > 0);
  },
};

type Jobs = typeof JOBS;

/** Does a job for one world, on some thread. Jobs start in the order in which they are given. */
export type RunJob = <Kind extends keyof Jobs>(
  kind: Kind,
  request: Parameters<Jobs[Kind]>[1],
) => Promise<ReturnType<Jobs[Kind]>>;

/** One job after another, on this thread. */
export function runHere(world: CaveWorld): RunJob {
  let last: Promise<unknown> = Promise.resolve();
  return (kind, request) => (last = last.then(() => JOBS[kind](world, request as never))) as Promise<never>;
}
