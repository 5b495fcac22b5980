/**
 * The SQLite file: a snapshot, the log of operations, and the players' tokens. It uses a rollback journal, so
 * all that is committed lies in the one file, and reading it changes no byte.
 *
 * libsql keeps a connection, and so its main file, open until every statement is garbage-collected. So the main
 * database is an empty one in memory, and the file is attached to it as `save`: detaching closes it at once.
 */
import { realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../input/error.ts';
import { sha256 } from '../simulation/hash.ts';
import { APPLICATION_ID, checkHeader, SAVE_FORMAT } from './save-header.ts';
import { loadSqlite, type Database, type Statement, type Value } from './sqlite.ts';
import type { Entry, Records, Store } from './store.ts';

/** Text with a digest, since SQLite checks the structure of its pages but not the text in them. */
interface Sealed {
  readonly body: string;
  readonly digest: string;
}

const TABLES = `
  CREATE TABLE IF NOT EXISTS save.records (name TEXT PRIMARY KEY, body TEXT NOT NULL, digest TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS save.log (
    position INTEGER PRIMARY KEY, player TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, digest TEXT NOT NULL,
    UNIQUE (player, id));
  PRAGMA save.application_id = ${APPLICATION_ID};
  PRAGMA save.user_version = ${SAVE_FORMAT};`;

const PAGE = 250;

/** Drops a player's entries that are not among their latest so many, up to some index. */
const TRIM = `DELETE FROM log WHERE player = ?1 AND position <= ?3 AND position <=
  (SELECT position FROM log WHERE player = ?1 ORDER BY +position DESC LIMIT 1 OFFSET ?2)`;

/** POSIX locks belong to a process, so they do not stop two daemons in one process from opening the same file. */
const openPaths = new Set<string>();

function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch {
    return resolve(file);
  }
}

function seal(value: unknown): [body: string, digest: string] {
  const body = JSON.stringify(value);
  return [body, sha256(body).slice(0, 16)];
}

const inUse = (file: string): Error => new Error(`${file} is in use by another daemon; stop that one first`);

export class FileStore implements Store {
  private readonly statements = new Map<string, Statement>();
  private readonly database: Database;
  private readonly path: string;
  private readonly file: string;
  /** How many entries of each player to keep. Absent if all are. */
  private readonly keep?: number;
  /** By player, the entries added since theirs were last trimmed. */
  private readonly added = new Map<string, number>();
  private isBlank = false;

  private constructor(database: Database, file: string, path: string, keep?: number) {
    this.keep = keep;
    this.database = database;
    this.file = file;
    this.path = path;
  }

  /** Locks and checks a file. */
  static async open(file: string, create: boolean, keep?: number): Promise<FileStore> {
    const Sqlite = await loadSqlite();
    if (openPaths.has(realPath(file))) throw inUse(file);
    checkHeader(file, create);
    const path = realPath(file);
    const store = new FileStore(new Sqlite(':memory:'), file, path, keep);
    openPaths.add(path);
    try {
      store.lock();
      store.isBlank = store.all('SELECT name FROM save.sqlite_master', []).length === 0;
    } catch (error) {
      store.close();
      const { code = '', message } = error as NodeJS.ErrnoException;
      throw /BUSY|LOCKED/.test(code) ? inUse(file) : store.damage(message);
    }
    return store;
  }

  private lock(): void {
    // These two reach every file that is attached later. On macOS a plain fsync leaves data in the drive's cache.
    this.database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA fullfsync = ON');
    this.database.prepare('ATTACH ? AS save').run([this.path]);
    this.database.exec('PRAGMA save.synchronous = FULL; BEGIN EXCLUSIVE; ROLLBACK');
  }

  checkStructure(mostBytes: number): void {
    if (statSync(this.path).size > mostBytes) return;
    try {
      const [{ integrity_check: verdict }] = this.all<{ integrity_check: string }>(
        'PRAGMA save.integrity_check(1)',
        [],
      );
      if (verdict !== 'ok') throw new Error(verdict.split('\n').at(-1));
    } catch (error) {
      throw this.damage((error as Error).message);
    }
  }

