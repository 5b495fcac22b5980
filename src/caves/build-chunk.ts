import { refusal } from '../input/error.ts';
import { withErrorContext } from '../input/record.ts';
import { meshChunk, type Chunk } from '../mesh/chunk/chunk.ts';
import { readChunk, type ChunkOptions } from '../mesh/chunk/place.ts';
import { WORLD_REACH } from './measures.ts';
import { CaveWorld } from './world.ts';

export function asCaveWorld(given: unknown): CaveWorld {
  if (given instanceof CaveWorld) return given;
  throw refusal(['world'], given, 'a world made by caveWorld');
}

/** Meshes one chunk of a world, on the calling thread. */
export function buildChunk(world: CaveWorld, options: ChunkOptions): Chunk {
  return withErrorContext('buildChunk', () => meshChunk(asCaveWorld(world).field, readChunk(options, WORLD_REACH)));
}
