import { parse } from 'node:path';
import type { Command } from 'commander';
import { readGalaxyText } from '../galaxy/file/load.ts';
import { galaxyText } from '../galaxy/file/text.ts';
import { galaxy } from '../galaxy/galaxy.ts';
import { galaxySvg } from '../galaxy/picture/svg.ts';
import { GALAXY_KINDS, KIND } from '../galaxy/settings.ts';
import type { Galaxy } from '../galaxy/types.ts';
import { storeZones } from '../galaxy/zone.ts';
import { describe, InputError } from '../input/error.ts';
import { matchName, suggestName } from '../input/names.ts';
import { withErrorContext } from '../input/record.ts';
import { seed, type Seed } from '../input/seed.ts';
import { beside, checkOutput, checkUnedited, schemaFrom, writeFiles } from './files/output.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import { isFile, readText } from './files/source.ts';

interface Options {
  readonly seed?: Seed;
  readonly output?: string;
  readonly store?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

const REBUILT = '-rebuilt';

/** The galaxy, and a stem for the names of its files that never replaces the one it came from. */
function open(argument: string, newSeed?: Seed): { map: Galaxy; name: string } {
  const kind = matchName(argument, GALAXY_KINDS);
  if (kind) return { map: galaxy({ kind, seed: newSeed }), name: kind };
  if (!isFile(argument))
    throw new InputError(`unknown kind ${describe(argument)}; ${suggestName(argument, GALAXY_KINDS)}, or a file`);
  const bytes = readText(argument);
  return {
    map: withErrorContext(argument, () => readGalaxyText(bytes, newSeed)),
    name: `${parse(argument).name}${REBUILT}`,
  };
}

function chosenZones({ zones, entrance }: Galaxy, list: string): number[] {
  return list.split(',').flatMap((item) => {
    const wanted = item.trim().toLowerCase();
    if (wanted === 'all') return zones.map(({ id }) => id);
    if (wanted === 'entrance') return [entrance];
    const zone = zones.find(({ id, name }) => wanted === String(id) || wanted === name.toLowerCase());
    if (zone) return [zone.id];
    const expected = `all, entrance, the name of a zone, or an id from 0 to ${zones.length - 1}`;
    throw new InputError(`--store has ${describe(item)}; expected ${expected}`);
  });
}

function run(argument: string, options: Options): void {
  const { map, name } = open(argument, options.seed);
  const file = checkOutput(options.output ?? `${name}.json`, '.json');
  const picture = beside(file, '.svg');
  const saved = options.store === undefined ? map : storeZones(map, chosenZones(map, options.store));
  const text = `${galaxyText({ $schema: schemaFrom(file, 'galaxy'), ...saved })}\n`;
  // A copy that is named for being rebuilt is drawn again after each edit of its original.
  const isCopy = options.output === undefined && name.endsWith(REBUILT);
  if (!options.force && !isCopy) checkUnedited(file, text);
  writeFiles(
    new Map([
      [file, text],
      [picture, galaxySvg(map)],
    ]),
  );

  const { kind, zones, links, factions, entrance, exit, repairs } = map;
  const bosses = zones.filter(({ boss }) => boss).map(({ id }) => id);
  const counts = { zones: zones.length, links: links.length, factions: factions.length };
  const landmarks = Object.entries({ Entrance: [entrance], Exit: exit === null ? [] : [exit], Bosses: bosses })
    .filter(([, ids]) => ids.length > 0)
    .map(([title, ids]) => `${title}: ${ids.map((id) => zones[id].name).join(', ')}.`);
  report(options, { json: file, svg: picture, kind, seed: map.seed, ...counts, entrance, exit, bosses, repairs }, [
    `Wrote ${file} and ${picture}: a ${kind} of ${counts.zones} zones, ${counts.links} links and ${counts.factions} factions.`,
    landmarks.join(' '),
  ]);
}

const HELP = `
Example:
  terrella galaxy sector --seed 7 -o out/sector.json
  terrella galaxy tutorial --store entrance
  terrella galaxy edited.json`;

export function addGalaxyCommand(program: Command): void {
  program
    .command('galaxy')
    .description('Write a galaxy of linked zones as JSON, and its map as SVG')
    .argument('[kind|file]', `${GALAXY_KINDS.join(', ')}, or a galaxy file`, KIND.default)
    .addOption(valueOption('--seed <S>', seed))
    .option('-o, --output <FILE.json>', 'Where to write it (default: named after the kind)')
    .option('--store <ZONES>', 'Also write what lies inside these zones: all, entrance, or names and ids with commas')
    .option('--force', 'Replace the file if it exists')
    .addOption(jsonOption())
    .addHelpText('after', HELP)
    .action(run);
}
