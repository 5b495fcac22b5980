/** What a save holds, and what a place to keep it provides. */
import type { Seed } from '../../input/seed.ts';
import type { Request } from '../simulation/simulation.ts';

/** What became of an operation. */
export interface Outcome {
  readonly index: number;
  readonly id: string;
  readonly tick: number;
  readonly reason?: string;
}

export interface Entry extends Request, Outcome {
  /** Whether it reached the rules, and so must be replayed. */
  readonly ran: boolean;
}

export interface Snapshot {
  readonly version: number;
  /** The index of the last log entry that the snapshot includes. */
  readonly index: number;
  readonly session: string;
}

export interface Records {
  /** `version` is that of the game which began the save, or 1 where it is absent. */
  readonly origin: { readonly game: string; readonly seed: Seed; readonly version?: number };
  readonly snapshot: Snapshot;
  readonly tokens: readonly string[];
}

export interface Store {
  /** What an earlier run left, or undefined for a new save. */
  records(): Records | undefined;
  /** The log that goes with those records. */
  entriesAfter(index: number): Iterable<Entry>;
  find(player: string, id: string): Outcome | undefined;
  /** Returns once all of it is stored, or throws having stored none. */
  write(records: Partial<Records>, entries: readonly Entry[]): void;
  close(): void;
}
