/** Turns a command's argument, a name or a file, into a body or a cave world. */
import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import type { Command } from 'commander';
import { ARCHETYPE_NAMES } from '../caves/strata/archetypes.ts';
import { CaveWorld } from '../caves/world.ts';
import { GLB_HEADER_BYTES, headLength, isGlb, readEmbedded } from '../definition/glb.ts';
import { readDefinition, readDefinitionText, type Definable } from '../definition/load.ts';
import { MAX_FILE_BYTES } from '../definition/text.ts';
import { CAVE_EXPORT_PARAMETERS } from '../export/caves/options.ts';
import { EXPORT_PARAMETERS, PREREQUISITES } from '../export/options.ts';
import { describe, InputError } from '../input/error.ts';
import { matchName, suggestName } from '../input/names.ts';
import { withErrorContext, readRecord, type Entries } from '../input/record.ts';
import { ARCHETYPES } from '../planet/archetypes.ts';
import { SWITCHES, type Switches } from '../planet/parameters.ts';
import { PRESET_NAMES } from '../planet/presets.ts';
import { fileSize, readStart } from './files.ts';
import { valueOption } from './options.ts';

export interface Source {
  /** A stem for the names of output files. */
  readonly name: string;
  /** For an exported GLB, the options that it was made with. */
  readonly stored?: Entries;
  load(changes: Entries): Definable;
}

const NAMES = [...PRESET_NAMES, ...Object.keys(ARCHETYPES)];

export const NAMES_HELP = `\nPresets:\n  ${PRESET_NAMES.join(', ')}\n\nArchetypes:\n  ${Object.keys(ARCHETYPES).join(', ')}`;

function namedSource(name: string): Source {
  const [material, activity] = name.split('-');
  const definition = name in ARCHETYPES ? { material, active: activity === 'active' } : { preset: name };
  return { name, load: (changes) => readDefinition(definition, changes) };
}

function glbSource(path: string, size: number, header: Uint8Array): Source {
  const head = readStart(
    path,
    withErrorContext(path, () => headLength(header, size)),
  );
  const { definition, options } = withErrorContext(path, () => readEmbedded(head, size));
  const parameters = definition.kind === 'caves' ? CAVE_EXPORT_PARAMETERS : EXPORT_PARAMETERS;
  return {
    name: parse(path).name,
    stored: withErrorContext(path, () => readRecord(parameters, options, ['options'])),
    load: (changes) => withErrorContext(path, () => readDefinition(definition, changes)),
  };
}

export function readText(path: string): Uint8Array {
  const size = fileSize(path);
  if (size > MAX_FILE_BYTES) throw new InputError(`${path} has ${size} bytes; the limit is ${MAX_FILE_BYTES}`);
  return readStart(path, size);
}

function fileSource(path: string): Source {
  const size = fileSize(path);
  const header = readStart(path, GLB_HEADER_BYTES);
  if (isGlb(header) || parse(path).ext.toLowerCase() === '.glb') return glbSource(path, size, header);
  const bytes = readText(path);
  return {
    name: parse(path).name,
    load: (changes) => withErrorContext(path, () => readDefinitionText(bytes, changes)),
  };
}

/** With no strata, the usual world. */
function strataSource(strata: readonly string[]): Source {
  const definition = { kind: 'caves', ...(strata.length > 0 && { strata }) };
  const name = strata.length > 0 && strata.length <= 4 ? strata.join('-') : 'caves';
  return { name, load: (changes) => readDefinition(definition, changes) };
}

export const isFile = (argument: string): boolean => /[./\\]/.test(argument) || existsSync(argument);

export function openSource(argument: string): Source {
  const [name, archetype] = [matchName(argument, NAMES), matchName(argument, ARCHETYPE_NAMES)];
  if (name) return namedSource(name);
  if (archetype) return strataSource([archetype]);
  if (isFile(argument)) return fileSource(argument);
  throw new InputError(
    `unknown preset ${describe(argument)}; ${suggestName(argument, [...NAMES, ...ARCHETYPE_NAMES])}, or a file`,
  );
}

/** Archetypes from the top down, or one file. */
export function openCaveSource(given: readonly string[]): Source {
  const names = given.map((argument) => matchName(argument, ARCHETYPE_NAMES));
  const other = given.find((_, index) => !names[index]);
  if (other === undefined) return strataSource(names as string[]);
  if (!isFile(other) && !matchName(other, NAMES))
    throw new InputError(`unknown archetype ${describe(other)}; ${suggestName(other, ARCHETYPE_NAMES)}, or a file`);
  if (given.length > 1)
    throw new InputError(`${describe(other)} is not an archetype; expected only archetypes, or one file alone`);
  return openSource(other);
}

/** What a GLB stores, less any option whose prerequisite a flag turns off. */
export function storedUnder({ stored }: Source, flags: Entries): Entries {
  const dropped = PREREQUISITES.filter(([, needed]) => needed in flags && !flags[needed]);
  return Object.fromEntries(Object.entries(stored ?? {}).filter(([key]) => !dropped.some(([own]) => own === key)));
}

/** A rebuild must not replace the file that it came from unasked. */
export function defaultOutput({ name, stored }: Source): string {
  return `${name}${stored ? '-rebuilt' : ''}.glb`;
}

/** For the commands that mesh a closed body. */
export function loadBody(source: Source, changes: Entries): Definable {
  const defined = source.load(changes);
  if (!(defined instanceof CaveWorld)) return defined;
  throw new InputError(`${source.name} is a cave world, not a planet; give it to: terrella caves`);
}

export function loadWorld(source: Source, changes: Entries): CaveWorld {
  const defined = source.load(changes);
  if (defined instanceof CaveWorld) return defined;
  const advice = 'edits' in defined ? 'stream it from code with streamWorld' : 'give it to: terrella planet';
  throw new InputError(`${source.name} is not a cave world; ${advice}`);
}

export function addSwitches(command: Command): Command {
  command.addOption(valueOption('--material <rock|ice>', SWITCHES.material));
  for (const name of ['active', 'eroded', 'aeolian'] as const) {
    command.option(`--${name}`, SWITCHES[name].meaning).option(`--no-${name}`, 'Turns that off in a preset');
  }
  return command;
}

export type Changes = Partial<Switches> & { readonly seed?: number | string };

/** The seed and the switches that were given, and no others. */
export function changesIn({ seed, material, active, eroded, aeolian }: Changes): Entries {
  return Object.fromEntries(
    Object.entries({ seed, material, active, eroded, aeolian }).filter(([, value]) => value !== undefined),
  );
}
