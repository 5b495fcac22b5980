import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Game } from '../host/game/game.ts';
import type { Host } from '../host/host.ts';
import { HOST_PARAMETERS } from '../host/options.ts';
import { InputError, messageOf } from '../input/error.ts';
import { choice } from '../input/parameter.ts';
import type { Seed } from '../input/seed.ts';
import { gameArgument, hostGame, loadGame } from './hosting/games.ts';
import { jsonOption, report, valueOption } from './terminal/options.ts';
import type { Launcher } from './play/launcher.ts';
import { Presence } from './play/presence.ts';
import { listenForStop } from './terminal/signals.ts';

const LAUNCHERS = {
  browser: async (): Promise<Launcher> => (await import('./play/browser.ts')).findBrowser(),
  godot: async (): Promise<Launcher> => (await import('./play/godot.ts')).findGodot(),
};

const CLIENT = choice({
  meaning: 'What draws the game: browser or godot',
  default: 'browser',
  names: ['browser', 'godot'],
});

/** In milliseconds: how long a timer or a socket that the game's module left open may delay the exit. */
const EXIT_WITHIN = 1000;

interface PlayOptions {
  readonly client?: keyof typeof LAUNCHERS;
  readonly seed?: Seed;
  readonly save?: string;
  readonly json?: boolean;
}

function checkDisplay({ platform, env }: NodeJS.Process): void {
  if (platform === 'darwin' || platform === 'win32' || env.DISPLAY || env.WAYLAND_DISPLAY) return;
  throw new Error(
    'there is no display for a window (DISPLAY and WAYLAND_DISPLAY are not set); "terrella serve" needs none',
  );
}

/** The host speaks of daemons and files, and a player may have named neither. */
function explainRefusal(error: unknown, source: string, save: string | undefined): unknown {
  const message = messageOf(error);
  if (save === undefined || !message.startsWith(save) || !existsSync(save)) return error;
  if (message.startsWith(`${save} is in use`)) {
    return new Error(`${source} is already running with the save ${save}; close its window first, or use --save FILE`);
  }
  if (!(error instanceof InputError)) return error;
  return new InputError(`${message}\nTo start afresh, move that file away, or name a new one with --save FILE.`);
}

function saveLine(save: string | undefined, resumed: boolean): string {
  if (save === undefined) return 'Nothing is kept, since the optional package libsql did not load.';
  return `${resumed ? 'The game resumes from' : 'A new game is kept in'} ${save}. Delete that file to start afresh.`;
}

async function play(source: string, game: Game, launcher: Launcher, options: PlayOptions): Promise<void> {
  const { placesFor } = await import('./play/data-folder.ts');
  const { save, profile } = await placesFor(source, game, options.save);
  const resumed = save !== undefined && existsSync(save);
  const [presence, stop] = [new Presence(), listenForStop()];
  const host: Host = await hostGame(presence.watch(game), { seed: options.seed, save }).catch((error: unknown) => {
    throw explainRefusal(error, source, save);
  });
  try {
    if (stop.aborted) return;
    const [{ url }] = host.players;
    presence.reset();
    report(options, { url, program: launcher.program ?? null, save: save ?? null, resumed }, [
      `Playing ${source} in ${launcher.program ?? 'your default browser'}.`,
      saveLine(save, resumed),
      'Close the window, or press Ctrl+C, to stop.',
    ]);
    await launcher.show({ url, profile, presence, stop });
  } finally {
    await host.dispose();
  }
}

async function run(source: string, options: PlayOptions): Promise<void> {
  try {
    const game = await loadGame(source);
    const launcher = await LAUNCHERS[options.client ?? 'browser']();
    checkDisplay(process);
    await play(source, game, launcher, options);
  } finally {
    setTimeout(() => process.exit(), EXIT_WITHIN).unref();
  }
}

export function addPlayCommand(program: Command): void {
  const { seed, save } = HOST_PARAMETERS;
  program
    .command('play')
    .description('Play a game in a window of its own, from where you left it')
    .addArgument(gameArgument())
    .addOption(valueOption('--client <NAME>', CLIENT))
    .addOption(valueOption('--seed <S>', seed, 1))
    .addOption(valueOption('--save <FILE>', { ...save, meaning: `${save.meaning}, if not one in your data folder` }))
    .addOption(jsonOption())
    .addHelpText(
      'after',
      [
        '\nEnvironment:',
        '  TERRELLA_BROWSER  A Chromium-family browser, or "default" for a tab in your usual one',
        '  TERRELLA_GODOT    Godot 4.6 or later, if it is not on the PATH',
        '\nExample:',
        '  terrella play space',
        '  terrella play dig --client godot --seed 7 --save cave.db',
      ].join('\n'),
    )
    .action(run);
}
