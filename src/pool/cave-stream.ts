/** Streams a cave world's chunks from a pool's workers. */
import { asCaveWorld } from '../caves/build-chunk.ts';
import { EditLog } from '../caves/edit-log.ts';
import { metres, WORLD_REACH } from '../caves/measures.ts';
import { CaveWorld } from '../caves/world.ts';
import { InputError, refusal } from '../input/error.ts';
import { callback, declare, number, vector, type Vector3 } from '../input/parameter.ts';
import { withErrorContext, isRecord, list, readRecord } from '../input/record.ts';
import type { Chunk } from '../mesh/chunk/chunk.ts';
import { CHUNK_CELLS, CHUNK_PARAMETERS, MAX_LEVEL, sampledBox } from '../mesh/chunk/place.ts';
import { ChunkStream, type StreamStats } from '../world/stream/chunk-stream.ts';
import type { ChunkRunner } from '../world/stream/jobs.ts';
import type { Swap } from '../world/stream/shown.ts';
import type { Pool } from './pool.ts';

export interface CaveStreamOptions {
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

export const STREAM_PARAMETERS = {
  // Telling a pool by its class would bring the workers into every bundle that has caves.
  pool: declare({ meaning: 'The workers to mesh on', allowed: 'a pool made by createPool', schema: {} }, (given) =>
    isRecord(given) && typeof given.submit === 'function' ? (given as unknown as Pool) : undefined,
  ),
  onSwap: callback<(swap: Swap) => void>('Is given every change to what is shown'),
  voxel: CHUNK_PARAMETERS.voxel,
  detail: metres('How far the finest cells reach', 16, 1, 1024),
  distance: metres('How far chunks are shown', 128, 1, 4096),
  budget: number({ meaning: 'The most memory for meshes', unit: 'bytes', default: 128e6, min: 1e5, max: 1e12 }),
};

const VIEWERS = list(vector({ meaning: 'A viewer', unit: 'metres', min: -WORLD_REACH, max: WORLD_REACH }), 64);

/** In chunks. The number of chunks in a ring grows as its cube. */
const MAX_DETAIL = 8;
/** One job runs and one waits, so that a worker is never idle, and an edit is never far back in the queue. */
const JOBS_PER_WORKER = 2;

function withoutEdits({ values, strata }: CaveWorld): CaveWorld {
  return new CaveWorld({ ...values, edits: EditLog.EMPTY }, strata);
}

export class CaveStream {
  readonly #pool: Pool;
  readonly #bare: CaveWorld;
  readonly #stream: ChunkStream;
  #world: CaveWorld;

  /** @internal */
  constructor(world: CaveWorld, options: unknown) {
    const { pool, ...settings } = readRecord(STREAM_PARAMETERS, options);
    const { voxel, detail, distance } = settings;
    const [mostDetail, mostDistance] = [MAX_DETAIL * CHUNK_CELLS * voxel, detail * (1 << MAX_LEVEL)];
    if (detail > mostDetail) throw refusal(['detail'], detail, `at most ${mostDetail} with a voxel of ${voxel}`);
    if (distance > mostDistance)
      throw refusal(['distance'], distance, `at most ${mostDistance} with a detail of ${detail}`);
    this.#pool = pool;
    this.#world = world;
    this.#bare = withoutEdits(world);
    const width = JOBS_PER_WORKER * pool.workers;
    this.#stream = new ChunkStream(this.#runnerFor(world), { ...settings, width, reach: WORLD_REACH });
  }

  /** Says where the viewers are, as a list of positions. It is cheap enough to call in every frame. */
  update(viewers: readonly Vector3[]): void {
    this.#stream.update(withErrorContext('update', () => VIEWERS.read(viewers, [], 'viewers')));
  }

  /** Takes up the same world with other edits, and remeshes only the chunks where they differ. */
  setWorld(world: CaveWorld): void {
    withErrorContext('setWorld', () => {
      const isSame =
        asCaveWorld(world).values.strata === this.#world.values.strata ||
        JSON.stringify(withoutEdits(world)) === JSON.stringify(this.#bare);
      if (!isSame) throw new InputError('this world has another seed or other strata; start a new stream for it');
    });
    this.#stream.change(this.#runnerFor(world), world.values.edits.differences(this.#world.values.edits));
    this.#world = world;
  }

  stats(): StreamStats {
    return this.#stream.stats();
  }

  /** @internal */
  skipped(): Chunk[] {
    return this.#stream.skipped();
  }

  /** Resolves once nothing is left to mesh. Rejects if a job or `onSwap` fails, or the stream is disposed first. */
  settled(): Promise<void> {
    return this.#stream.settled();
  }

  /** Cancels its jobs, and removes every chunk in one last swap. The pool is left running. */
  dispose(): void {
    this.#stream.dispose();
  }

  #runnerFor({ values }: CaveWorld): ChunkRunner {
    return (options, signal) => {
      const edits = values.edits.editsIn(sampledBox(options, options.voxel));
      return this.#pool.submit('editedChunk', this.#bare, { ...options, edits }, { signal });
    };
  }
}

/** Keeps the chunks around some viewers meshed. Nothing happens until the first `update`. */
export function streamCaves(world: CaveWorld, options: CaveStreamOptions): CaveStream {
  return withErrorContext('streamCaves', () => new CaveStream(asCaveWorld(world), options));
}
