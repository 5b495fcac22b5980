/** The part of a running game that is saved: its clock, its seats and its state. */
import type { Seed } from '../../input/seed.ts';
import type { Fact, Rules } from '../game/game.ts';

export interface Seat {
  readonly id: string;
  name: string;
  present: boolean;
  /** Whether the game's `join` has ever run for it. */
  joined: boolean;
}

/** All that a snapshot holds. */
export interface Session {
  tick: number;
  requested: number;
  interruption: (Fact & { readonly tick: number }) | null;
  readonly seats: Seat[];
  state: unknown;
}

export function newSession(game: Rules, seed: Seed): Session {
  return { tick: 0, requested: 1, interruption: null, seats: [], state: game.init({ seed }) };
}
