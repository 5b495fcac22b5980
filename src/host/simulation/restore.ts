/** Brings a game back from its save, through a migration if the game has a newer version. */
import { InputError } from '../../input/error.ts';
import type { Seed } from '../../input/seed.ts';
import { nameOf, rulesOf, versionOf, type Game } from '../game/game.ts';
import type { Save } from '../storage/save.ts';
import type { Entry, Records } from '../storage/store.ts';
import type { Session } from './session.ts';
import { Simulation } from './simulation.ts';

export function checkOrigin(save: Save, stored: { game: string; seed: Seed }, game: Game, seed?: Seed): void {
  const name = nameOf(game);
  if (stored.game !== name) throw new InputError(`${save.file} is a save of "${stored.game}", not of "${name}"`);
  if (seed !== undefined && seed !== stored.seed) {
    const [was, asked] = [stored.seed, seed].map((value) => JSON.stringify(value));
    throw new InputError(
      `${save.file} was started with seed ${was}, not ${asked}; leave the seed out, or use a new file`,
    );
  }
}

/** The session of an older version, with the operations that came `later` than its snapshot, in today's form. */
export function migrated(save: Save, game: Game, { snapshot, reached = 0 }: Records, later: readonly Entry[]): Session {
  const [version, earlier] = [versionOf(game), rulesOf(game, snapshot.version)];
  let remedy = 'give the game a migrate function';
  if (snapshot.version > version) remedy = 'upgrade the game';
  // Operations can be replayed only by the version of the rules that first ran them.
  else if (!earlier && later.some(({ ran }) => ran))
    remedy = `it was not closed cleanly, so start and stop version ${snapshot.version} first, or list that in earlier`;
  else if (game.migrate) {
    const session = JSON.parse(snapshot.session) as Session;
    const simulation = earlier && new Simulation(earlier, session);
    for (const entry of later) simulation?.repeat(entry);
    simulation?.stepTo(reached);
    return { ...session, state: game.migrate(session.state, snapshot.version) };
  }
  throw new InputError(`${save.file} holds version ${snapshot.version} of the game, and this is ${version}; ${remedy}`);
}
