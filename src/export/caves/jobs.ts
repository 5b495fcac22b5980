/** The parts of a cave export that any thread can do alone. */
import type { CaveWorld } from '../../caves/world.ts';
import { stagesOf } from '../../field/program/columns.ts';
import { SHADE } from '../../field/program/kernel-specs.ts';
import type { Vector3 } from '../../math/vector.ts';
import { meshChunk, type Chunk } from '../../mesh/chunk/chunk.ts';
import { encodePng } from '../preview/png.ts';
import { blockField } from './blocks.ts';
import type { CaveExportSettings } from './options.ts';
import { drawPanels, layOutPoster, shownRoute, type Panels } from './poster.ts';

interface StratumRequest {
  readonly index: number;
  readonly settings: CaveExportSettings;
}

interface PosterRequest {
  readonly size: number;
  /** One of each for every stratum. */
  readonly panels: readonly Panels[];
  readonly routes: readonly Vector3[][];
}

/** Requests and results survive structured cloning. */
export const JOBS = {
  start: (): void => {},
  /** Compiles what the other jobs need. A pool hands that code on, which is quicker than each worker compiling it. */
  kernels(world: CaveWorld): void {
    const { program } = world.field;
    const { column, columnBound, value, bound } = stagesOf(program);
    for (const spec of [column, columnBound, value, bound, SHADE]) program.kernel(spec);
  },
  panels: (world: CaveWorld, { index, settings }: StratumRequest): Panels => drawPanels(world, index, settings.size),
  route: (world: CaveWorld, { index }: StratumRequest): Vector3[] => shownRoute(world, index),
  poster: (world: CaveWorld, { size, panels, routes }: PosterRequest): Uint8Array =>
    encodePng(layOutPoster(world, size, panels, routes)),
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
