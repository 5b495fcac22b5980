import { extname } from 'node:path';
import type { Command } from 'commander';
import { ARCHETYPE_NAMES } from '../caves/strata/archetypes.ts';
import { exportHeightmap, weightMapCount } from '../export/heightmap/files.ts';
import { HEIGHTMAP_FORMATS, HEIGHTMAP_PARAMETERS, type HeightmapOptions } from '../export/heightmap/options.ts';
import { InputError, refusal } from '../input/error.ts';
import { seed } from '../input/seed.ts';
import { Planet } from '../planet/planet.ts';
import { readWorld } from '../world/world.ts';
import { beside, checkOutput, writeFiles } from './files/output.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import { withBar } from './terminal/progress.ts';
import { changesIn, openCaveSource, type Changes } from './files/source.ts';

interface Options extends Pick<Changes, 'seed'>, HeightmapOptions {
  readonly output: string;
  readonly json?: boolean;
}

interface TilePaths {
  readonly height: string;
  readonly color: string;
  readonly normal: string;
  readonly weights: readonly string[];
}

/** For each tile, with the column varying fastest. Unreal finds a set of tiles by these endings. */
function pathsOf(output: string, tiles: number, weightMaps: number): TilePaths[] {
  const extension = extname(output);
  return Array.from({ length: tiles * tiles }, (_, index) => {
    const ending = tiles > 1 ? `_x${index % tiles}_y${Math.floor(index / tiles)}` : '';
    const map = (kind: string): string => beside(output, `-${kind}${ending}.png`);
    return {
      height: checkOutput(output.slice(0, -extension.length) + ending + extension, extension.toLowerCase()),
      color: map('color'),
      normal: map('normal'),
      weights: Array.from({ length: weightMaps }, (_, at) => map(`weights${at}`)),
    };
  });
}

function filesOf<File>(tile: Record<'height' | 'color' | 'normal', File> & { weights: readonly File[] }): File[] {
  return [tile.height, tile.color, tile.normal, ...tile.weights];
}

async function run(argument: string, options: Options): Promise<void> {
  const { width, samples, center = [0, 0], tiles = 1, footprint, output } = options;
  const format = HEIGHTMAP_FORMATS.find((name) => extname(output).toLowerCase() === `.${name}`);
  if (!format) throw refusal(['--output'], output, 'a file name that ends in .r16, .png or .exr');
  const source = openCaveSource([argument]);
  const defined = source.load(changesIn(options));
  if (defined instanceof Planet)
    throw new InputError(`${source.name} is a planet, which has no top; for its maps, use: terrella planet --maps`);
  const world = readWorld(defined);
  const paths = pathsOf(output, tiles, weightMapCount(world.field.materials));
  const { tiles: made, ...about } = await withBar(`Sampling ${source.name}`, (onProgress) =>
    exportHeightmap(world, { width, samples, center, tiles, footprint, format, onProgress }),
  );
  const contents = made.flatMap((tile) => filesOf(tile));
  writeFiles(new Map(paths.flatMap((tile) => filesOf(tile)).map((path, at) => [path, contents[at]])));

  const listed = made.map((tile, at) => ({ column: tile.column, row: tile.row, center: tile.center, ...paths[at] }));
  const { spacing, heightRange, holes, materials } = about;
  const [low, high] = heightRange.map((height) => +height.toPrecision(7));
  report(options, { width, samples, center, ...about, tiles: listed }, [
    ...paths.map((tile) => `Wrote ${filesOf(tile).join(', ')}`),
    `  heights from ${low} to ${high} m, at ${samples} × ${samples} samples ${+spacing.toPrecision(7)} m apart`,
    `  weights of ${materials.join(', ')}`,
    ...(holes > 0 ? [`  samples with no ground, which have the least height: ${holes.toLocaleString('en')}`] : []),
  ]);
}

const HELP = `
Archetypes:
  ${ARCHETYPE_NAMES.join(', ')}

Example:
  terrella heightmap surface --seed 7 --width 256 --samples 257 -o out/land.r16
  terrella heightmap hills.json --width 4096 --samples 1025 --tiles 2 --center 500,-200 -o out/hills.exr`;

export function addHeightmapCommand(program: Command): void {
  const { width, samples, center, tiles, footprint } = HEIGHTMAP_PARAMETERS;
  program
    .command('heightmap')
    .description("Write a world's top surface as a heightmap, with colour, normal and weight maps beside it")
    .argument('<file|archetype>', 'The definition of a world or a field, an exported GLB, or a cave archetype')
    .addOption(valueOption('--width <METRES>', width).makeOptionMandatory())
    .addOption(valueOption('--samples <N>', samples).makeOptionMandatory())
    .addOption(valueOption('--center <X,Z>', center, '0,0'))
    .addOption(valueOption('--tiles <K>', tiles))
    .addOption(valueOption('--footprint <METRES>', footprint))
    .addOption(valueOption('--seed <S>', seed))
    .requiredOption('-o, --output <FILE.r16|.png|.exr>', 'Where to write the heights, and in which format')
    .addOption(jsonOption())
    .addHelpText('after', HELP)
    .action(run);
}
