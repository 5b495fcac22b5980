/** Dig: several players fly through one cave world, and change it. */
import { z } from 'zod';
import type { Json } from '../../contract/json.ts';
import type { Asset } from '../../host/game/asset.ts';
import { defineGame } from '../../host/game/define-game.ts';
import type { Game, Scene } from '../../host/game/game.ts';
import { WORLD_REACH } from '../../world/measures.ts';
import { makeDrones } from './drone.ts';
import { CURRENT, FIRST } from './editions.ts';
import { rulesWith } from './rules.ts';
import { worldsOf, type DigState, type Flyer } from './state.ts';
import { SURFACES } from './surfaces.ts';
import { FLYER, PLAYER_COLORS } from './tuning.ts';

let drones: readonly Asset[] = [];

const paletteIndex = ({ row }: Flyer): number => (row - 1) % PLAYER_COLORS.length;

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

function cave(state: DigState, names: ReadonlyMap<string, string>): Scene {
  const present = Object.entries(state.flyers).filter(([id]) => names.has(id));
  const rows = present.map(([id, flyer]) => ({
    id: flyer.row,
    kind: 'flyer',
    label: names.get(id),
    color: PLAYER_COLORS[paletteIndex(flyer)],
    position: flyer.position,
    velocity: flyer.velocity,
    heading: flyer.yaw,
    pitch: flyer.pitch,
    radius: FLYER.radius,
    leastPixels: 7,
    asset: drones[paletteIndex(flyer)],
    light: { color: '#ffe9c9', intensity: 3, range: 40 },
  }));
  const { untouched } = worldsOf(state);
  const rock = {
    type: 'scalar3',
    units: 'metres from the rock',
    domain: { min: [-WORLD_REACH, -WORLD_REACH, -WORLD_REACH], max: [WORLD_REACH, WORLD_REACH, WORLD_REACH] },
    source: { kind: 'graph', definition: untouched as unknown as Json, edits: { document: 'edits' } },
  } as const;
  return { rows, fields: { rock } };
}

export const dig: Game<DigState> = defineGame({
  name: 'dig',
  version: 2,
  earlier: [rulesWith(FIRST)],
  migrate: (state) => state as DigState,
  ...rulesWith(CURRENT),
  async prepare() {
    if (drones.length === 0) drones = await makeDrones(PLAYER_COLORS);
  },
  documents: {
    edits: {
      schema: z.array(z.looseObject({ brush: z.string(), mode: z.enum(['dig', 'fill']) })),
      read: ({ edits }) => edits,
      shared: true,
      growing: true,
    },
    you: {
      schema: z.object({ row: z.int(), depth: z.int(), level: z.string(), stratum: z.string() }),
      read(state, { player }) {
        const { row, position } = state.flyers[player.id];
        const { strata } = worldsOf(state).untouched;
        const stratum =
          position[1] > 0 ? 'open sky' : (strata.find(({ bottom }) => position[1] >= bottom)?.name ?? 'bedrock');
        const depth = Math.round(-position[1]);
        return { row, depth, level: `${Math.abs(depth)} m ${depth < 0 ? 'up' : 'down'}`, stratum };
      },
    },
    crew: {
      shared: true,
      schema: z.array(
        z.object({ name: z.string(), color: z.string(), crystals: z.int(), holes: z.int(), score: z.string() }),
      ),
      read: ({ flyers }, { players }) =>
        players.map(({ id, name }) => {
          const { crystals, holes } = flyers[id];
          const score = `${counted(crystals, 'crystal')}, ${counted(holes, 'hole')}`;
          return { name, color: PLAYER_COLORS[paletteIndex(flyers[id])], crystals, holes, score };
        }),
    },
  },
  scenes: { cave: (state, { players }) => cave(state, new Map(players.map(({ id, name }) => [id, name]))) },
  sharedScenes: ['cave'],
  surfaces: SURFACES,
});
