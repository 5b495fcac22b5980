import { CAVE_NODE, CAVE_PARAMETERS } from '../caves/node.ts';
import { readCaveWorld, type CaveWorld, type SavedCaveWorld } from '../caves/world.ts';
import type { Field } from '../field/field.ts';
import { FIELD_NODES, readField } from '../field/saving/load.ts';
import type { SavedField } from '../field/saving/save.ts';
import { InputError } from '../input/error.ts';
import { asRecord, type Entries } from '../input/record.ts';
import { SEA_NODE } from '../planet/climate/sea.ts';
import { PLANET_NODE } from '../planet/node.ts';
import { Planet, type SavedPlanet } from '../planet/planet.ts';
import { PLANET_OPTIONS } from '../planet/resolve.ts';
import { isGlb, readEmbedded } from './glb.ts';
import { bodyOf, readKind, readText } from './header.ts';

export const NODE_TYPES = [...FIELD_NODES, PLANET_NODE, SEA_NODE, CAVE_NODE];

/** Whatever a definition can describe. */
export type Defined = Planet | CaveWorld | Field;

/** `changes` replace a planet's or a cave world's own values, as if the file had held them. */
export function readDefinition(given: unknown, changes: Entries = {}): Defined {
  const entries = asRecord(given, []);
  const kind = readKind(entries, 'planet');
  if (kind === 'edits') {
    throw new InputError(
      'this is an edits file, which holds no world; apply it to one with world.edit(loadEdits(file)), from terrella/caves, or with terrella caves --edits',
    );
  }
  if (kind === 'planet') return new Planet({ ...bodyOf(entries, Object.keys(PLANET_OPTIONS)), ...changes });
  const changed = Object.keys(changes).filter((key) => kind === 'field' || !(key in CAVE_PARAMETERS));
  if (changed.length > 0) {
    const what = kind === 'field' ? 'a field' : 'a cave world';
    const remedy = changed.includes('seed') ? '; each of its noise nodes has a seed of its own' : '';
    throw new InputError(`${changed.join(' and ')} cannot be set for ${what}${remedy}`);
  }
  if (kind === 'caves') return readCaveWorld({ ...bodyOf(entries, Object.keys(CAVE_PARAMETERS)), ...changes });
  return readField(bodyOf(entries, ['nodes', 'custom']), NODE_TYPES);
}

/** The same from a file's text or bytes. A refusal names the line. */
export function readDefinitionText(source: string | Uint8Array, changes?: Entries): Defined {
  return readText(source, '{ "preset": "mars" }', (value) => readDefinition(value, changes));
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
