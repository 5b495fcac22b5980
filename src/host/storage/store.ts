/** What a save holds, and what a place to keep it provides. */
import type { Seed } from '../../input/seed.ts';
import type { Request } from '../simulation/simulation.ts';

/** What became of an operation. */
export interface Outcome {
  readonly index: number;
  readonly id: string;
  readonly tick: number;
  readonly reason?: string;
  readonly notice?: string;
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
  /** The operations that would let go of the controls that were held. */
  readonly held?: readonly Request[];
}

/** The state went `from` one version to another at this tick, after the log entry with this index. */
export interface Migration {
  readonly from: number;
  readonly version: number;
  readonly index: number;
  readonly tick: number;
}

export interface Origin {
  readonly game: string;
  readonly seed: Seed;
  /** That of the game which began the save, or 1 where it is absent. */
  readonly version?: number;
  readonly migrations?: readonly Migration[];
}

export interface Admission {
  /** The secret of the invitation, or null once it is revoked. */
  readonly invite?: string | null;
  /** The players whose tokens no longer count. */
  readonly removed?: readonly string[];
}

export interface Records {
  readonly origin: Origin;
  readonly snapshot: Snapshot;
  readonly tokens: readonly string[];
  readonly admission?: Admission;
  /** A tick that the game has reached, which may be past the snapshot's. */
  readonly reached?: number;
  /** Whether entries from before the snapshot have been dropped. */
  readonly trimmed?: boolean;
}

export interface Store {
  /** What an earlier run left, or undefined for a new save. */
  records(): Records | undefined;
  /** The log that goes with those records. Up to the index `wholeAfter`, entries may be missing. */
  entriesAfter(index: number, wholeAfter: number): Iterable<Entry>;
  /** Throws if the store's own structure is damaged. One of more bytes than this is not looked into. */
  checkStructure(mostBytes: number): void;
  find(player: string, id: string): Outcome | undefined;
  /** Returns once all of it is stored, or throws having stored none. */
  write(records: Partial<Records>, entries: readonly Entry[]): void;
  close(): void;
}
