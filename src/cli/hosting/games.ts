/** Loads the game that a command names, and runs it in a daemon that reports to the terminal. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Argument } from 'commander';
import type { Game } from '../../host/game/game.ts';
import type { Host } from '../../host/host.ts';
import type { HostOptions } from '../../host/options.ts';
import { describe, InputError, messageOf } from '../../input/error.ts';
import { matchName, suggestName } from '../../input/names.ts';
import { isRecord } from '../../input/record.ts';
import { placeOfFault } from './load-fault.ts';

const GAMES: Readonly<Record<string, () => Promise<object>>> = {
  space: async () => (await import('../../games/space/game.ts')).space,
  dig: async () => (await import('../../games/dig/game.ts')).dig,
};

/** The name of the built-in game that `source` spells, if it spells one. */
export const builtInName = (source: string): string | undefined => matchName(source, Object.keys(GAMES));

export function gameArgument(): Argument {
  return new Argument('[GAME]', 'space, dig, or a module whose default export is a game').default('space');
}

export async function loadGame(source: string): Promise<Game> {
  const name = builtInName(source);
  if (name) return (await GAMES[name]()) as Game;
  if (!existsSync(source)) {
    throw new InputError(
      `${describe(source)} is no game or file; ${suggestName(source, Object.keys(GAMES))}, or a module`,
    );
  }
  const url = pathToFileURL(resolve(source)).href;
  const exported = await import(url).then(
    (module: { default?: unknown }) => module.default,
    (error: unknown) => {
      const place = placeOfFault(error, url);
      throw new InputError(`${source} cannot be loaded: ${messageOf(error)}${place ? ` (at ${place})` : ''}`);
    },
  );
  if (isRecord(exported)) return exported as unknown as Game;
  throw new InputError(`${source} has no game; end it with "export default defineGame({ … })"`);
}

function onError(error: unknown): void {
  // A failed write is told in a line. What a game throws needs its stack.
  const isStorage = error instanceof Error && error.name === 'StorageError';
  console.error('terrella:', isStorage ? error.message : error);
}

export async function hostGame(game: Game, options: HostOptions): Promise<Host> {
  const { startHost } = await import('../../mesher/start-host.ts');
  return startHost(game, { ...options, onError });
}
