import type { Command } from 'commander';
import { assetWork } from '../export/asset.ts';
import type { ExportedBody } from '../export/files.ts';
import { EXPORT_PARAMETERS, type ExportOptions } from '../export/options.ts';
import { choice } from '../input/parameter.ts';
import { seed } from '../input/seed.ts';
import { fieldOf } from '../mesh/body/request.ts';
import { addExportOptions } from './terminal/export-options.ts';
import { beside, checkOutput, writeFiles } from './files/output.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import { performOnGpu, performWithProgress, withLazyPool } from './terminal/progress.ts';
import {
  addSwitches,
  changesIn,
  defaultOutput,
  NAMES_HELP,
  loadBody,
  openSource,
  storedUnder,
  type Changes,
  type Source,
} from './files/source.ts';
import { studioFor } from './studio.ts';

interface Options extends Changes, ExportOptions {
  readonly backend?: 'cpu' | 'gpu';
  readonly output?: string;
  readonly json?: boolean;
}

const BACKEND = choice({
  meaning: 'Where the field is evaluated. Only the CPU gives the same bits everywhere',
  default: 'cpu',
  names: ['cpu', 'gpu'],
});

const MAP_KINDS = ['color', 'normal', 'height'] as const;

interface Paths {
  readonly glb: string;
  readonly png: string;
  readonly lodFiles?: readonly string[];
  readonly maps?: Record<(typeof MAP_KINDS)[number], string>;
}

/** Flags override what a GLB stores. */
function exportOptions(source: Source, options: Options): ExportOptions {
  const flags = Object.entries(options).filter(([key, value]) => key in EXPORT_PARAMETERS && value !== undefined);
  const given = Object.fromEntries(flags);
  return { name: source.name, ...storedUnder(source, given), ...given };
}

function pathsBeside(glb: string, { maps, lods = 0, lodFiles }: ExportOptions): Paths {
  const map = (kind: string): string => beside(glb, `-${kind}.png`);
  const png = beside(glb, '.png');
  return {
    glb,
    png,
    ...(lodFiles && { lodFiles: Array.from({ length: lods }, (_, index) => beside(glb, `-lod${index + 1}.glb`)) }),
    ...(!!maps && { maps: { color: map('color'), normal: map('normal'), height: map('height') } }),
  };
}

function describeCollider({ error, maxError }: Required<ExportedBody>['collider']): string {
  const [reached, allowed] = [error, maxError].map((metres) => +metres.toPrecision(4));
  return `  The collider is within ${reached} m of the visible mesh (--collider-error ${allowed})`;
}

function deliver(paths: Paths, { glb, png, lodFiles, maps, meshes, collider }: ExportedBody, options: Options): void {
  const counts = meshes.map(({ name, triangles }) => `  ${name}: ${triangles.toLocaleString('en')} triangles`);
  const [{ triangles, vertices }] = meshes;
  const files = new Map([
    [paths.glb, glb],
    [paths.png, png],
  ]);
  const lines = [
    `Wrote ${paths.glb} (${triangles.toLocaleString('en')} triangles)`,
    ...(meshes.length > 1 ? counts : []),
    ...(collider ? [describeCollider(collider)] : []),
    `Wrote ${paths.png}`,
  ];
  for (const [index, path] of paths.lodFiles?.entries() ?? []) {
    if (lodFiles) files.set(path, lodFiles[index]);
    lines.push(`Wrote ${path} (${meshes[index + 1].name})`);
  }
  if (paths.maps && maps) {
    const [black, white] = maps.heightRange.map((metres) => +metres.toPrecision(7));
    const notes = {
      color: 'sRGB; north at the top, +X in the middle',
      normal: 'red is east, green is north, blue is up',
      height:
        maps.heightRange[0] === maps.heightRange[1]
          ? `16-bit; one grey, since all the ground is ${black} m above the radius`
          : `16-bit; black is ${black} m and white is ${white} m above the radius`,
    };
    for (const kind of MAP_KINDS) {
      files.set(paths.maps[kind], maps[kind]);
      lines.push(`Wrote ${paths.maps[kind]} (${notes[kind]})`);
    }
  }
  const sea = maps?.sea && beside(paths.glb, '-sea.png');
  if (sea && maps.sea) {
    files.set(sea, maps.sea);
    lines.push(`Wrote ${sea} (the colour map with the sea over it)`);
  }
  writeFiles(files);
  const mapResult = maps && { ...paths.maps, sea, heightRange: maps.heightRange };
  report(options, { ...paths, triangles, vertices, meshes, collider, maps: mapResult }, lines);
}

async function run(argument: string, options: Options): Promise<void> {
  const source = openSource(argument);
  const body = loadBody(source, changesIn(options));
  const chosen = exportOptions(source, options);
  const paths = pathsBeside(checkOutput(options.output ?? defaultOutput(source), '.glb'), chosen);

  const perform = options.backend === 'gpu' ? performOnGpu : performWithProgress;
  await withLazyPool(async (open) => {
    // The encoders and the workers load while the kernels run. Help and the refusal of a file need none of them.
    const [asset, { encodeAsset }, studio] = await Promise.all([
      perform(`Building ${source.name}`, assetWork(body, chosen), open),
      import('../export/files.ts'),
      studioFor(chosen, fieldOf(body), open),
    ]);
    deliver(paths, await encodeAsset(asset, studio), options);
  });
}

const EXAMPLES = `Example:
  terrella planet europa --seed 7 --patch 8 -o out/europa.glb
  terrella planet moon --grid 27 --patch 1 --maps 2048 --lods 2 --collider
  terrella planet mars --compress --lods 2 --lod-files
  terrella planet moon.glb --radius 500`;

export function addPlanetCommand(program: Command): void {
  const command = program
    .command('planet')
    .description('Write a planet as a GLB, with a picture beside it')
    .argument('[preset|file]', 'A preset, an archetype, a definition file, or an exported GLB to rebuild', 'mars')
    .addOption(valueOption('--seed <S>', seed))
    .addOption(valueOption('--grid <G>', EXPORT_PARAMETERS.grid))
    .addOption(valueOption('--patch <N>', EXPORT_PARAMETERS.patch))
    .addOption(valueOption('--radius <METRES>', EXPORT_PARAMETERS.radius))
    .addOption(valueOption('--size <PIXELS>', EXPORT_PARAMETERS.size))
    .addOption(valueOption('--maps <WIDTH>', EXPORT_PARAMETERS.maps))
    .addOption(valueOption('--backend <cpu|gpu>', BACKEND));
  addExportOptions(command)
    .option('--creases', `${EXPORT_PARAMETERS.creases.meaning} (default)`)
    .option('--no-creases', 'Leaves them as the grid finds them, with fewer vertices');
  addSwitches(command)
    .option('-o, --output <FILE.glb>', 'Where to write it (default: NAME.glb, or NAME-rebuilt.glb from a GLB)')
    .addOption(jsonOption())
    .addHelpText('after', `${NAMES_HELP}\n\n${EXAMPLES}`)
    .action(run);
}
