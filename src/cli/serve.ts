import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Option, type Command } from 'commander';
import type { Game } from '../host/game/game.ts';
import type { Host } from '../host/host.ts';
import { HOST_PARAMETERS, ORIGIN, type HostOptions } from '../host/options.ts';
import { LOOPBACK } from '../host/server/pages.ts';
import { describe, InputError, messageOf } from '../input/error.ts';
import { matchName, suggestName } from '../input/names.ts';
import { isRecord } from '../input/record.ts';
import { placeOfFault } from './load-fault.ts';
import { jsonOption, report, valueOption } from './options.ts';

const USUAL_PORT = 4748;

const GAMES: Readonly<Record<string, () => Promise<object>>> = {
  space: async () => (await import('../games/space/game.ts')).space,
  dig: async () => (await import('../games/dig/game.ts')).dig,
};

async function loadGame(source: string): Promise<Game> {
  const name = matchName(source, Object.keys(GAMES));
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

function invitationLines({ invite }: Host): string[] {
  if (!invite) return ['The invitation has been revoked. Make a new one in the page, under Players.'];
  const advice = `For other machines, start with --address 0.0.0.0, and put this one's address in place of ${LOOPBACK}.`;
  return [`Invite others with ${invite}`, ...(new URL(invite).hostname === LOOPBACK ? [advice] : [])];
}

async function run(
  source: string,
  { json, origin, ...options }: HostOptions & { json?: boolean; origin?: string[] },
): Promise<void> {
  const [game, { startHost }] = await Promise.all([loadGame(source), import('../host/host.ts')]);
  const onError = (error: unknown): void => {
    // A failed write is told in a line. What a game throws needs its stack.
    const isStorage = error instanceof Error && error.name === 'StorageError';
    console.error('terrella:', isStorage ? error.message : error);
  };
  const host = await startHost(game, { port: USUAL_PORT, ...options, origins: origin, onError });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => void host.dispose());
  const [owner, ...guests] = host.players;
  report({ json }, { url: owner.url, players: host.players, invite: host.invite, save: options.save ?? null }, [
    `Open ${owner.url}`,
    ...(options.invite ? invitationLines(host) : guests.map(({ id, url }) => `Player ${id.slice(1)}: ${url}`)),
    options.save ? `The game is kept in ${options.save}.` : 'Nothing is kept: add --save FILE for that.',
    'Press Ctrl+C to stop it.',
  ]);
}

export function addServeCommand(program: Command): void {
  const { seed, port, save, players, invite, keep, address } = HOST_PARAMETERS;
  const origin = new Option('--origin <URL>', `${ORIGIN.meaning}; may be repeated`).argParser(
    (text, earlier: string[] = []) => [...earlier, ORIGIN.read(text, [], '--origin')],
  );
  program
    .command('serve')
    .description('Run a game, and serve its clients')
    .argument('[GAME]', 'space, dig, or a module whose default export is a game', 'space')
    .addOption(valueOption('--seed <S>', seed, 1))
    .addOption(valueOption('--port <P>', port, USUAL_PORT))
    .addOption(valueOption('--save <FILE>', save))
    .addOption(valueOption('--players <N>', players))
    .option('--invite', invite.meaning)
    .addOption(valueOption('--keep <OPERATIONS>', keep))
    .addOption(valueOption('--address <IP>', address))
    .addOption(origin)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      '\nExample:\n  terrella serve dig --players 2 --save cave.db\n  terrella serve dig --invite --players 64 --address 0.0.0.0',
    )
    .action(run);
}
