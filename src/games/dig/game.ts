/** Dig: several players fly through one cave world, and change it. */
import { z } from 'zod';
import type { Json } from '../../contract/json.ts';
import type { Asset } from '../../host/game/asset.ts';
import { defineGame } from '../../host/game/define-game.ts';
import type { Game, Operation, Scene } from '../../host/game/game.ts';
import { WORLD_REACH } from '../../world/measures.ts';
import { makeDrones } from './drone.ts';
import { fly, idle, startingPose } from './flight.ts';
import { worldsOf, type DigState, type Flyer } from './state.ts';
import { SURFACES } from './surfaces.ts';
import { useTool } from './tool.ts';
import { FLYER, PLAYER_COLORS, TOOL } from './tuning.ts';

const lever = z.number().min(-1).max(1).default(0);
const component = z.number().min(-1e6).max(1e6);
const aim = z.strictObject({
  direction: z
    .tuple([component, component, component])
    .refine((vector) => vector.some((value) => Math.abs(value) > 1e-6), 'a direction cannot be zero')
    .optional(),
});

let drones: readonly Asset[] = [];

const paletteIndex = ({ row }: Flyer): number => (row - 1) % PLAYER_COLORS.length;

function tool(mode: 'dig' | 'fill', verb: string): Operation<DigState, z.infer<typeof aim>> {
  return {
    description: `${verb} a ball of rock where a ray from you meets it, within ${TOOL.reach} m. The ray is your heading unless given`,
    payload: aim,
    apply: (state, { direction }, { player, tick }) =>
      useTool(state, state.flyers[player.id], { mode, direction, tick }),
  };
}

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
  realTime: true,
  async prepare() {
    if (drones.length === 0) drones = await makeDrones(PLAYER_COLORS);
  },
  init: ({ seed }): DigState => ({ seed, edits: [], flyers: {} }),
  join(state, { player }) {
    const row = player.number;
    state.flyers[player.id] ??= {
      row,
      ...startingPose(worldsOf(state).edited, row),
      velocity: [0, 0, 0],
      controls: idle(),
      readyAt: 0,
      holes: 0,
      crystals: 0,
    };
  },
  leave(state, { player }) {
    state.flyers[player.id].controls = idle();
  },
  step(state, { seconds }) {
    for (const flyer of Object.values(state.flyers)) fly(worldsOf(state).edited, flyer, seconds);
  },
  operations: {
    fly: {
      description: 'Sets your controls, which hold until you set them again, and your heading if it is given',
      payload: z.strictObject({
        forward: lever,
        right: lever,
        up: lever,
        turn: lever,
        yaw: z.number().min(-1e6).max(1e6).optional(),
        pitch: z.number().min(-1.571).max(1.571).optional(),
      }),
      apply(state, { yaw, pitch, ...controls }, { player }) {
        const flyer = state.flyers[player.id];
        Object.assign(flyer, { controls, yaw: yaw ?? flyer.yaw, pitch: pitch ?? flyer.pitch });
      },
    },
    dig: tool('dig', 'Takes'),
    fill: tool('fill', 'Puts'),
    recall: {
      description: 'Takes you back to the start',
      apply(state, _, { player, tick }) {
        const flyer = state.flyers[player.id];
        if (tick < flyer.readyAt) return 'the tool is still cooling';
        flyer.position = startingPose(worldsOf(state).edited, flyer.row).position;
        flyer.readyAt = tick + TOOL.recallCooldown;
        return undefined;
      },
    },
  },
  documents: {
    edits: {
      schema: z.array(z.looseObject({ brush: z.string(), mode: z.enum(['dig', 'fill']) })),
      read: ({ edits }) => edits,
      revision: ({ edits }) => edits.length,
    },
    you: {
      schema: z.object({ row: z.int(), depth: z.int(), stratum: z.string() }),
      read(state, { player }) {
        const { row, position } = state.flyers[player.id];
        const { strata } = worldsOf(state).untouched;
        const stratum =
          position[1] > 0 ? 'open sky' : (strata.find(({ bottom }) => position[1] >= bottom)?.name ?? 'bedrock');
        return { row, depth: Math.round(-position[1]), stratum };
      },
    },
    crew: {
      schema: z.array(z.object({ name: z.string(), color: z.string(), crystals: z.int(), holes: z.int() })),
      read: ({ flyers }, { players }) =>
        players.map(({ id, name }) => {
          const { crystals, holes } = flyers[id];
          return { name, color: PLAYER_COLORS[paletteIndex(flyers[id])], crystals, holes };
        }),
    },
  },
  scenes: { cave: (state, { players }) => cave(state, new Map(players.map(({ id, name }) => [id, name]))) },
  surfaces: SURFACES,
});
