import { InputError, refusal } from '../../input/error.ts';
import { defineGame } from '../game/define-game.ts';
import { prepareGame, rulesOf, versionOf, type Game, type Rules } from '../game/game.ts';
import { Save } from '../storage/save.ts';
import type { Records } from '../storage/store.ts';
import { checkOrigin } from './restore.ts';
import { newSession, type Session } from './session.ts';
import { Simulation } from './simulation.ts';

function playLog(game: Game, save: Save, { origin, snapshot, reached: lastTick = 0, trimmed }: Records): Simulation {
  if (trimmed)
    throw new InputError(`${save.file} has kept only the end of its log, so it cannot be replayed from its seed`);
  const { version: first = 1, migrations = [] } = origin;
  const refuse = (version: number): never => {
    const problem = `was played under version ${version} of the game, which version ${versionOf(game)} cannot replay`;
    throw new InputError(`${save.file} ${problem}`);
  };
  const rulesAt = (version: number): Rules => rulesOf(game, version) ?? refuse(version);
  // A save does not say where it was migrated, if an early release did that.
  const reached = migrations.reduce((now, { from, version }) => (from === now ? version : refuse(now)), first);
  if (reached !== snapshot.version) refuse(rulesOf(game, snapshot.version) ? reached : snapshot.version);

  let simulation = new Simulation(rulesAt(first), newSession(rulesAt(first), origin.seed));
  const migrateAfter = (index: number): void => {
    for (const { from, version, tick } of migrations.filter((migration) => migration.index === index)) {
      simulation.stepTo(tick);
      const [rules, { session }] = [rulesAt(version), simulation];
      simulation = new Simulation(rules, { ...session, state: rules.migrate?.(session.state, from) ?? refuse(from) });
    }
  };
  migrateAfter(0);
  for (const entry of save.wholeLog()) {
    simulation.repeat(entry);
    migrateAfter(entry.index);
  }
  simulation.stepTo(Math.max((JSON.parse(snapshot.session) as Session).tick, lastTick));
  return simulation;
}

/** Plays a save's whole log again from its seed, using no stored state, up to the tick that the save has reached. */
export async function replay<State, Payloads>(
  game: Game<State, Payloads>,
  file: string,
): Promise<{ tick: number; hash: string; state: State }> {
  const rules = defineGame(game) as Game;
  if (typeof file !== 'string') throw refusal(['file'], file, 'the path of a save');
  await prepareGame(rules);
  const save = await Save.open(file, false);
  try {
    const stored = save.records();
    if (!stored) throw new InputError(`${file} holds no game yet`);
    checkOrigin(save, stored.origin, rules);
    const simulation = playLog(rules, save, stored);
    const { tick, state } = simulation.session;
    return { tick, hash: simulation.hash(), state: state as State };
  } finally {
    save.close();
  }
}
