// Digging for two, with a rule of its own: a hole claims the ground around it, and nobody else may dig there.
//   npx terrella serve examples/claims.js --players 2
import { caveWorld } from 'terrella/caves';
import { defineAsset, defineGame, z } from 'terrella/host';
import { sphere } from 'terrella/field';

const [SPEED, GIRTH, REACH, CLAIM] = [6, 0.5, 10, 4];
const COLORS = ['#ffb547', '#5fd4ff'];
const BALL = defineAsset({ definition: sphere() });

// What follows from the state is kept outside it, so that the state stays plain JSON.
const worlds = new WeakMap();
function worldOf(state) {
  const bare = worlds.get(state)?.bare ?? caveWorld({ seed: state.seed, strata: ['tunnels'] });
  const world = worlds.get(state)?.dug ?? bare;
  const fresh = state.holes.slice(world.edits.length).map(({ edit }) => edit);
  worlds.set(state, { bare, dug: fresh.length > 0 ? world.edit(fresh) : world });
  return worlds.get(state);
}

const gap = (a, b) => Math.sqrt(a.reduce((sum, value, axis) => sum + (value - b[axis]) * (value - b[axis]), 0));
const part = z.number().min(-1).max(1);
const direction = z.tuple([part, part, part]).refine((way) => gap(way, [0, 0, 0]) > 0.5, 'expected a unit vector');

const look = { direction: { look: 'direction' } };
const view = {
  type: 'world',
  scene: 'cave',
  projection: 'perspective',
  cameras: [{ mode: 'first-person', follow: { document: 'you', path: '/row' }, distance: 0 }],
  visualisers: [{ type: 'surface', field: 'rock' }],
  fog: 48,
  onClick: { operation: 'dig', payload: { direction: { pointer: 'direction' } } },
};
const hint = ['Claims: ', { document: 'you', path: '/claims' }, '. Drag to look, W to fly, click to dig.'];

export default defineGame({
  name: 'claims',
  realTime: true,
  init: ({ seed }) => ({ seed, holes: [], diggers: {} }),
  join(state, { player }) {
    const [x, y, z] = worldOf(state).bare.spawnPoint();
    state.diggers[player.id] ??= { position: [x, y + 1.2, z], direction: [1, 0, 0], forward: 0 };
  },
  step(state, { seconds }) {
    for (const digger of Object.values(state.diggers).filter(({ forward }) => forward > 0)) {
      const [{ position, direction }, maxDistance] = [digger, SPEED * seconds];
      const wall = worldOf(state).dug.sweepSphere(position, direction, GIRTH, { maxDistance });
      digger.position = wall?.center ?? position.map((value, axis) => value + direction[axis] * maxDistance);
    }
  },
  operations: {
    fly: {
      payload: z.object({ direction, forward: z.number().min(0).max(1) }),
      apply: (state, controls, { player }) => void Object.assign(state.diggers[player.id], controls),
    },
    dig: {
      payload: z.object({ direction }),
      apply(state, { direction }, { player }) {
        const hit = worldOf(state).dug.raycast(state.diggers[player.id].position, direction, { maxDistance: REACH });
        if (!hit) return 'there is no rock within reach';
        const rival = state.holes.find(
          ({ owner, edit }) => owner !== player.id && gap(edit.center, hit.position) < CLAIM,
        );
        if (rival) return 'that ground is claimed';
        state.holes.push({
          owner: player.id,
          edit: { brush: 'sphere', mode: 'dig', center: hit.position, radius: 1.5 },
        });
      },
    },
  },
  documents: {
    edits: { schema: z.array(z.looseObject({})), shared: true, read: ({ holes }) => holes.map(({ edit }) => edit) },
    you: {
      schema: z.object({ row: z.int(), claims: z.int() }),
      read: ({ holes }, { player }) => ({
        row: player.number,
        claims: holes.filter(({ owner }) => owner === player.id).length,
      }),
    },
  },
  scenes: {
    cave: (state, { players }) => ({
      rows: players.map(({ id, number, name }) => {
        const light = { color: COLORS[(number - 1) % COLORS.length], intensity: 3, range: 40 };
        const { position } = state.diggers[id];
        return {
          id: number,
          kind: 'digger',
          label: name,
          position,
          velocity: [0, 0, 0],
          radius: GIRTH,
          asset: BALL,
          light,
        };
      }),
      fields: {
        rock: {
          type: 'scalar3',
          units: 'metres',
          domain: { min: [-1e5, -1e5, -1e5], max: [1e5, 1e5, 1e5] },
          source: { kind: 'graph', definition: worldOf(state).bare, edits: { document: 'edits' } },
        },
      },
    }),
  },
  surfaces: {
    cave: {
      title: 'Claims',
      root: { type: 'stack', children: [view, { type: 'text', anchor: 'top', text: hint }] },
      controls: [{ operation: 'fly', payload: { ...look, forward: { held: ['KeyW'] } } }],
    },
  },
});
