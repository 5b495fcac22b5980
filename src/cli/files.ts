/** Writes files so that each appears whole or not at all. */
import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  type Stats,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { InputError, refusal } from '../input/error.ts';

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

function existing(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    throw explainFileError(error, `cannot write ${path}`);
  }
}

/** Refuses a path that cannot be written, before any work is done for it. */
export function checkOutput(path: string, extension: string): string {
  if (extname(path).toLowerCase() !== extension)
    throw refusal(['--output'], path, `a file name that ends in ${extension}`);
  if (existing(path)?.isFile() === false) throw new InputError(`cannot write ${path}: it exists and is not a file`);
  return path;
}

/** The path with its extension replaced by `ending`. */
export function beside(path: string, ending: string): string {
  return checkOutput(path.slice(0, -extname(path).length) + ending, extname(`name${ending}`));
}

function writeDurably(path: string, data: Uint8Array | string): void {
  const descriptor = openSync(path, 'w');
  try {
    writeFileSync(descriptor, data);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes every file under a temporary name, and only then moves them all into place. */
export function writeFiles(files: ReadonlyMap<string, Uint8Array | string>): void {
  const moves: [temporary: string, target: string][] = [];
  let current = '';
  try {
    for (const [path, data] of files) {
      current = path;
      mkdirSync(dirname(path), { recursive: true });
      const target = existing(path) ? realpathSync(path) : path;
      const temporary = join(dirname(target), `.${basename(target).slice(0, 64)}.${process.pid}.${moves.length}.tmp`);
      moves.push([temporary, target]);
      writeDurably(temporary, data);
    }
    for (const [temporary, target] of moves) renameSync(temporary, (current = target));
  } catch (error) {
    for (const [temporary] of moves) rmSync(temporary, { force: true });
    throw explainFileError(error, `cannot write ${current}`);
  }
}
