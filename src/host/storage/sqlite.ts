/** Loads libsql, a native package that is optional because it is not built for every system. */

export type Value = string | number;

export interface Statement {
  all(values: Value[]): unknown[];
  run(values: Value[]): { readonly changes: number };
}

/** The part of libsql that is used, declared here so that the source compiles where it is not installed. */
export interface Database {
  readonly inTransaction: boolean;
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

/** Imported through a variable, so that neither the compiler nor a bundler needs the package. */
const PACKAGE = 'libsql';

export async function loadSqlite(): Promise<new (path: string) => Database> {
  try {
    return ((await import(PACKAGE)) as { default: new (path: string) => Database }).default;
  } catch (error) {
    const [detail] = (error as Error).message.split('\n');
    throw new Error(
      `a save file needs the optional package libsql, which did not load on ${process.platform} ${process.arch} ` +
        `(${detail}); run "npm install libsql", or, where it has no build, play without --save`,
      { cause: error },
    );
  }
}
