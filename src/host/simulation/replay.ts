import { InputError, refusal } from '../../input/error.ts';
import { defineGame } from '../game/define-game.ts';
import { versionOf, type Game } from '../game/game.ts';
import { Save } from '../storage/save.ts';
import { checkOrigin } from './ledger.ts';
import { newSession, type Session } from './session.ts';
import { Simulation } from './simulation.ts';

/** Plays a save's whole log again from its seed, using no stored state, up to the tick that the save has reached. */
export async function replay<State, Payloads>(
  game: Game<State, Payloads>,
  file: string,
): Promise<{ tick: number; hash: string; state: State }> {
  const rules = defineGame(game) as Game;
  if (typeof file !== 'string') throw refusal(['file'], file, 'the path of a save');
  await rules.prepare?.();
  const save = await Save.open(file, false);
  try {
    const stored = save.records();
    if (!stored) throw new InputError(`${file} holds no game yet`);
    checkOrigin(save, stored.origin, rules);
    const other = [stored.origin.version ?? 1, stored.snapshot.version].find((version) => version !== versionOf(rules));
    if (other)
      throw new InputError(
        `${file} was played under version ${other} of the game, which version ${versionOf(rules)} cannot replay`,
      );
    const simulation = new Simulation(rules, newSession(rules, stored.origin.seed));
    for (const entry of save.entriesAfter(0)) simulation.repeat(entry);
    simulation.stepTo((JSON.parse(stored.snapshot.session) as Session).tick);
    const { tick, state } = simulation.session;
    return { tick, hash: simulation.hash(), state: state as State };
  } finally {
    save.close();
  }
}
