// The games that the daemon is loaded with.
import { z } from 'terrella/host';
import { dig } from '../../dist/games/dig/game.js';
import gems from '../../examples/gems.js';

/** Holes 4 m apart in the rock, far from where the players start. */
function edits(count) {
  return Array.from({ length: count }, (_, at) => ({
    brush: 'sphere',
    mode: 'dig',
    center: [100.25 + 4 * (at % 100), -20.5 - 4 * Math.floor(at / 10_000), 100.75 + 4 * (Math.floor(at / 100) % 100)],
    radius: 1.6,
  }));
}

function block(milliseconds) {
  for (const end = performance.now() + milliseconds; performance.now() < end;);
}

/** It uses only what the first release had, unless it is `shared`. */
function swarm({ rows, shared }) {
  return {
    init: () => ({
      birds: Array.from({ length: rows }, (_, id) => ({ id, x: id % 100, z: id / 100, speed: 1 + (id % 7) })),
    }),
    step({ birds }, { seconds }) {
      for (const bird of birds) bird.x = (bird.x + bird.speed * seconds) % 100;
    },
    operations: {},
    scenes: {
      sky: ({ birds }) => ({
        rows: birds.map(({ id, x, z, speed }) => ({
          id,
          kind: 'bird',
          label: `Bird ${id}`,
          color: '#ffb547',
          radius: 0.3,
          position: [x, 0, z],
          velocity: [speed, 0, 0],
        })),
      }),
    },
    ...(shared && { sharedScenes: ['sky'] }),
    surfaces: {},
  };
}

export const GAMES = {
  dig: ({ edits: count = 0 }) => ({ ...dig, init: (options) => ({ ...dig.init(options), edits: edits(count) }) }),
  gems: ({ stepMs = 0 }) => ({
    ...gems,
    step: (state, step) => (block(stepMs), gems.step(state, step)),
    operations: { ...gems.operations, stall: { payload: z.number(), apply: (_, milliseconds) => block(milliseconds) } },
  }),
  swarm,
};
