import type { Outcome, Store } from './store.ts';

/** For a game with no file. No later run reads it, so it keeps only what answers an operation that is sent twice. */
export function memoryStore(): Store {
  const players = new Map<string, Map<string, Outcome>>();
  return {
    records: () => undefined,
    entriesAfter: () => [],
    find: (player, id) => players.get(player)?.get(id),
    write(_, entries): void {
      for (const { player, id, index, tick, reason, notice } of entries) {
        const outcomes = players.get(player) ?? new Map<string, Outcome>();
        players.set(player, outcomes.set(id, { id, index, tick, reason, notice }));
      }
    },
    close: () => players.clear(),
  };
}
