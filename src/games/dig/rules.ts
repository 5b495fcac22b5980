/** All that changes the state of dig. */
import { z } from 'zod';
import type { Game, Operation } from '../../host/game/game.ts';
import type { Vector3 } from '../../math/vector.ts';
import { fly, idle } from './flight.ts';
import type { DigState, Flyer } from './state.ts';
import { useTool, type Edition } from './tool.ts';
import { TOOL } from './tuning.ts';

const lever = z.number().min(-1).max(1).default(0);
const component = z.number().min(-1e6).max(1e6);
const aim = z.strictObject({
  direction: z
    .tuple([component, component, component])
    .refine((vector) => vector.some((value) => Math.abs(value) > 1e-6), 'a direction cannot be zero')
    .optional(),
  toward: z.tuple([component, component, component]).optional().describe('A point to aim at, level with you'),
});

function levelAim({ position }: Flyer, [x, , z]: Vector3): Vector3 | undefined {
  const direction: Vector3 = [x - position[0], 0, z - position[2]];
  return direction.some((part) => Math.abs(part) > 1e-6) ? direction : undefined;
}

function tool(edition: Edition, mode: 'dig' | 'fill', verb: string): Operation<DigState, z.infer<typeof aim>> {
  return {
    description: `${verb} a ball of rock where a ray from you meets it, within ${TOOL.reach} m. The ray is your heading unless given`,
    payload: aim,
    apply(state, { direction, toward }, { player, players, tick }) {
      const flyer = state.flyers[player.id];
      const use = { mode, direction: direction ?? (toward && levelAim(flyer, toward)), tick, players };
      return useTool(edition, state, flyer, use);
    },
  };
}

const operation = <Payload>(given: Operation<DigState, Payload>): Operation<DigState> => given;

export function rulesWith(edition: Edition): Omit<Game<DigState>, 'surfaces'> {
  return {
    realTime: true,
    init: ({ seed }) => ({ seed, edits: [], flyers: {} }),
    join(state, { player: { id, number: row } }) {
      if (id in state.flyers) return edition.welcome?.(state, state.flyers[id]);
      state.flyers[id] = {
        row,
        ...edition.startOf(state, row),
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
      const move = (start: Vector3, step: Vector3): Vector3 => edition.move(state, start, step);
      for (const flyer of Object.values(state.flyers)) fly(flyer, seconds, move);
    },
    operations: {
      fly: operation({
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
      }),
      dig: tool(edition, 'dig', 'Takes'),
      fill: tool(edition, 'fill', 'Puts'),
      recall: {
        description: 'Takes you back to the start',
        apply(state, _, { player, tick }) {
          const flyer = state.flyers[player.id];
          if (tick < flyer.readyAt) return 'the tool is still cooling';
          flyer.position = edition.startOf(state, flyer.row).position;
          flyer.readyAt = tick + TOOL.recallCooldown;
          return undefined;
        },
      },
    },
  };
}
