import { defineAsset, defineGame, z } from 'terrella/host';

const drawing = (shape) =>
  defineAsset({ svg: `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2">${shape}</svg>` });
const RUNNER = drawing('<circle r="1" fill="#5fd4ff"/>');
const GEM = drawing('<path d="M0-1 .7 0 0 1-.7 0Z" fill="#ffb547"/>');
const gemAt = (count) => [((count * 7) % 17) - 8, 0, ((count * 5) % 11) - 5];
const lever = z.number().min(-1).max(1);

const world = { type: 'world', scene: 'lawn', projection: 'map', cameras: [{ distance: 10 }] };
const score = { type: 'text', anchor: 'top', style: 'title', text: ['Gems: ', { document: 'score' }] };
const arrows = {
  x: { held: ['ArrowRight'], against: ['ArrowLeft'] },
  z: { held: ['ArrowDown'], against: ['ArrowUp'] },
};

export default defineGame({
  name: 'gems',
  init: () => ({ taken: 0, runners: {} }),
  join(state, { player }) {
    state.runners[player.id] ??= { position: [0, 0, 0], velocity: [0, 0, 0], gems: 0 };
  },
  step(state, { seconds, report }) {
    for (const runner of Object.values(state.runners)) {
      runner.position = runner.position.map((value, axis) => value + runner.velocity[axis] * seconds);
      if (gemAt(state.taken).some((value, axis) => Math.abs(value - runner.position[axis]) > 1)) continue;
      state.taken++;
      runner.gems++;
      report({ kind: 'pickup', text: 'A gem was taken' });
    }
  },
  operations: {
    run: {
      payload: z.object({ x: lever, z: lever }),
      apply(state, { x, z }, { player }) {
        state.runners[player.id].velocity = [6 * x, 0, 6 * z];
      },
    },
  },
  documents: { score: { schema: z.int(), read: (state, { player }) => state.runners[player.id].gems } },
  scenes: {
    lawn: ({ taken, runners }, { players }) => ({
      rows: [
        { id: 0, kind: 'gem', position: gemAt(taken), radius: 0.5, asset: GEM },
        ...players.map(({ id, name, number }) => {
          const { position, velocity } = runners[id];
          return { id: number, kind: 'runner', label: name, position, velocity, radius: 0.6, asset: RUNNER };
        }),
      ],
    }),
  },
  surfaces: {
    lawn: {
      title: 'Gems',
      root: { type: 'stack', children: [world, score] },
      controls: [{ operation: 'run', payload: arrows }],
    },
  },
});
