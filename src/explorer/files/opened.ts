/** The files that were chosen or dropped. The browser keeps a copy of the latest, so that a reload finds them. */
import { GLB_HEADER_BYTES } from '../../definition/glb.ts';
import { lengthToRead } from '../../export/reopen.ts';
import { InputError } from '../../input/error.ts';
import type { Pool } from '../../pool/pool.ts';
import type { Subject } from '../subject.ts';
import { readSubject, type FileHead } from './read.ts';

const CACHE = 'terrella files';
const MOST_KEPT = 12;

/** An id is a digest of a file's contents and then its name, as `1f0c52aa:moon.json`. */
export const nameIn = (id: string): string => id.slice(id.indexOf(':') + 1);

const requestFor = (id: string): string => `kept?id=${encodeURIComponent(id)}`;

async function headOf(file: File): Promise<FileHead> {
  const { name: path, size } = file;
  async function start(length: number): Promise<Uint8Array> {
    try {
      // A folder has a size of zero on some systems, and fails only if it is read whole.
      return new Uint8Array(await (length < size ? file.slice(0, length) : file).arrayBuffer());
    } catch {
      throw new InputError(`cannot read ${path}: it is a folder, or it has gone`);
    }
  }
  return { path, size, head: await start(lengthToRead(path, await start(GLB_HEADER_BYTES), size)) };
}

/** FNV-1a. It only tells apart the versions of one file. */
function digestOf(bytes: Uint8Array): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

async function keep(id: string, { head, size }: FileHead): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.put(requestFor(id), new Response(head as BodyInit, { headers: { 'File-Size': String(size) } }));
  for (const old of (await cache.keys()).slice(0, -MOST_KEPT)) await cache.delete(old);
}

async function findKept(id: string): Promise<FileHead | undefined> {
  const kept = await caches.match(requestFor(id), { cacheName: CACHE });
  if (!kept) return undefined;
  const [head, size] = [new Uint8Array(await kept.arrayBuffer()), Number(kept.headers.get('File-Size'))];
  return { path: nameIn(id), head, size };
}

export class OpenedFiles {
  readonly #pool: Pool;
  readonly #subjects = new Map<string, Subject>();

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  get(id: string): Subject | undefined {
    return this.#subjects.get(id);
  }

  /** Rejects a bad file with the command's message. `isKept` says whether a reload will find it. */
  async open(file: File): Promise<{ id: string; isKept: boolean }> {
    const read = await headOf(file);
    const id = `${digestOf(read.head)}:${file.name}`;
    if (!this.#subjects.has(id)) this.#subjects.set(id, await readSubject(read, this.#pool));
    try {
      await keep(id, read);
      return { id, isKept: true };
    } catch {
      return { id, isKept: false };
    }
  }

  /** Reads the browser's copy of a file that was opened before the page was loaded. */
  async recall(id: string): Promise<void> {
    const kept = await findKept(id).catch(() => undefined);
    if (!kept) throw new InputError(`This browser has no copy of ${nameIn(id)}. Open it again, or drop it here.`);
    this.#subjects.set(id, await readSubject(kept, this.#pool));
  }
}
