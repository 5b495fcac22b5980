/** Turns a cave world into the bytes of its files. */
import { CaveWorld } from '../../caves/world.ts';
import { EMBED_FORMAT, type Embedded } from '../../definition/glb.ts';
import { InputError, refusal } from '../../input/error.ts';
import { withErrorContext } from '../../input/record.ts';
import type { ExportedBody } from '../files.ts';
import { countPart, type Part } from '../gltf/meshes.ts';
import { blockOf, joinChunks, type Block } from './blocks.ts';
import { runHere, type RunJob } from './jobs.ts';
import { readCaveExport, type CaveExportOptions, type CaveExportSettings } from './options.ts';
import { separatePinches } from './pinches.ts';
import { waterParts } from './water.ts';

export interface ExportedCaves {
  readonly glb: Uint8Array;
  /** A row for each stratum: a cut-away with the route from arrival to departure, and a view from inside. */
  readonly png: Uint8Array;
  /** What the GLB holds, top first: each stratum's rock, and then its water and ice if it has any. */
  readonly meshes: ExportedBody['meshes'];
}

export interface Driver {
  readonly run: RunJob;
  readonly onProgress?: (fraction: number) => void;
}

/** Enough to be worth a message, and few enough that every worker finishes at about the same time. */
const CHUNKS_PER_JOB = 16;
/** About the share of the time that goes on each kind of job. */
const SHARES = { start: 0, kernels: 0.1, panels: 0.55, route: 0.05, chunks: 0.25, poster: 0.05 };

/** The same, but it reports progress. `counts` has the number of jobs of each kind. */
function reporting({ run, onProgress }: Driver, counts: typeof SHARES): RunJob {
  let done = 0;
  return async (kind, request) => {
    const result = await run(kind, request);
    onProgress?.(Math.min((done += SHARES[kind] / counts[kind]), 1));
    return result;
  };
}

const jobsFor = ({ places }: Block): number => Math.ceil(places.length / CHUNKS_PER_JOB);

async function meshStratum(
  world: CaveWorld,
  index: number,
  block: Block,
  settings: CaveExportSettings,
  run: RunJob,
): Promise<Part[]> {
  const batches = Array.from({ length: jobsFor(block) }, (_, job) =>
    block.places.slice(job * CHUNKS_PER_JOB, (job + 1) * CHUNKS_PER_JOB),
  );
  const chunks = (await Promise.all(batches.map((places) => run('chunks', { index, settings, places })))).flat();
  // The number keeps two strata of one archetype apart, and an outliner's list in order.
  const name = `${index + 1}_${world.strata[index].name}`;
  const rock = settings.solid ? separatePinches(joinChunks(chunks)) : joinChunks(chunks, block.box);
  return [...(rock.indices.length > 0 ? [{ name, mesh: rock }] : []), ...waterParts(world, index, name, block.box)];
}

async function encodeMeshes(
  world: CaveWorld,
  blocks: readonly Block[],
  settings: CaveExportSettings,
  run: RunJob,
): Promise<Omit<ExportedCaves, 'png'>> {
  const [strata, { encodeGlb }] = await Promise.all([
    Promise.all(blocks.map((block, index) => meshStratum(world, index, block, settings, run))),
    // The encoders are slow to load, so they do that while the jobs run.
    import('../gltf/glb.ts'),
  ]);
  const parts = strata.flat();
  if (parts.length === 0)
    throw new InputError(
      `there is no wall within ${settings.radius} m of the spine; raise the radius or lower the voxel`,
    );
  const terrella: Embedded = { format: EMBED_FORMAT, definition: { ...world.toJSON() }, options: settings };
  return {
    glb: await encodeGlb({ levels: parts.slice(0, 1), companions: parts.slice(1), extras: { terrella } }, 1),
    meshes: parts.map(countPart),
  };
}

async function encodePoster(world: CaveWorld, settings: CaveExportSettings, run: RunJob): Promise<Uint8Array> {
  const [panels, routes] = await Promise.all([
    Promise.all(world.strata.map((_, index) => run('panels', { index, settings }))),
    Promise.all(world.strata.map((_, index) => run('route', { index, settings }))),
  ]);
  return run('poster', { size: settings.size, panels, routes });
}

export async function encodeCaves(
  world: CaveWorld,
  settings: CaveExportSettings,
  driver: Driver,
): Promise<ExportedCaves> {
  const blocks = world.strata.map((_, index) => blockOf(world, index, settings));
  const chunks = blocks.reduce((sum, block) => sum + jobsFor(block), 0);
  const counts = { start: 1, kernels: 1, panels: blocks.length, route: blocks.length, chunks, poster: 1 };
  const run = reporting(driver, counts);
  await run('kernels', undefined);
  // The longest jobs go first, so that the short ones fill the gaps.
  const [png, { glb, meshes }] = await Promise.all([
    encodePoster(world, settings, run),
    encodeMeshes(world, blocks, settings, run),
  ]);
  return { glb, png, meshes };
}

/**
 * Every file that `terrella caves` writes. The GLB is in metres, and carries the world's definition and these options.
 */
export async function exportCaves(world: CaveWorld, options?: CaveExportOptions): Promise<ExportedCaves> {
  const settings = withErrorContext('exportCaves', () => {
    if (!(world instanceof CaveWorld)) throw refusal(['world'], world, 'a cave world, as caveWorld gives');
    return readCaveExport(world, options);
  });
  return encodeCaves(world, settings, { run: runHere(world) });
}
