/** Space: fly, fight, mine and trade across a generated galaxy. */
import { defineGame } from '../../host/game/define-game.ts';
import type { Game } from '../../host/game/game.ts';
import { FACT_KINDS, type FactKind } from './facts.ts';
import { OPERATIONS } from './operations.ts';
import { loadPhysics, type Physics } from './physics.ts';
import { enrol, seatOf } from './rules/run.ts';
import { stepRun } from './rules/step.ts';
import { HOLD, type SpaceState } from './state.ts';
import { chartScene } from './view/chart.ts';
import { DOCUMENTS } from './view/documents.ts';
import { SURFACES } from './view/surfaces.ts';
import { titleScene } from './view/title.ts';
import { zoneScene } from './view/zone.ts';

let physics: Physics;

export const space: Game<SpaceState> = defineGame({
  name: 'space',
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
    if (state.run) stepRun(state, state.run, physics, step);
  },
  attends: ({ attention }, { kind }) => attention[kind as FactKind],
  operations: OPERATIONS,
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
