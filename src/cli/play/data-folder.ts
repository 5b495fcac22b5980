/** Where each game's save and browser profile lie in the user's data folder. */
import { realpathSync } from 'node:fs';
import { dirname, join, parse, resolve } from 'node:path';
import envPaths from 'env-paths';
import { nameOf, type Game } from '../../host/game/game.ts';
import { sha256 } from '../../host/simulation/hash.ts';
import { loadSqlite } from '../../host/storage/sqlite.ts';
import { prepareFolder } from '../files/output.ts';
import { builtInName } from '../hosting/games.ts';

export const USER_FOLDERS = envPaths('terrella', { suffix: '' });

interface Places {
  /** Absent if none was asked for, and this system cannot keep one. */
  readonly save?: string;
  readonly profile: string;
}

/** A file's own name for people, and a hash that tells it from others of that name. */
function uniqueName(path: string, salt = ''): string {
  return `${parse(path).name.slice(0, 48)}-${sha256(`${path}\n${salt}`).slice(0, 8)}`;
}

/** Also makes the save's folder. A module is known by its path and its game's name, so editing it keeps the save. */
export async function placesFor(source: string, game: Game, chosenSave?: string): Promise<Places> {
  const ownName = builtInName(source) ?? uniqueName(realpathSync(source), nameOf(game));
  const save = resolve(chosenSave ?? join(USER_FOLDERS.data, 'saves', `${ownName}.db`));
  // A browser runs one process for a profile, so games that can run side by side need one each.
  const profile = join(USER_FOLDERS.data, 'profiles', chosenSave === undefined ? ownName : uniqueName(save));
  if (chosenSave === undefined && !(await loadSqlite().catch(() => undefined))) return { profile };
  prepareFolder(dirname(save), `cannot write ${save}`);
  return { save, profile };
}
