import { FileStore } from './file-store.ts';
import { memoryStore } from './memory-store.ts';
import type { Entry, Outcome, Records, Store } from './store.ts';

/**
 * A start checks the structure of a file of up to so many bytes, and so many entries from before its snapshot. Checking
 * all of a long log would hold the game up, and nothing in the game depends on the rest.
 */
const CHECKED_AT_START = { bytes: 4e6, entries: 2000 };
/** The rest is checked while the game runs: so many entries, every so many milliseconds. */
const AUDIT = { entries: 250, every: 50 };

/** A game's snapshot, log and tokens, in a file or in memory. Only a file needs SQLite. */
export class Save {
  /** What messages call it. */
  readonly file: string;
  private readonly store: Store;
  private readonly isBounded: boolean;
  private auditTimer?: NodeJS.Timeout;
  /** What the start left unchecked. */
  private unchecked?: { readonly entries: Iterator<Entry>; readonly upTo: number };

  private constructor(store: Store, file: string, isBounded = false) {
    this.isBounded = isBounded;
    this.store = store;
    this.file = file;
  }

  /** Locks a file. With none, the save lives in memory. `keep` is how many of each player's latest entries must stay. */
  static async open(file: string | undefined, create: boolean, keep?: number): Promise<Save> {
    return file === undefined
      ? new Save(memoryStore(keep), 'the save')
      : new Save(await FileStore.open(file, create, keep), file, keep !== undefined);
  }

  /** Returns undefined for a new save. */
  records(): Records | undefined {
    this.store.checkStructure(CHECKED_AT_START.bytes);
    return this.store.records();
  }

  wholeLog(): Iterable<Entry> {
    this.store.checkStructure(Infinity);
    return this.store.entriesAfter(0, 0);
  }

  /** The entries that follow the snapshot, and some before it. */
  recentEntries({ snapshot, trimmed }: Records): Iterable<Entry> {
    const upTo = Math.max(0, snapshot.index - CHECKED_AT_START.entries);
    // A log that is trimmed as the game runs may lose any entry that is older than the latest snapshot.
    const wholeAfter = trimmed || this.isBounded ? Infinity : 0;
    if (upTo > 0) this.unchecked = { entries: this.store.entriesAfter(0, wholeAfter)[Symbol.iterator](), upTo };
    return this.store.entriesAfter(upTo, trimmed ? snapshot.index : 0);
  }

  /** Checks the older entries a few at a time, and reports the first damage. */
  audit(onError: (error: unknown) => void): void {
    if (!this.unchecked) return;
    const { entries, upTo } = this.unchecked;
    const checkSome = (): void => {
      try {
        for (let count = 0; count < AUDIT.entries; count++) {
          const next = entries.next();
          if (next.done || next.value.index >= upTo) return;
        }
        this.auditTimer = setTimeout(checkSome, AUDIT.every).unref();
      } catch (error) {
        const reason = `an old part of the log in ${this.file} is damaged; the game is whole, but cannot be replayed`;
        onError(Object.assign(new Error(reason, { cause: error }), { name: 'StorageError' }));
      }
    };
    this.auditTimer = setTimeout(checkSome, AUDIT.every).unref();
  }

  find(player: string, id: string): Outcome | undefined {
    return this.store.find(player, id);
  }

  /** Returns once all of it is on the disk, or throws having stored none. */
  write(records: Partial<Records>, entries: readonly Entry[] = []): void {
    try {
      this.store.write(records, entries);
    } catch (error) {
      const reason = `${this.file} cannot be written (${(error as Error).message}); is the disk full?`;
      throw Object.assign(new Error(reason, { cause: error }), { name: 'StorageError' });
    }
  }

  close(): void {
    clearTimeout(this.auditTimer);
    this.store.close();
  }
}
