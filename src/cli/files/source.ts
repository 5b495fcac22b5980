/** Turns a command's argument, a name or a file, into a body or a cave world. */
import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import type { Command } from 'commander';
import { ARCHETYPE_NAMES } from '../../caves/strata/archetypes.ts';
import { CaveWorld } from '../../caves/world.ts';
import { GLB_HEADER_BYTES } from '../../definition/glb.ts';
import { readDefinition, type Definable } from '../../definition/load.ts';
import { PREREQUISITES } from '../../export/options.ts';
import { checkTextSize, lengthToRead, reopen } from '../../export/reopen.ts';
import { withImageFiles } from '../../field/image/source.ts';
import { describe, InputError } from '../../input/error.ts';
import { matchName, suggestName } from '../../input/names.ts';
import type { Entries } from '../../input/record.ts';
import { ARCHETYPES } from '../../planet/archetypes.ts';
import { SWITCHES, type Switches } from '../../planet/parameters.ts';
import { PRESET_NAMES } from '../../planet/presets.ts';
import { fileSize, readStart } from './output.ts';
import { imagesBeside } from './images.ts';
import { valueOption } from '../terminal/options.ts';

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

export function readText(path: string): Uint8Array {
  return readStart(path, checkTextSize(path, fileSize(path)));
}

/** As much of a definition file or a GLB as holds its definition, and the size of the whole. */
export function readHead(path: string): { head: Uint8Array; size: number } {
  const size = fileSize(path);
  return { head: readStart(path, lengthToRead(path, readStart(path, GLB_HEADER_BYTES), size)), size };
}

export function fileSource(path: string): Source {
  const { head, size } = readHead(path);
  const [file, images] = [reopen(path, head, size), imagesBeside(path)];
  return {
    name: parse(path).name,
    stored: file.stored,
    load: (changes) => file.read((definition) => withImageFiles(images, () => readDefinition(definition, changes))),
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
