/** Which documents and keys a surface reads. */
import { isJsonList, memberOf, objectsIn, type Json, type JsonObject } from '../../contract/json.ts';
import type { Surface } from '../../contract/surfaces.ts';

const isText = (value: Json | undefined): value is string => typeof value === 'string';

export function documentsOf(surface: Surface): string[] {
  return objectsIn(surface)
    .flatMap(({ document, type, scene, visualisers }) => {
      if (type !== 'world' || !isText(scene)) return document;
      return ['assets', `rows/${scene}`, isJsonList(visualisers) ? `fields/${scene}` : undefined];
    })
    .filter(isText);
}

/** The documents that hold the edits of the fields among `documents`. */
export function documentsOfEdits(documents: JsonObject, names: readonly string[]): string[] {
  return names
    .filter((name) => name.startsWith('fields/'))
    .flatMap((name) => Object.values((documents[name] ?? {}) as JsonObject))
    .map((field) => ['source', 'edits', 'document'].reduce(memberOf, field))
    .filter(isText);
}

export function heldKeysOf(surface: Surface): Set<string> {
  const codes = objectsIn(surface).flatMap(({ held, against }) => [held, against].filter(isJsonList).flat());
  return new Set(codes.filter(isText));
}
