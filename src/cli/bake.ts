import { normalize } from 'node:path';
import { Option, type Command } from 'commander';
import type { Batch, Outcome } from '../bake/bake.ts';
import type { Folder } from '../bake/folder.ts';
import type { BakeExecutor } from '../bake/job.ts';
import { ARCHETYPE_NAMES } from '../caves/strata/archetypes.ts';
import { CaveWorld } from '../caves/world.ts';
import { assetWork } from '../export/asset.ts';
import { CAVE_EXPORT_PARAMETERS, readCaveExport } from '../export/caves/options.ts';
import { EXPORT_PARAMETERS } from '../export/options.ts';
import { InputError } from '../input/error.ts';
import { readRecord, type Entries } from '../input/record.ts';
import { POOL_PARAMETERS, readWorkers } from '../pool/options.ts';
import { addExportOptions } from './terminal/export-options.ts';
import { explainFileError, prepareFolder } from './files/output.ts';
import { jsonOption, redisOption, report, seedList, valueOption } from './terminal/options.ts';
import { withBar } from './terminal/progress.ts';
import { addSwitches, changesIn, NAMES_HELP, openSource, storedUnder, type Changes } from './files/source.ts';

interface Options extends Changes {
  readonly seeds: number[];
  readonly output: string;
  readonly redis?: string;
  readonly workers?: number;
  readonly json?: boolean;
}

const MOST_SEEDS = 100_000;
const PICTURE_SIZE = 256;
const FOR_EITHER = { ...EXPORT_PARAMETERS, ...CAVE_EXPORT_PARAMETERS };

/** Whatever would fail for every seed is refused here. */
function readBatch(argument: string, options: Options): Batch {
  const source = openSource(argument);
  const load = (seed: number): ReturnType<typeof source.load> => source.load(changesIn({ ...options, seed }));
  const first = load(options.seeds[0]);
  const isWorld = first instanceof CaveWorld;
  const flags = Object.entries(options).filter(([key]) => key in FOR_EITHER);
  const stray = flags.find(([key]) => !(key in (isWorld ? CAVE_EXPORT_PARAMETERS : EXPORT_PARAMETERS)));
  if (stray) {
    const flag = stray[0].replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    throw new InputError(`--${flag} does not apply to ${isWorld ? 'a cave world' : 'a planet'}`);
  }
  const chosen: Entries = {
    ...(!isWorld && { name: source.name }),
    ...storedUnder(source, Object.fromEntries(flags)),
    size: PICTURE_SIZE,
    ...Object.fromEntries(flags),
  };
  if (!isWorld) assetWork(first, chosen).next();
  // However they were typed, equal options must give one recipe.
  const settings = isWorld ? readCaveExport(first, chosen) : readRecord(EXPORT_PARAMETERS, chosen);
  return {
    name: source.name,
    seeds: options.seeds,
    jobFor: (seed) => ({ definition: load(seed).toJSON(), options: settings }),
  };
}

async function openExecutor({ redis, workers }: Options): Promise<BakeExecutor> {
  if (redis === undefined) return (await import('../bake/local.ts')).localExecutor(readWorkers({ workers }));
  const onIdle = (): void =>
    console.error('Waiting for a worker of this version; start one with: terrella worker --redis URL');
  return (await import('../bake/remote.ts')).remoteExecutor(redis, onIdle);
}

async function fill(batch: Batch, executor: BakeExecutor, path: string): Promise<Outcome & { manifest: string }> {
  const [{ bake }, { Folder }] = await Promise.all([import('../bake/bake.ts'), import('../bake/folder.ts')]);
  let folder: Folder;
  try {
    prepareFolder(normalize(path), `cannot write to ${path}`);
    folder = new Folder(path);
  } catch (error) {
    throw explainFileError(error, `cannot write to ${path}`);
  }
  try {
    const outcome = await withBar(`Baking ${batch.name}`, (onProgress) => bake(batch, folder, executor, onProgress));
    return { manifest: folder.manifest, ...outcome };
  } finally {
    folder.dispose();
  }
}

async function run(argument: string, options: Options): Promise<void> {
  const batch = readBatch(argument, options);
  const executor = await openExecutor(options);
  const result = await fill(batch, executor, options.output).finally(() => executor.dispose());
  const { baked, kept, failed, manifest } = result;
  for (const { seed, reason } of failed) console.error(`terrella: seed ${seed} failed: ${reason}`);
  if (failed.length > 0) process.exitCode = 1;
  report(options, result, [
    `Baked ${baked}, kept ${kept} from before, and ${failed.length} failed`,
    `Wrote ${manifest}`,
  ]);
}

const EXAMPLES = `Cave archetypes:
  ${ARCHETYPE_NAMES.join(', ')}

Example:
  terrella bake asteroid --seeds 1..1000 --grid 16 --patch 1 -o rocks
  terrella bake tunnels --seeds 1..20 -o levels --redis redis://127.0.0.1:6379`;

export function addBakeCommand(program: Command): void {
  const { grid, patch, maps, creases, size } = EXPORT_PARAMETERS;
  const { voxel, solid } = CAVE_EXPORT_PARAMETERS;
  const command = program
    .command('bake')
    .description('Write many planets or cave regions into a folder, with a manifest. Run it again to resume')
    .argument('<preset|archetype|file>', 'What to vary the seed of')
    .addOption(valueOption('--seeds <A..B>', seedList('Which seeds to bake', MOST_SEEDS)).makeOptionMandatory())
    .requiredOption('-o, --output <DIR>', 'The folder to fill')
    .addOption(redisOption('Sends the jobs to `terrella worker` processes through this Redis'))
    .addOption(valueOption('--workers <N>', POOL_PARAMETERS.workers).conflicts('redis'))
    .addOption(valueOption('--size <PIXELS>', size, PICTURE_SIZE))
    .addOption(new Option('--radius <METRES>', "A planet's radius (default: 1), or a cave region's (default: 56)"))
    .addOption(valueOption('--grid <G>', grid))
    .addOption(valueOption('--patch <N>', patch))
    .addOption(valueOption('--maps <WIDTH>', maps));
  addExportOptions(command)
    .option('--creases', `${creases.meaning} (default)`)
    .option('--no-creases', 'Leaves them as the grid finds them, with fewer vertices')
    .addOption(valueOption('--voxel <METRES>', voxel))
    .option('--solid', solid.meaning)
    .option('--no-solid', 'Leaves open the cut faces that a GLB has closed');
  addSwitches(command).addOption(jsonOption()).addHelpText('after', `${NAMES_HELP}\n\n${EXAMPLES}`).action(run);
}
