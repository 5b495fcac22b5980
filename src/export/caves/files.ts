/** Turns a cave world into the bytes of its files. */
import { CaveWorld } from '../../caves/world.ts';
import { EMBED_FORMAT, type Embedded } from '../../definition/glb.ts';
import type { Field } from '../../field/field.ts';
import { InputError, refusal } from '../../input/error.ts';
import { withErrorContext } from '../../input/record.ts';
import { meshChunk, type Chunk } from '../../mesh/chunk/chunk.ts';
import type { ChunkOptions } from '../../mesh/chunk/place.ts';
import type { ExportedBody } from '../files.ts';
import { encodeGlb } from '../gltf/glb.ts';
import { countPart, type Part } from '../gltf/meshes.ts';
import { encodePng } from '../preview/png.ts';
import { blockOf, joinChunks } from './blocks.ts';
import { readCaveExport, type CaveExportOptions, type CaveExportSettings } from './options.ts';
import { separatePinches } from './pinches.ts';
import { drawPoster } from './poster.ts';
import { waterParts } from './water.ts';

export interface ExportedCaves {
  readonly glb: Uint8Array;
  /** A row for each stratum: a cut-away with the route from arrival to departure, and a view from inside. */
  readonly png: Uint8Array;
  /** What the GLB holds, top first: each stratum's rock, and then its water and ice if it has any. */
  readonly meshes: ExportedBody['meshes'];
}

export interface Driver {
  readonly mesh: (field: Field, options: ChunkOptions) => Promise<Chunk>;
  readonly onProgress?: (fraction: number) => void;
}

/** About the share of the time that goes on meshes. The rest goes on the picture. */
const MESHING = 0.35;

async function meshParts(
  world: CaveWorld,
  settings: CaveExportSettings,
  { mesh, onProgress }: Driver,
): Promise<Part[]> {
  const blocks = world.strata.map((_, index) => blockOf(world, index, settings));
  const total = blocks.reduce((sum, { places }) => sum + places.length, 0);
  const parts: Part[] = [];
  let done = 0;
  for (const [at, { box, field, places }] of blocks.entries()) {
    const chunks = await Promise.all(
      places.map(async (place) => {
        const chunk = await mesh(field, { place, voxel: settings.voxel });
        onProgress?.((MESHING * ++done) / total);
        return chunk;
      }),
    );
    const { name: own } = world.strata[at];
    // The number keeps two strata of one archetype apart, and an outliner's list in order.
    const name = `${at + 1}_${own}`;
    const rock = settings.solid ? separatePinches(joinChunks(chunks)) : joinChunks(chunks, box);
    if (rock.indices.length > 0) parts.push({ name, mesh: rock });
    parts.push(...waterParts(world, at, name, box));
  }
  if (parts.length > 0) return parts;
  throw new InputError(
    `there is no wall within ${settings.radius} m of the spine; raise the radius or lower the voxel`,
  );
}

export async function encodeCaves(
  world: CaveWorld,
  settings: CaveExportSettings,
  driver: Driver,
): Promise<ExportedCaves> {
  const parts = await meshParts(world, settings, driver);
  const terrella: Embedded = { format: EMBED_FORMAT, definition: { ...world.toJSON() }, options: settings };
  const poster = drawPoster(world, settings.size, (drawn) => driver.onProgress?.(MESHING + (1 - MESHING) * drawn));
  return {
    glb: await encodeGlb({ levels: parts.slice(0, 1), companions: parts.slice(1), extras: { terrella } }, 1),
    png: encodePng(poster),
    meshes: parts.map(countPart),
  };
}

/** Every file that `terrella caves` writes. The GLB is in metres, and carries the world's definition and these options. */
export async function exportCaves(world: CaveWorld, options?: CaveExportOptions): Promise<ExportedCaves> {
  const settings = withErrorContext('exportCaves', () => {
    if (!(world instanceof CaveWorld)) throw refusal(['world'], world, 'a cave world, as caveWorld gives');
    return readCaveExport(world, options);
  });
  return encodeCaves(world, settings, { mesh: (field, chunk) => Promise.resolve(meshChunk(field, chunk)) });
}
