/** The operations that the host adds to every game. */
import { z } from 'zod';
import { FASTEST_RATE } from '../../contract/limits.ts';
import type { Context, Operation, Rules } from '../game/game.ts';
import { CONTROL_CHARACTER, LONGEST_NAME } from './player-names.ts';
import type { Seat, Session } from './session.ts';

/** What the host's own operations may read and change. */
export interface Controls {
  readonly game: Rules;
  readonly session: Session;
  readonly rate: number;
  step(): void;
  seatOf(id: string): Seat;
  contextOf(id: string): Context;
}

type Builtins = Readonly<Record<string, Operation<Controls>>>;

const builtin = <Payload>(operation: Operation<Controls, Payload>): Operation<Controls> => operation;

export const CLOCK_OPERATIONS: Builtins = {
  'simulation.rate': builtin({
    description: 'Sets the requested rate, where 0 is pause, and ends any interruption',
    payload: z.strictObject({ rate: z.number().min(0).max(FASTEST_RATE) }),
    ownerOnly: true,
    apply({ session }, { rate }) {
      session.requested = rate;
      session.interruption = null;
    },
  }),
  'simulation.resume': {
    description: 'Goes on at the requested rate after an interruption',
    ownerOnly: true,
    apply({ session }) {
      session.interruption = null;
    },
  },
  'simulation.step': {
    description: 'Takes one step while paused or interrupted',
    ownerOnly: true,
    apply: (simulation) => (simulation.rate > 0 ? 'the clock is running; pause it first' : simulation.step()),
  },
};

export const PLAYER_OPERATIONS: Builtins = {
  'player.rename': builtin({
    description: 'Sets the name that others see',
    payload: z.strictObject({
      name: z
        .string()
        .trim()
        .min(1)
        .max(LONGEST_NAME)
        .refine((name) => !CONTROL_CHARACTER.test(name), 'a name cannot hold control characters'),
    }),
    apply(simulation, { name }, { player }) {
      simulation.seatOf(player.id).name = name;
    },
  }),
};

/** Logged by the host as connections come and go. No client can send them. */
export const PRESENCE_OPERATIONS: Builtins = {
  'player.join': {
    apply(simulation, _, { player }) {
      Object.assign(simulation.seatOf(player.id), { present: true, joined: true });
      simulation.game.join?.(simulation.session.state, simulation.contextOf(player.id));
    },
  },
  'player.leave': {
    apply(simulation, _, { player }) {
      const seat = simulation.seatOf(player.id);
      if (!seat.present) return;
      seat.present = false;
      simulation.game.leave?.(simulation.session.state, simulation.contextOf(player.id));
    },
  },
  // Logged instead of a `player.leave` that the game threw on.
  'player.drop': {
    apply(simulation, _, { player }) {
      simulation.seatOf(player.id).present = false;
    },
  },
};
