import type { Command } from 'commander';
import { ARCHETYPE_NAMES } from '../caves/strata/archetypes.ts';
import { CaveWorld } from '../caves/world.ts';
import { seed } from '../input/seed.ts';
import { checkOutput, checkUnedited, schemaFrom, writeFiles } from './files/output.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import { addSwitches, changesIn, NAMES_HELP, openSource, type Changes } from './files/source.ts';

interface Options extends Changes {
  readonly output?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

function run(argument: string, options: Options): void {
  const source = openSource(argument);
  const body = source.load(changesIn(options));
  const file = checkOutput(options.output ?? `${source.name}.json`, '.json');
  const text = `${JSON.stringify({ ...body.toJSON(), $schema: schemaFrom(file, 'definition') }, undefined, 2)}\n`;
  if (!options.force) checkUnedited(file, text);
  writeFiles(new Map([[file, text]]));
  const command = body instanceof CaveWorld ? 'caves' : 'planet';
  const typed = /^[\w./\\:-]+$/.test(file) ? file : `"${file}"`;
  report(options, { file }, [`Wrote ${file}. Edit it, then run: terrella ${command} ${typed}`]);
}

const HELP = `${NAMES_HELP}

Cave archetypes:
  ${ARCHETYPE_NAMES.join(', ')}

Example:
  terrella init moon --seed 12 -o my-moon.json
  terrella init tunnels`;

export function addInitCommand(program: Command): void {
  const command = program
    .command('init')
    .description('Write a definition to edit, with every value spelled out')
    .argument('<preset|file>', 'A preset, an archetype, a definition file or an exported GLB')
    .addOption(valueOption('--seed <S>', seed));
  addSwitches(command)
    .option('-o, --output <FILE.json>', 'Where to write it (default: named after the preset)')
    .option('--force', 'Replace the file if it exists')
    .addOption(jsonOption())
    .addHelpText('after', HELP)
    .action(run);
}
