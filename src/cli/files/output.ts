/** Reads no more of a file than is needed, and writes files so that each appears whole or not at all. */
import {
  accessSync,
  closeSync,
  constants,
  copyFileSync,
  fchmodSync,
  fstatSync,
  fsyncSync,
  linkSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, extname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { makeFolder } from '../../bake/make-folder.ts';
import { InputError, refusal } from '../../input/error.ts';
import { deferringSignals } from '../terminal/signals.ts';

/** Failures that the user mends by naming another path. Any other, such as a full disk, is not bad input. */
const BAD_PATHS: Record<string, string | undefined> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'part of that path is a file, not a folder',
  EEXIST: 'part of that path is a file, not a folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EROFS: 'the disk is read-only',
  ENAMETOOLONG: 'the name is too long',
};

export function explainFileError(error: unknown, action: string): Error {
  if (error instanceof InputError) return error;
  const { code = '', message } = error as NodeJS.ErrnoException;
  return BAD_PATHS[code] ? new InputError(`${action}: ${BAD_PATHS[code]}`) : new Error(`${action}: ${message}`);
}

export function fileSize(path: string): number {
  try {
    const file = statSync(path);
    if (!file.isFile()) throw new InputError(`${path} is not a file`);
    return file.size;
  } catch (error) {
    throw explainFileError(error, `cannot read ${path}`);
  }
}

/** The first `length` bytes of a file, or all of a shorter one. */
export function readStart(path: string, length: number): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    const bytes = new Uint8Array(length);
    let end = 0;
    for (let count = 1; count > 0 && end < length; end += count)
      count = readSync(descriptor, bytes, end, length - end, end);
    return bytes.subarray(0, end);
  } catch (error) {
    throw explainFileError(error, `cannot read ${path}`);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function existing(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
}

/** The nearest folder that exists, at or above this one, and then each missing one down to it. */
function foldersDownTo(folder: string, action: string): string[] {
  const folders = [folder];
  while (!existing(folders[0])) {
    const parent = dirname(folders[0]);
    // A root is its own parent. On Windows it can be missing.
    if (parent === folders[0]) throw new InputError(`${action}: there is no drive or share ${parent}`);
    folders.unshift(parent);
  }
  return folders;
}

export function prepareFolder(folder: string, action: string): void {
  foldersDownTo(folder, action);
  try {
    makeFolder(folder);
  } catch (error) {
    throw explainFileError(error, action);
  }
}

/** Refuses a path that cannot be written, before any work is done for it. */
export function checkOutput(path: string, extension: string): string {
  if (extname(path).toLowerCase() !== extension)
    throw refusal(['--output'], path, `a file name that ends in ${extension}`);
  if (existing(path)?.isFile() === false) throw new InputError(`cannot write ${path}: it exists and is not a file`);
  const [folder] = foldersDownTo(dirname(path), `cannot write ${path}`);
  try {
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
  return path;
}

/** Refuses to replace a file of a kind that people edit, unless it already holds this text. */
export function checkUnedited(path: string, text: string): void {
  if (!existing(path) || readFileSync(path, 'utf8') === text) return;
  throw new InputError(
    `${path} exists and may hold your edits; choose another name with -o, or replace it with --force`,
  );
}

/** The path with its extension replaced by `ending`. */
export function beside(path: string, ending: string): string {
  return checkOutput(path.slice(0, -extname(path).length) + ending, extname(`name${ending}`));
}

/** An installed schema, as an editor finds it from the file. */
export function schemaFrom(file: string, name: 'definition' | 'galaxy'): string {
  const schema = fileURLToPath(new URL(`../../../dist/${name}.schema.json`, import.meta.url));
  return relative(dirname(resolve(file)), schema).replaceAll(sep, '/');
}

function writeDurably(path: string, data: Uint8Array | string, mode?: number): void {
  const descriptor = openSync(path, 'w');
  try {
    if (mode !== undefined && mode !== fstatSync(descriptor).mode) fchmodSync(descriptor, mode);
    writeFileSync(descriptor, data);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Gives a file a second name. Some file systems have no hard links. */
function keepAs(path: string, backup: string): void {
  try {
    linkSync(path, backup);
  } catch {
    copyFileSync(path, backup);
  }
}

interface Move {
  readonly temporary: string;
  readonly target: string;
  /** Another name for the file that is to be replaced, if there is one. */
  readonly backup?: string;
}

function tidy(moves: readonly Move[]): void {
  for (const { temporary, backup } of moves) {
    rmSync(temporary, { force: true });
    if (backup) rmSync(backup, { force: true });
  }
}

/** Writes every file under a temporary name, and only then moves them into place. A failed move undoes the rest. */
function writeThenMove(files: ReadonlyMap<string, Uint8Array | string>): void {
  const moves: Move[] = [];
  let [current, moved] = ['', 0];
  try {
    for (const [path, data] of files) {
      current = path;
      prepareFolder(dirname(path), `cannot write ${path}`);
      const earlier = existing(path);
      const target = earlier ? realpathSync(path) : path;
      const stem = join(dirname(target), `.${basename(target).slice(0, 48)}.${process.pid}.${moves.length}`);
      const move = { temporary: `${stem}.tmp`, target, backup: earlier?.isFile() ? `${stem}.old` : undefined };
      moves.push(move);
      writeDurably(move.temporary, data, earlier?.mode);
      if (move.backup) keepAs(target, move.backup);
    }
    for (; moved < moves.length; moved++) renameSync(moves[moved].temporary, (current = moves[moved].target));
  } catch (error) {
    // If this fails too, nothing below runs, and the earlier files survive as their backups.
    for (const { target, backup } of moves.slice(0, moved)) {
      if (backup) renameSync(backup, target);
      else rmSync(target);
    }
    tidy(moves);
    throw explainFileError(error, `cannot write ${current}`);
  }
  tidy(moves);
}

/** Writes all of the files or none. Ctrl-C waits for that, so it leaves no temporary file and no mix of old and new. */
export function writeFiles(files: ReadonlyMap<string, Uint8Array | string>): void {
  deferringSignals(() => writeThenMove(files));
}