  private damage(detail: string): InputError {
    return new InputError(`${this.file} is damaged (${detail}); it was left as it is, so restore it from a copy`);
  }

  private statement(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private all<Result>(sql: string, values: Value[]): Result[] {
    return this.statement(sql).all(values) as Result[];
  }

  private unseal<Result>(sql: string, values: Value[]): Result[] {
    try {
      return this.all<Sealed>(`SELECT CAST(body AS BLOB) body, CAST(digest AS BLOB) digest ${sql}`, values).map(
        (row) => {
          // Read as bytes, since libsql aborts the process on text that is not UTF-8.
          const [body, digest] = [Buffer.from(row.body), Buffer.from(row.digest).toString()];
          if (sha256(body).slice(0, 16) !== digest) throw new Error('a record does not match its checksum');
          return JSON.parse(body.toString()) as Result;
        },
      );
    } catch (error) {
      throw this.damage((error as Error).message);
    }
  }

  records(): Records | undefined {
    if (this.isBlank) return undefined;
    const read = <Name extends keyof Records>(name: Name): Records[Name] | undefined =>
      this.unseal<Records[Name]>('FROM records WHERE name = ?', [name]).at(0);
    const needed = <Name extends keyof Records>(name: Name): Records[Name] => {
      const value = read(name);
      if (!value) throw this.damage(`it has no ${name}`);
      return value;
    };
    const optional = { admission: read('admission'), reached: read('reached'), trimmed: read('trimmed') };
    return { origin: needed('origin'), snapshot: needed('snapshot'), tokens: needed('tokens'), ...optional };
  }

  *entriesAfter(index: number, wholeAfter: number): Generator<Entry> {
    for (;;) {
      const page = this.unseal<Entry>(`FROM log WHERE position > ? ORDER BY position LIMIT ${PAGE}`, [index]);
      for (const entry of page) {
        const expected = Math.max(index, Math.min(wholeAfter, entry.index - 1)) + 1;
        if (entry.index !== expected) throw this.damage(`operation ${expected} is missing`);
        index = expected;
        yield entry;
      }
      if (page.length < PAGE) return;
    }
  }

  find(player: string, id: string): Entry | undefined {
    return this.unseal<Entry>('FROM log WHERE player = ? AND id = ?', [player, id])[0];
  }

  write(records: Partial<Records>, entries: readonly Entry[]): void {
    try {
      this.database.exec(`BEGIN; ${this.isBlank ? TABLES : ''}`);
      const trimmed = records.snapshot && this.trim(records.snapshot.index);
      for (const [name, value] of Object.entries({ ...records, ...(trimmed && { trimmed }) })) {
        this.statement('REPLACE INTO records VALUES (?, ?, ?)').run([name, ...seal(value)]);
      }
      for (const entry of entries) {
        this.added.set(entry.player, (this.added.get(entry.player) ?? Infinity) + 1);
        this.statement('INSERT INTO log VALUES (?, ?, ?, ?, ?)').run([
          entry.index,
          entry.player,
          entry.id,
          ...seal(entry),
        ]);
      }
      this.database.exec('COMMIT');
      this.isBlank = false;
    } catch (error) {
      if (this.database.inTransaction) this.database.exec('ROLLBACK');
      throw error;
    }
  }

  /** Tells whether anything was dropped. A player's turn comes with their first entry, and then after each quarter of `keep`. */
  private trim(upTo: number): boolean {
    const { keep = Infinity, added } = this;
    let dropped = 0;
    for (const [player, count] of this.keep ? added : []) {
      if (count < keep / 4) continue;
      dropped += this.statement(TRIM).run([player, keep, upTo]).changes;
      added.set(player, 0);
    }
    return dropped > 0;
  }

  close(): void {
    try {
      this.database.exec('DETACH save');
    } catch {
      // A file that could not be attached is closed already.
    }
    this.database.close();
    openPaths.delete(this.path);
  }
}
