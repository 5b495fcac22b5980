/** Where a chunk lies. Level 0 has cells one voxel wide, and each level above doubles them. */
import { InputError, refusal, type Path } from '../../input/error.ts';
import { flag, integer, step, vector, type Parameter, type Resolved } from '../../input/parameter.ts';
import { list, readRecord } from '../../input/record.ts';
import { cached } from '../../math/cache.ts';
import { addScaled, scaled, type Box, type Vector3 } from '../../math/vector.ts';

/** Cells along a chunk's edge. */
export const CHUNK_CELLS = 32;
export const MAX_LEVEL = 16;
/** In voxels. Further out, float32 could not tell a point in a cell from its corners. */
const REACH = 1 << 21;

export interface ChunkPlace {
  readonly level: number;
  /** Its least corner, in widths of a chunk of its level. */
  readonly place: Vector3;
}

export interface ChunkOptions {
  readonly level?: number;
  /** Its least corner, in widths of a chunk of its level. */
  readonly place: Vector3;
  /** The width of a cell at level 0. A power of two, so that neighbours agree to the last bit. */
  readonly voxel?: number;
  /** The steps, such as `[1, 0, -1]`, to those of its 26 neighbours that are drawn one level coarser. */
  readonly coarser?: readonly Vector3[];
  /** Whether to skip what is proven to hold no surface. The mesh is the same either way. */
  readonly verdicts?: boolean;
}

function wholeVector(meaning: string, most: number): Parameter<Vector3> {
  const any = vector({ meaning, min: -most, max: most });
  return {
    ...any,
    read(given: unknown, parent: Path, key: string | number): Vector3 {
      const value = any.read(given, parent, key);
      if (value.every(Number.isInteger)) return value;
      throw refusal([...parent, key], given, 'three whole numbers');
    },
  };
}

function levelUpTo(max: number): Parameter<number> {
  return integer({ meaning: 'How many times its cells are doubled', default: 0, min: 0, max });
}

export const CHUNK_PARAMETERS = {
  level: levelUpTo(MAX_LEVEL),
  place: wholeVector('Its least corner, in widths of a chunk of its level', Number.MAX_SAFE_INTEGER),
  voxel: step({ meaning: 'The width of a cell at level 0', default: 0.25, steps: [0.0625, 0.125, 0.25, 0.5, 1, 2, 4] }),
  coarser: list(wholeVector('The step to a neighbour that is one level coarser', 1), 26),
  verdicts: flag({ meaning: 'Whether to skip what is proven to hold no surface', default: true }),
};

export type ChunkSettings = Resolved<typeof CHUNK_PARAMETERS>;

export function spacingOf(level: number, voxel: number): number {
  return voxel * (1 << level);
}

export function chunkBox({ level, place }: ChunkPlace, voxel: number): Box {
  const width = CHUNK_CELLS * spacingOf(level, voxel);
  return { min: scaled(place, width), max: scaled(addScaled(place, [1, 1, 1], 1), width) };
}

/** Holds every point that a chunk's mesh depends on. A seam reads one cell of the next level past its lower faces. */
export function sampledBox(chunk: ChunkPlace, voxel: number): Box {
  const { min, max } = chunkBox(chunk, voxel);
  return { min: addScaled(min, [1, 1, 1], -2 * spacingOf(chunk.level, voxel)), max };
}

/** Whether some of a box lies within `reach` of the origin along every axis. */
export function isWithin({ min, max }: Box, reach: number): boolean {
  return Math.max(...min) <= reach && Math.min(...max) >= -reach;
}

const parametersByTopLevel = new Map<number, typeof CHUNK_PARAMETERS>();

export function readChunk(options: unknown, reach = Infinity, maxLevel = MAX_LEVEL): ChunkSettings {
  const parameters = cached(parametersByTopLevel, maxLevel, () => ({
    ...CHUNK_PARAMETERS,
    level: levelUpTo(maxLevel),
  }));
  const settings = readRecord(parameters, options);
  const { level, place, voxel, coarser } = settings;
  const limit = Math.min(reach, REACH * voxel);
  if (!isWithin(chunkBox(settings, voxel), limit)) {
    const name = `chunk [${place.join(', ')}] of level ${level}`;
    throw new InputError(`${name} lies past the limit, ${limit} m from the origin along each axis`, ['place']);
  }
  const own = coarser.findIndex((offset) => offset.every((part) => part === 0));
  if (own >= 0) throw refusal(['coarser', own], coarser[own], 'the step to a neighbour');
  return settings;
}
