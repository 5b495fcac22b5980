/**
 * The SQLite file: a snapshot, the whole log of operations, and the players' tokens. It uses a rollback journal, so
 * all that is committed lies in the one file, and reading it changes no byte.
 */
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type Database from 'libsql';
import { InputError } from '../../input/error.ts';
import type { Seed } from '../../input/seed.ts';
import { sha256 } from '../simulation/hash.ts';
import type { Request } from '../simulation/simulation.ts';
import { APPLICATION_ID, checkHeader, SAVE_FORMAT } from './save-header.ts';

export interface Entry extends Request {
  readonly index: number;
  readonly id: string;
  readonly tick: number;
  /** Whether it reached the rules, and so must be replayed. */
  readonly ran: boolean;
  readonly reason?: string;
}

export interface Snapshot {
  readonly version: number;
  /** The index of the last log entry that the snapshot includes. */
  readonly index: number;
  readonly session: string;
}

interface Records {
  /** `version` is that of the game which began the save, or 1 where it is absent. */
  readonly origin: { readonly game: string; readonly seed: Seed; readonly version?: number };
  readonly snapshot: Snapshot;
  readonly tokens: readonly string[];
}

/** Text with a digest, since SQLite checks the structure of its pages but not the text in them. */
interface Sealed {
  readonly body: string;
  readonly digest: string;
}

const TABLES = `
  CREATE TABLE IF NOT EXISTS records (name TEXT PRIMARY KEY, body TEXT NOT NULL, digest TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS log (
    position INTEGER PRIMARY KEY, player TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, digest TEXT NOT NULL,
    UNIQUE (player, id));
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${SAVE_FORMAT};`;

const PAGE = 1000;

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

export class Save {
  private readonly statements = new Map<string, Database.Statement>();
  private readonly database: Database.Database;
  private readonly path: string;
  readonly file: string;
  private isBlank = false;

  private constructor(database: Database.Database, file: string, path: string) {
    this.database = database;
    this.file = file;
    this.path = path;
  }

  /** Locks and checks a file. With none, the save lives in memory. */
  static async open(file: string | undefined, create: boolean): Promise<Save> {
    const { default: Sqlite } = await import('libsql');
    if (file !== undefined && openPaths.has(realPath(file))) throw inUse(file);
    if (file !== undefined) checkHeader(file, create);
    const path = file === undefined ? ':memory:' : realPath(file);
    const save = new Save(new Sqlite(path), file ?? 'the save', path);
    openPaths.add(path);
    try {
      save.check();
    } catch (error) {
      save.close();
      const { code = '', message } = error as NodeJS.ErrnoException;
      throw /BUSY|LOCKED/.test(code) ? inUse(save.file) : save.damage(message);
    }
    return save;
  }

  private check(): void {
    this.database.exec('PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; BEGIN EXCLUSIVE; ROLLBACK');
    const [{ integrity_check: verdict }] = this.all<{ integrity_check: string }>('PRAGMA integrity_check(1)', []);
    if (verdict !== 'ok') throw new Error(verdict.split('\n').at(-1));
    this.isBlank = this.all('SELECT name FROM sqlite_master', []).length === 0;
  }

  private damage(detail: string): InputError {
    return new InputError(`${this.file} is damaged (${detail}); it was left as it is, so restore it from a copy`);
  }

  private statement(sql: string): Database.Statement {
    const statement = this.statements.get(sql) ?? this.database.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  private all<Result>(sql: string, values: (string | number)[]): Result[] {
    return this.statement(sql).all(values) as Result[];
  }

  private unseal<Value>(sql: string, values: (string | number)[]): Value[] {
    try {
      return this.all<Sealed>(`SELECT CAST(body AS BLOB) body, CAST(digest AS BLOB) digest ${sql}`, values).map(
        (row) => {
          // Read as bytes, since libsql aborts the process on text that is not UTF-8.
          const [body, digest] = [Buffer.from(row.body), Buffer.from(row.digest).toString()];
          if (sha256(body).slice(0, 16) !== digest) throw new Error('a record does not match its checksum');
          return JSON.parse(body.toString()) as Value;
        },
      );
    } catch (error) {
      throw this.damage((error as Error).message);
    }
  }

  /** Returns undefined for a new save. */
  records(): Records | undefined {
    if (this.isBlank) return undefined;
    const read = <Name extends keyof Records>(name: Name): Records[Name] => {
      const [value] = this.unseal<Records[Name]>('FROM records WHERE name = ?', [name]);
      if (!value) throw this.damage(`it has no ${name}`);
      return value;
    };
    return { origin: read('origin'), snapshot: read('snapshot'), tokens: read('tokens') };
  }

  *entriesAfter(index: number): Generator<Entry> {
    for (;;) {
      const page = this.unseal<Entry>(`FROM log WHERE position > ? ORDER BY position LIMIT ${PAGE}`, [index]);
      for (const entry of page) {
        if (entry.index !== ++index) throw this.damage(`operation ${index} is missing`);
        yield entry;
      }
      if (page.length < PAGE) return;
    }
  }

  find(player: string, id: string): Entry | undefined {
    return this.unseal<Entry>('FROM log WHERE player = ? AND id = ?', [player, id])[0];
  }

  /** Returns once all of it is on the disk, or throws having stored none. */
  write(records: Partial<Records>, entries: readonly Entry[] = []): void {
    try {
      this.database.exec(`BEGIN; ${this.isBlank ? TABLES : ''}`);
      for (const [name, value] of Object.entries(records)) {
        this.statement('REPLACE INTO records VALUES (?, ?, ?)').run([name, ...seal(value)]);
      }
      for (const entry of entries) {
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
      const reason = `${this.file} cannot be written (${(error as Error).message}); is the disk full?`;
      throw Object.assign(new Error(reason, { cause: error }), { name: 'StorageError' });
    }
  }

  close(): void {
    try {
      // libsql keeps the file until its statements are collected. Leaving exclusive mode frees it at the next read.
      this.database.exec('PRAGMA locking_mode = NORMAL; PRAGMA schema_version');
    } catch {
      // A file that cannot be read holds no lock to free.
    }
    this.database.close();
    openPaths.delete(this.path);
  }
}
