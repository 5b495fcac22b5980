/** Reads the first page of a save by hand, so that SQLite never touches a file that is not ours to change. */
import { closeSync, openSync, readSync } from 'node:fs';
import { InputError } from '../../input/error.ts';

export const SAVE_FORMAT = 1;
/** "Terr", as SQLite's application id. */
export const APPLICATION_ID = 0x54657272;

// Offsets from https://www.sqlite.org/fileformat.html#the_database_header
const MAGIC = 'SQLite format 3\0';
const USER_VERSION_AT = 60;
const APPLICATION_ID_AT = 68;

function readHeader(file: string, create: boolean): Buffer {
  const header = Buffer.alloc(100);
  try {
    // Only its owner may read a save, since it holds the players' tokens.
    const descriptor = openSync(file, create ? 'a+' : 'r', 0o600);
    try {
      return header.subarray(0, readSync(descriptor, header, 0, header.length, 0));
    } finally {
      closeSync(descriptor);
    }
  } catch (error) {
    throw new InputError(`${file} cannot be opened (${(error as Error).message})`);
  }
}

/** Accepts a save in a supported format, or an empty file. With `create`, a missing file is created. */
export function checkHeader(file: string, create: boolean): void {
  const header = readHeader(file, create);
  if (header.length === 0 && create) return;
  const isSqlite = header.length === 100 && header.toString('latin1', 0, MAGIC.length) === MAGIC;
  if (!isSqlite || header.readUInt32BE(APPLICATION_ID_AT) !== APPLICATION_ID) {
    throw new InputError(`${file} is not a Terrella save, or its start is damaged; it was left as it is`);
  }
  const format = header.readUInt32BE(USER_VERSION_AT);
  if (format > SAVE_FORMAT) {
    throw new InputError(`${file} has save format ${format}, and this Terrella reads up to ${SAVE_FORMAT}; upgrade it`);
  }
}
