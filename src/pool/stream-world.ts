/** Streams a world's chunks from a pool's workers. */
import type { Field } from '../field/field.ts';
import { declare } from '../input/parameter.ts';
import { isRecord, readRecord, withErrorContext } from '../input/record.ts';
import type { Swap } from '../world/stream/shown.ts';
import { STREAM_PARAMETERS, WorldStream, type ChunkWorkers } from '../world/stream/world-stream.ts';
import { readWorld, type World } from '../world/world.ts';
import type { Pool } from './pool.ts';

export interface WorldStreamOptions {
  readonly pool: Pool;
  /** Is given every change to what should be shown. */
  readonly onSwap?: (swap: Swap) => void;
  /** The width of the finest cells, in metres: a power of two. */
  readonly voxel?: number;
  /** Chunks within this many metres of a viewer have the finest cells. Cells double wherever this distance does. */
  readonly detail?: number;
  /** Chunks within this many metres of a viewer are shown. */
  readonly distance?: number;
  /** The most bytes of meshes to hold. The furthest chunks give way to keep it. */
  readonly budget?: number;
}

const PARAMETERS = {
  // Telling a pool by its class would bring the workers into every bundle that has worlds.
  pool: declare({ meaning: 'The workers to mesh on', allowed: 'a pool made by createPool', schema: {} }, (given) =>
    isRecord(given) && typeof given.submit === 'function' ? (given as unknown as Pool) : undefined,
  ),
  ...STREAM_PARAMETERS,
};

export function startStream(world: World | Field, options: unknown): WorldStream {
  const general = readWorld(world);
  const { pool, ...settings } = readRecord(PARAMETERS, options);
  const workers: ChunkWorkers = {
    count: pool.workers,
    mesh: (field, request, signal) => pool.submit('chunk', field, request, { signal }),
  };
  return new WorldStream(general, workers, settings);
}

/** Keeps the chunks around some viewers meshed. Nothing happens until the first `update`. */
export function streamWorld(world: World | Field, options: WorldStreamOptions): WorldStream {
  return withErrorContext('streamWorld', () => startStream(world, options));
}
