/** Space: fly, fight, mine and trade across a generated galaxy. */
import { defineGame } from '../../host/game/define-game.ts';
import type { Game } from '../../host/game/game.ts';
import { FACT_KINDS, type FactKind } from './facts.ts';
import { operationsOf } from './operations.ts';
import { loadPhysics, type Physics } from './physics.ts';
import { CURRENT } from './rules/edition.ts';
import { FIRST, migrate } from './rules/first-edition.ts';
import { enrol, seatOf, timekeeperOf } from './rules/run.ts';
import { stepRun } from './rules/step.ts';
import type { Edition } from './rules/turn.ts';
import { HOLD, type SpaceState } from './state.ts';
import { chartScene } from './view/chart.ts';
import { DOCUMENTS } from './view/documents.ts';
import { SURFACES } from './view/surfaces.ts';
import { titleScene } from './view/title.ts';
import { zoneScene } from './view/zone.ts';

let physics: Physics;

const rulesWith = (edition: Edition): Omit<Game<SpaceState>, 'surfaces'> => ({
  async prepare() {
    physics ??= await loadPhysics();
  },
  init({ seed }): SpaceState {
    const attention = Object.fromEntries(FACT_KINDS.map((kind) => [kind, true])) as SpaceState['attention'];
    return { seed, tutorialPassed: false, attention, run: null };
  },
  join({ run }, { player }) {
    if (run) enrol(run, player);
  },
  leave({ run }, { player }) {
    const ship = seatOf(run, player.id)?.ship;
    if (ship) Object.assign(ship, { firing: false, order: ship.order.kind === 'helm' ? HOLD : ship.order });
  },
  step(state, step) {
    if (state.run) stepRun(state, state.run, physics, edition, step);
  },
  attends: ({ attention }, { kind }) => attention[kind as FactKind],
  operations: operationsOf(edition),
});

export const space: Game<SpaceState> = defineGame({
  name: 'space',
  version: 2,
  earlier: [rulesWith(FIRST)],
  migrate: (state) => migrate(state as SpaceState),
  ...rulesWith(CURRENT),
  sharesClock: ({ run }, { players }) => run !== null && timekeeperOf(run, players) === undefined,
  documents: DOCUMENTS,
  scenes: {
    zone({ run }, { player, players, time }) {
      const seat = seatOf(run, player.id);
      return seat ? zoneScene(seat, players) : titleScene(time);
    },
    chart({ run }, { player }) {
      const seat = seatOf(run, player.id);
      return seat ? chartScene(seat) : {};
    },
  },
  surfaces: SURFACES,
});
