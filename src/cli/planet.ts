import type { Command } from 'commander';
import { GLB_PARAMETERS, toGlb } from '../export/glb.ts';
import { PICTURE_PARAMETERS } from '../export/picture.ts';
import { toPng } from '../export/png.ts';
import { seed } from '../input/seed.ts';
import { buildBody } from '../mesh/body.ts';
import { BUILD_PARAMETERS } from '../mesh/options.ts';
import { beside, checkOutput, writeFiles } from './files.ts';
import { jsonOption, report, valueOption } from './options.ts';
import { addSwitches, changesIn, NAMES_HELP, openSource, type Changes } from './source.ts';

interface Options extends Changes {
  readonly grid?: number;
  readonly patch?: number;
  readonly radius?: number;
  readonly size?: number;
  readonly output?: string;
  readonly json?: boolean;
}

async function run(argument: string, options: Options): Promise<void> {
  const { grid, patch, radius, size } = options;
  const source = openSource(argument);
  const body = source.load(changesIn(options));
  const glb = checkOutput(options.output ?? `${source.name}.glb`, '.glb');
  const png = beside(glb, '.png');

  const mesh = buildBody(body, { grid, patch });
  writeFiles(
    new Map([
      [glb, await toGlb(mesh, { radius, name: source.name })],
      [png, toPng(mesh, { size })],
    ]),
  );
  const [triangles, vertices] = [mesh.indices.length / 3, mesh.positions.length / 3];
  report(options, { glb, png, triangles, vertices }, [
    `Wrote ${glb} (${triangles.toLocaleString('en')} triangles)`,
    `Wrote ${png}`,
  ]);
}

export function addPlanetCommand(program: Command): void {
  const command = program
    .command('planet')
    .description('Write a planet as a GLB, with a picture beside it')
    .argument('[preset|file]', 'A preset, an archetype or a definition file', 'mars')
    .addOption(valueOption('--seed <S>', seed))
    .addOption(valueOption('--grid <G>', BUILD_PARAMETERS.grid))
    .addOption(valueOption('--patch <N>', BUILD_PARAMETERS.patch))
    .addOption(valueOption('--radius <METRES>', GLB_PARAMETERS.radius))
    .addOption(valueOption('--size <PIXELS>', PICTURE_PARAMETERS.size));
  addSwitches(command)
    .option('-o, --output <FILE.glb>', 'Where to write it (default: named after the preset or file)')
    .addOption(jsonOption())
    .addHelpText('after', `${NAMES_HELP}\n\nExample:\n  terrella planet europa --seed 7 --patch 8 -o out/europa.glb`)
    .action(run);
}
