/** The documents that a game has: the host's, two for each scene, and its own. */
import type { z } from 'zod';
import { assets, clock, operations, players } from '../../contract/documents.ts';
import { fields } from '../../contract/fields.ts';
import { rows } from '../../contract/rows.ts';
import { surfaces } from '../../contract/surfaces.ts';
import type { Game } from './game.ts';

export const ROWS = 'rows/';
export const FIELDS = 'fields/';

export function schemasOf(game: Game): Map<string, z.ZodType> {
  const schemas = new Map<string, z.ZodType>(Object.entries({ clock, players, operations, surfaces, assets }));
  for (const scene in game.scenes) schemas.set(ROWS + scene, rows).set(FIELDS + scene, fields);
  for (const [name, { schema }] of Object.entries(game.documents ?? {})) schemas.set(name, schema);
  return schemas;
}
