/**
 * When to save more than the log. No operation depends on it: a snapshot only shortens a restart, and a note of the tick
 * only keeps the steps since the last operation. So a large state is written seldom, and a small one often.
 */

/** What has happened since the last snapshot. Times are in milliseconds. */
export interface Backlog {
  /** The length of that snapshot, and how long it took. */
  readonly bytes: number;
  readonly cost: number;
  readonly sinceSnapshot: number;
  /** Since that, or the last note of the tick. */
  readonly sinceSaved: number;
  /** The time that a restart would take to do all of it again. */
  readonly work: number;
  readonly entries: number;
  /** Whether any player is connected. */
  readonly isAttended: boolean;
}

/** `bytesASecond` is the budget for snapshots, and `work` the most that a restart should have to do again. */
const ATTENDED = { every: 5000, bytesASecond: 64_000, work: 1000 };
const UNATTENDED = { every: 60_000, bytesASecond: 1500, work: 30_000 };
/** A write goes to SQLite's journal and then to its file, and takes some pages of its own. */
const written = (bytes: number): number => 2 * bytes + 24_000;
/** The fewest entries that are worth a snapshot, and the bytes of state that it is worth writing for each. */
const ENTRIES = { least: 5000, bytes: 100 };
/** Snapshots that are due to work may add this share to it. */
const OVERHEAD = 0.1;

export function checkpointFor(backlog: Backlog): 'snapshot' | 'tick' | undefined {
  const { bytes, cost, sinceSnapshot, sinceSaved, work, entries } = backlog;
  const policy = backlog.isAttended ? ATTENDED : UNATTENDED;
  if (entries > Math.max(ENTRIES.least, bytes / ENTRIES.bytes)) return 'snapshot';
  if (sinceSaved < policy.every) return undefined;
  const isAffordable = written(bytes) <= (policy.bytesASecond * sinceSnapshot) / 1000;
  return isAffordable || work > Math.max(policy.work, cost / OVERHEAD) ? 'snapshot' : 'tick';
}
