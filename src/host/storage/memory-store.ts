import type { Outcome, Store } from './store.ts';

/** Unless it is told otherwise, it keeps so many of each player's outcomes, and all those of so many milliseconds. */
const KEPT = { count: 1000, time: 120_000 };

/** One player's outcomes by their ids, in two generations. The older is dropped whole when the newer is full. */
interface Generations {
  readonly newer: Map<string, Outcome>;
  readonly older?: Map<string, Outcome>;
  readonly since: number;
}

/** For a game with no file. No later run reads it, so it keeps only what answers an operation that is sent twice. */
export function memoryStore(keep?: number): Store {
  const players = new Map<string, Generations>();
  const isFull = ({ newer, since }: Generations, now: number): boolean =>
    keep === undefined ? newer.size >= KEPT.count && now - since >= KEPT.time : newer.size >= keep;
  return {
    records: () => undefined,
    entriesAfter: () => [],
    checkStructure() {},
    find: (player, id) => players.get(player)?.newer.get(id) ?? players.get(player)?.older?.get(id),
    write(_, entries): void {
      const now = performance.now();
      for (const { player, id, index, tick, reason, notice } of entries) {
        const known = players.get(player) ?? { newer: new Map<string, Outcome>(), since: now };
        known.newer.set(id, { id, index, tick, reason, notice });
        players.set(player, isFull(known, now) ? { newer: new Map(), older: known.newer, since: now } : known);
      }
    },
    close: () => players.clear(),
  };
}
