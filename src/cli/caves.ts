import type { Command } from 'commander';
import { CAVE_PARAMETERS } from '../caves/node.ts';
import { ARCHETYPE_NAMES } from '../caves/strata/archetypes.ts';
import { AUDIT_OPTIONS, auditStratum, passes, type StratumAudit } from '../caves/survey/audit.ts';
import type { FootAudit } from '../caves/survey/on-foot.ts';
import type { CaveWorld } from '../caves/world.ts';
import { loadEdits } from '../definition/edits.ts';
import type { RunJob } from '../export/caves/jobs.ts';
import { CAVE_EXPORT_PARAMETERS, readCaveExport, type CaveExportOptions } from '../export/caves/options.ts';
import { withErrorContext } from '../input/record.ts';
import { seed } from '../input/seed.ts';
import { beside, checkOutput, writeFiles } from './files/output.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import { withBar, withPool } from './terminal/progress.ts';
import {
  changesIn,
  defaultOutput,
  loadWorld,
  openCaveSource,
  readText,
  type Changes,
  type Source,
} from './files/source.ts';

interface Options extends Pick<Changes, 'seed'>, CaveExportOptions {
  readonly walkable?: boolean;
  readonly check?: boolean;
  readonly edits?: string;
  readonly output?: string;
  readonly json?: boolean;
}

const JOBS_MODULE = new URL('./cave-jobs.js', import.meta.url).href;

function footParts({ there, back, rooms, reachedRooms }: FootAudit): string[] {
  const way = there && back ? 'both ways' : there ? 'down but not back' : back ? 'back but not down' : 'neither way';
  return [`on foot, ${way}`, ...(rooms > 0 ? [`${reachedRooms} of ${rooms} rooms can be reached and left`] : [])];
}

function auditLine(audit: StratumAudit): string {
  const { name, reachesDeparture, components, largestShare, volume } = audit;
  const way = `arrival ${reachesDeparture ? 'reaches' : 'does not reach'} departure`;
  const share = `${(Math.floor(1000 * largestShare) / 10).toFixed(1)}% of ${Math.round(volume).toLocaleString('en')} m³`;
  const pieces = `${components} component${components === 1 ? '' : 's'}, the largest holding ${share}`;
  const parts = [way, pieces, ...(audit.onFoot ? footParts(audit.onFoot) : [])];
  return `${passes(audit) ? 'ok  ' : 'FAIL'} ${name}: ${parts.join('; ')}`;
}

interface Outcome {
  readonly result: object;
  readonly lines: readonly string[];
}

async function check(world: CaveWorld, name: string, options: Options): Promise<Outcome> {
  // An audit must hold both mouths, as an export of the default radius just does.
  const radius = options.radius && Math.max(options.radius, CAVE_EXPORT_PARAMETERS.radius.default ?? 0);
  const audit = await withBar(`Checking ${name}`, (onProgress) =>
    Promise.resolve(
      world.strata.map((_, index) => {
        onProgress(index / world.strata.length);
        return auditStratum(world, index, { radius });
      }),
    ),
  );
  const passed = audit.every(passes);
  if (!passed) process.exitCode = 1;
  return { result: { passed, audit }, lines: audit.map(auditLine) };
}

async function write(world: CaveWorld, source: Source, options: Options): Promise<Outcome> {
  const flags = Object.entries(options).filter(([key, value]) => key in CAVE_EXPORT_PARAMETERS && value !== undefined);
  const settings = readCaveExport(world, { ...source.stored, ...Object.fromEntries(flags) });
  const glb = checkOutput(options.output ?? defaultOutput(source), '.glb');
  const png = beside(glb, '.png');
  const { meshes, ...files } = await withPool(`Building ${source.name}`, async (pool, onProgress) => {
    const run: RunJob = (kind, request) => pool.submitFrom(JOBS_MODULE, kind, world, request);
    // They all start at once, and so are ready when the first has compiled. If one fails, so will the jobs that follow.
    for (let worker = 0; worker < pool.workers; worker++) run('start', undefined).catch(() => {});
    // Help and refusals need none of the exporter.
    const { encodeCaves } = await import('../export/caves/files.ts');
    return encodeCaves(world, settings, { run, onProgress });
  });
  writeFiles(
    new Map([
      [glb, files.glb],
      [png, files.png],
    ]),
  );
  const triangles = meshes.reduce((sum, mesh) => sum + mesh.triangles, 0);
  const counted = (count: number): string => `${count.toLocaleString('en')} triangles`;
  const counts = meshes.map((mesh) => `  ${mesh.name}: ${counted(mesh.triangles)}`);
  return {
    result: { glb, png, triangles, meshes, strata: world.strata },
    lines: [`Wrote ${glb} (${counted(triangles)})`, ...counts, `Wrote ${png}`],
  };
}

async function run(given: string[], options: Options): Promise<void> {
  const source = openCaveSource(given);
  const { edits } = options;
  let world = loadWorld(source, { ...changesIn(options), ...(options.walkable && { walkable: true }) });
  if (edits !== undefined) {
    const text = readText(edits);
    world = withErrorContext(edits, () => world.edit(loadEdits(text)));
  }
  const outcomes = [
    ...(!options.check || options.output !== undefined ? [await write(world, source, options)] : []),
    ...(options.check ? [await check(world, source.name, options)] : []),
  ];
  report(
    options,
    outcomes.reduce((all, { result }) => ({ ...all, ...result }), {}),
    outcomes.flatMap(({ lines }) => lines),
  );
}

const HELP = `
Archetypes:
  ${ARCHETYPE_NAMES.join(', ')}

Example:
  terrella caves surface flooded crystal --seed 7 -o out/caves.glb
  terrella caves maze --check
  terrella caves tunnels shafts --walkable --check
  terrella caves out/caves.glb --radius 32 --voxel 0.25`;

export function addCavesCommand(program: Command): void {
  const { radius, voxel, size, solid } = CAVE_EXPORT_PARAMETERS;
  program
    .command('caves')
    .description('Write a cave world as a GLB, with a picture beside it')
    .argument('[archetypes|file...]', 'The strata, top first; or a definition file, or an exported GLB to rebuild')
    .addOption(valueOption('--seed <S>', seed))
    .addOption(valueOption('--radius <METRES>', radius))
    .addOption(valueOption('--voxel <METRES>', voxel))
    .addOption(valueOption('--size <PIXELS>', size))
    .option('--walkable', CAVE_PARAMETERS.walkable.meaning)
    .option('--solid', solid.meaning)
    .option('--no-solid', 'Leaves them open in a rebuilt GLB')
    .option('--edits <FILE>', 'A JSON list of digs and fills to make first')
    .option(
      '--check',
      `Audit each stratum out to ${AUDIT_OPTIONS.radius.default} m, or to a --radius of at least ${CAVE_EXPORT_PARAMETERS.radius.default}. Writes files only with -o`,
    )
    .option('-o, --output <FILE.glb>', 'Where to write it (default: NAME.glb, or NAME-rebuilt.glb from a GLB)')
    .addOption(jsonOption())
    .addHelpText('after', HELP)
    .action(run);
}
