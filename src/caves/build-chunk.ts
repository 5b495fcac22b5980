import type { Chunk } from '../mesh/chunk/chunk.ts';
import type { ChunkOptions } from '../mesh/chunk/place.ts';
import { buildChunk as buildWorldChunk } from '../world/build-chunk.ts';
import type { CaveWorld } from './world.ts';

/** Meshes one chunk of a cave world, on the calling thread. That of `terrella/world` takes any world. */
export function buildChunk(world: CaveWorld, options: ChunkOptions): Chunk {
  return buildWorldChunk(world, options);
}
