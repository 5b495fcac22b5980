/**
 * The folder that a bake fills. Files are written in `.baking/` and then moved out, so each appears whole. A journal
 * there lists what is finished until the manifest does.
 */
import { appendFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../host/simulation/hash.ts';
import { ENDINGS, JobError, type Files } from './job.ts';
import { makeFolder } from './make-folder.ts';
import { isItem, manifestText, parseJson, readManifest, type Item } from './manifest.ts';

const readIfThere = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, 'utf8') : undefined);

function isRunning(pid: number): boolean {
  try {
    // Signal 0 tests whether the process exists, and sends nothing.
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export class Folder {
  readonly manifest: string;
  private readonly path: string;
  private readonly scratch: string;
  private readonly items: Map<string, Item>;
  /** The files of items that are no longer listed. */
  private readonly dropped = new Set<string>();

  constructor(path: string) {
    [this.path, this.scratch, this.manifest] = [path, join(path, '.baking'), join(path, 'manifest.json')];
    const text = readIfThere(this.manifest);
    const listed = text === undefined ? [] : readManifest(text, this.manifest);
    this.lock();
    // The last line may be incomplete if the process was killed while writing it.
    const journal = (readIfThere(join(this.scratch, 'journal')) ?? '').split('\n').map(parseJson).filter(isItem);
    this.items = new Map([...listed, ...journal].map((item) => [item.name, item]));
  }

  /** Whether an item of this recipe is here, with every file as it was written. */
  holds(name: string, recipe: string): boolean {
    const item = this.items.get(name);
    const isIntact = ({ file, sha256: hash }: Item['files'][number]): boolean => {
      try {
        return sha256(readFileSync(join(this.path, file))) === hash;
      } catch {
        return false;
      }
    };
    if (item && !item.files.every(isIntact)) this.drop(name);
    return this.items.get(name)?.recipe === recipe;
  }

  add(about: Omit<Item, 'files'>, files: Files): void {
    const named = ENDINGS.flatMap((ending) => (files[ending] ? [[about.name + ending, files[ending]] as const] : []));
    this.drop(about.name);
    for (const [file, data] of named) this.writeAtomically(file, data);
    // Remove leftover files, such as the maps of an earlier recipe. Only names that a bake could have written are
    // removed, whatever a manifest says.
    const unused = ENDINGS.filter((ending) => !files[ending]).map((ending) => about.name + ending);
    for (const file of unused) if (this.dropped.delete(file)) rmSync(join(this.path, file), { force: true });
    const item = { ...about, files: named.map(([file, data]) => ({ file, bytes: data.length, sha256: sha256(data) })) };
    appendFileSync(join(this.scratch, 'journal'), `\n${JSON.stringify(item)}`);
    this.items.set(item.name, item);
  }

  /** Writes the manifest, and releases the folder for another bake. */
  dispose(): void {
    this.writeAtomically('manifest.json', manifestText(this.items.values()));
    rmSync(this.scratch, { recursive: true });
  }

  private drop(name: string): void {
    for (const { file } of this.items.get(name)?.files ?? []) this.dropped.add(file);
    this.items.delete(name);
  }

  private lock(): void {
    const path = join(this.scratch, 'pid');
    makeFolder(this.scratch);
    const holder = Number(readIfThere(path));
    if (isRunning(holder)) throw new Error(`process ${holder} is baking into it; if it is not, delete ${path}`);
    writeFileSync(path, `${process.pid}`);
  }

  private writeAtomically(file: string, data: Uint8Array | string): void {
    const temporary = join(this.scratch, 'next');
    writeFileSync(temporary, data, { flush: true });
    try {
      renameSync(temporary, join(this.path, file));
    } catch (cause) {
      // The scratch file was written, so the disk works and only this job fails.
      throw new JobError(`cannot write ${file} (${(cause as NodeJS.ErrnoException).code})`, { cause });
    }
  }
}
