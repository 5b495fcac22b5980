import type { Command } from 'commander';
import { drawMesh } from '../export/preview/picture.ts';
import { contactSheet, type Tile } from '../export/preview/sheet.ts';
import { seaOf } from '../field/field.ts';
import { refusal } from '../input/error.ts';
import { integer } from '../input/parameter.ts';
import { estimateTriangles, fieldOf, type Body } from '../mesh/body/request.ts';
import { BUILD_PARAMETERS, checkTriangles } from '../mesh/body/options.ts';
import { checkOutput, writeFiles } from './files/output.ts';
import { jsonOption, report, seedList, valueOption } from './terminal/options.ts';
import { withPool } from './terminal/progress.ts';
import { addSwitches, changesIn, loadBody, NAMES_HELP, openSource, type Changes } from './files/source.ts';

interface Options extends Changes {
  readonly seeds?: number[];
  readonly grid?: number;
  readonly patch?: number;
  readonly size?: number;
  readonly output?: string;
  readonly json?: boolean;
}

const MAX_SEEDS = 256;
const MAX_PIXELS = 48_000_000;
const DEFAULTS = { seeds: '1..24', grid: 48, patch: 4, size: 256 };

const SEEDS = seedList('Which seeds to show', MAX_SEEDS);
const TILE_SIZE = integer({ meaning: 'The width of each picture', unit: 'pixels', min: 32, max: 1024 });

async function run(argument: string, options: Options): Promise<void> {
  const { grid = DEFAULTS.grid, patch = DEFAULTS.patch, size = DEFAULTS.size } = options;
  const seeds = options.seeds ?? SEEDS.read(DEFAULTS.seeds, [], '--seeds');
  if (seeds.length * size * size > MAX_PIXELS)
    throw refusal(
      ['--size'],
      size,
      `at most ${Math.floor(Math.sqrt(MAX_PIXELS / seeds.length))} for ${seeds.length} seeds`,
    );
  checkTriangles(estimateTriangles({ grid, patch }), { grid, patch });
  const source = openSource(argument);
  const png = checkOutput(options.output ?? `${source.name}-sheet.png`, '.png');
  const bodies = seeds.map((seed) => loadBody(source, changesIn({ ...options, seed })));
  const tiles = await withPool(`Building ${source.name}`, (pool, onProgress) => {
    const shares = seeds.map(() => 0);
    const drawTile = async (body: Body, index: number): Promise<Tile> => {
      const advance = (share: number): void => {
        shares[index] = share;
        onProgress(shares.reduce((sum, each) => sum + each) / seeds.length);
      };
      const mesh = await pool.buildBody(body, { grid, patch }, { onProgress: advance });
      const sea = seaOf(fieldOf(body));
      const water = sea && (await pool.buildBody(sea, { grid, patch, creases: false }));
      return { image: drawMesh(mesh, { size }, water), label: `seed ${seeds[index]}` };
    };
    return Promise.all(bodies.map(drawTile));
  });
  const { encodePng } = await import('../export/preview/png.ts');
  writeFiles(new Map([[png, encodePng(contactSheet(tiles))]]));
  report(options, { png, seeds }, [`Wrote ${png} (${seeds.length} seeds)`]);
}

export function addSheetCommand(program: Command): void {
  const command = program
    .command('sheet')
    .description('Write a labelled contact sheet, to choose a seed from')
    .argument('<preset|file>', 'A preset, an archetype, a definition file or an exported GLB')
    .addOption(valueOption('--seeds <A..B>', SEEDS, DEFAULTS.seeds))
    .addOption(valueOption('--grid <G>', BUILD_PARAMETERS.grid, DEFAULTS.grid))
    .addOption(valueOption('--patch <N>', BUILD_PARAMETERS.patch, DEFAULTS.patch))
    .addOption(valueOption('--size <PIXELS>', TILE_SIZE, DEFAULTS.size));
  addSwitches(command)
    .option('-o, --output <FILE.png>', 'Where to write it (default: named after the preset or file)')
    .addOption(jsonOption())
    .addHelpText('after', `${NAMES_HELP}\n\nExample:\n  terrella sheet asteroid --seeds 1..24 -o rocks.png`)
    .action(run);
}
