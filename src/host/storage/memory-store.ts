import type { Outcome, Store } from './store.ts';

/** How many outcomes it keeps unless it is told: in all, and at least for each player. */
const KEPT = { inAll: 100_000, each: 1000 };

/** For a game with no file. No later run reads it, so it keeps only what answers an operation that is sent twice. */
export function memoryStore(keep?: number): Store {
  /** Each player's outcomes by their ids, in two generations. The older is dropped whole when the newer is full. */
  const players = new Map<string, [newer: Map<string, Outcome>, older?: Map<string, Outcome>]>();
  return {
    records: () => undefined,
    entriesAfter: () => [],
    checkStructure() {},
    find(player, id): Outcome | undefined {
      const [newer, older] = players.get(player) ?? [];
      return newer?.get(id) ?? older?.get(id);
    },
    write(_, entries): void {
      for (const { player, id, index, tick, reason, notice } of entries) {
        const [newer, older] = players.get(player) ?? [new Map<string, Outcome>()];
        newer.set(id, { id, index, tick, reason, notice });
        const isFull = newer.size >= (keep ?? Math.max(KEPT.each, KEPT.inAll / (players.size || 1)));
        players.set(player, isFull ? [new Map<string, Outcome>(), newer] : [newer, older]);
      }
    },
    close: () => players.clear(),
  };
}
