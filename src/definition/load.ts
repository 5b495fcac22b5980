import { CAVE_NODE, CAVE_PARAMETERS } from '../caves/node.ts';
import { readCaveWorld, type CaveWorld, type SavedCaveWorld } from '../caves/world.ts';
import type { Field } from '../field/field.ts';
import { FIELD_NODES, readField } from '../field/load.ts';
import { FORMAT, type SavedField } from '../field/save.ts';
import { InputError } from '../input/error.ts';
import { readName } from '../input/names.ts';
import { integer } from '../input/parameter.ts';
import { asRecord, peek, readKeys, type Entries } from '../input/record.ts';
import { SEA_NODE } from '../planet/climate/sea.ts';
import { PLANET_NODE } from '../planet/node.ts';
import { Planet, type SavedPlanet } from '../planet/planet.ts';
import { PLANET_OPTIONS } from '../planet/resolve.ts';
import { isGlb, readEmbedded } from './glb.ts';
import { readDocument } from './text.ts';

export const NODE_TYPES = [...FIELD_NODES, PLANET_NODE, SEA_NODE, CAVE_NODE];

/** Whatever a definition can describe. */
export type Defined = Planet | CaveWorld | Field;

const HEADER_KEYS = ['$schema', 'format', 'kind'];
const FORMAT_NUMBER = integer({ meaning: 'The version of the file format', min: 1, max: 1e9 });

function checkFormat(given: unknown): void {
  const format = given === undefined ? FORMAT : FORMAT_NUMBER.read(given, [], 'format');
  if (format <= FORMAT) return;
  throw new InputError(`format is ${format}, but this Terrella reads formats up to ${FORMAT}; update Terrella`, [
    'format',
  ]);
}

function bodyOf(entries: Entries, keys: readonly string[]): Entries {
  const all = Object.entries(readKeys(entries, [...HEADER_KEYS, ...keys], []));
  return Object.fromEntries(all.filter(([key]) => keys.includes(key)));
}

/** `changes` replace a planet's or a cave world's own values, as if the file had held them. */
export function readDefinition(given: unknown, changes: Entries = {}): Defined {
  const entries = asRecord(given, []);
  // A newer file may hold keys that are unknown here, and its format is the better thing to report.
  checkFormat(peek(entries, 'format'));
  const kind = readName(
    peek(entries, 'kind') ?? (peek(entries, 'nodes') ? 'field' : peek(entries, 'strata') ? 'caves' : 'planet'),
    ['planet', 'caves', 'field'],
    ['kind'],
  );
  if (kind === 'planet') return new Planet({ ...bodyOf(entries, Object.keys(PLANET_OPTIONS)), ...changes });
  if (kind === 'caves') return readCaveWorld({ ...bodyOf(entries, Object.keys(CAVE_PARAMETERS)), ...changes });
  const changed = Object.keys(changes);
  if (changed.length > 0)
    throw new InputError(`${changed.join(' and ')} can be set only for a planet, and this is a field`);
  return readField(bodyOf(entries, ['nodes', 'custom']), NODE_TYPES);
}

/** The same from a file's text or bytes. A refusal names the line. */
export function readDefinitionText(source: string | Uint8Array, changes?: Entries): Defined {
  const document = readDocument(source);
  try {
    return readDefinition(document.value, changes);
  } catch (error) {
    if (!(error instanceof InputError) || error.path.length === 0) throw error;
    throw new InputError(`line ${document.lineOf(error.path)}: ${error.message}`, error.path);
  }
}

/** Builds a planet, a cave world or a field from its definition: parsed JSON, the text or bytes of a file, or an exported GLB. */
export function loadDefinition(definition: SavedPlanet): Planet;
export function loadDefinition(definition: SavedCaveWorld): CaveWorld;
export function loadDefinition(definition: SavedField): Field;
export function loadDefinition(definition: unknown): Defined;
export function loadDefinition(definition: unknown): Defined {
  if (definition instanceof ArrayBuffer) return loadDefinition(new Uint8Array(definition));
  if (definition instanceof Uint8Array && isGlb(definition)) return readDefinition(readEmbedded(definition).definition);
  if (typeof definition === 'string' || definition instanceof Uint8Array) return readDefinitionText(definition);
  return readDefinition(definition);
}
