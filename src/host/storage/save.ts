import { FileStore } from './file-store.ts';
import { memoryStore } from './memory-store.ts';
import type { Entry, Outcome, Records, Store } from './store.ts';

/** A game's snapshot, log and tokens, in a file or in memory. Only a file needs SQLite. */
export class Save {
  /** What messages call it. */
  readonly file: string;
  private readonly store: Store;

  private constructor(store: Store, file: string) {
    this.store = store;
    this.file = file;
  }

  /** Locks and checks a file. With none, the save lives in memory. */
  static async open(file: string | undefined, create: boolean): Promise<Save> {
    return file === undefined
      ? new Save(memoryStore(), 'the save')
      : new Save(await FileStore.open(file, create), file);
  }

  /** Returns undefined for a new save. */
  records(): Records | undefined {
    return this.store.records();
  }

  entriesAfter(index: number): Iterable<Entry> {
    return this.store.entriesAfter(index);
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
    this.store.close();
  }
}
