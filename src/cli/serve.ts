import { Option, type Command } from 'commander';
import type { Host } from '../host/host.ts';
import { HOST_PARAMETERS, ORIGIN, type HostOptions } from '../host/options.ts';
import { LOOPBACK } from '../host/server/pages.ts';
import { gameArgument, hostGame, loadGame } from './hosting/games.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';

const USUAL_PORT = 4748;

function invitationLines({ invite }: Host): string[] {
  if (!invite) return ['The invitation has been revoked. Make a new one in the page, under Players.'];
  const advice = `For other machines, start with --address 0.0.0.0, and put this one's address in place of ${LOOPBACK}.`;
  return [`Invite others with ${invite}`, ...(new URL(invite).hostname === LOOPBACK ? [advice] : [])];
}

async function run(
  source: string,
  { json, origin, ...options }: HostOptions & { json?: boolean; origin?: string[] },
): Promise<void> {
  const host = await hostGame(await loadGame(source), { port: USUAL_PORT, ...options, origins: origin });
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
    .addArgument(gameArgument())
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
