/** Follows the file that `terrella explore FILE` was given. */
import { messageOf } from '../../input/error.ts';
import type { Pool } from '../../pool/pool.ts';
import type { Subject } from '../subject.ts';
import type { FollowedFile } from './followed-file.ts';
import { readSubject } from './read.ts';

/** In milliseconds: between two looks at the file, and between two tries to reach a server that has gone. */
const [INTERVAL, RETRY] = [250, 1000];

/** It lasts as long as the page. */
export class Follower {
  /** Absent if the command was given no file. */
  path?: string;
  /** The last good version. */
  subject?: Subject;
  readonly #pool: Pool;
  readonly #onChange: () => void;
  #version = '';
  /** What is wrong with the file, once that is sure. */
  #fault?: string;
  /** What was wrong at the last look. */
  #found?: string;

  constructor(pool: Pool, onChange: () => void) {
    [this.#pool, this.#onChange] = [pool, onChange];
  }

  /** Why the file as it is now is not shown, if it is not. */
  get message(): string | undefined {
    if (this.path === undefined) return 'No file is followed; run terrella explore FILE';
    return this.#fault && this.subject ? `${this.#fault}\nThe last good version is shown.` : this.#fault;
  }

  /** Resolves after the first look, and goes on looking if there is a file. */
  async follow(): Promise<void> {
    const [subject, fault, found] = [this.subject, this.#fault, this.#found];
    await this.#look();
    if (this.path === undefined) return;
    // Many editors empty or remove a file as they save it, so a fault counts once two looks have found it.
    if (this.#found === undefined || this.#found === found || !subject) this.#fault = this.#found;
    setTimeout(() => void this.follow(), this.#version ? INTERVAL : RETRY);
    if (this.subject !== subject || this.#fault !== fault) this.#onChange();
  }

  async #look(): Promise<void> {
    let about: FollowedFile, head: Uint8Array;
    try {
      const response = await fetch(`followed?known=${this.#version}`);
      const header = response.headers.get('Terrella-File');
      head = new Uint8Array(await response.arrayBuffer());
      if (header === null) throw new Error('the server follows no file');
      about = JSON.parse(decodeURIComponent(header)) as FollowedFile;
    } catch {
      [this.#version, this.#found] = ['', `${this.path} is no longer followed; run terrella explore with it again`];
      return;
    }
    const { path, version, size = 0, error } = about;
    if (version === this.#version) return;
    [this.path, this.#version] = [path, version];
    try {
      if (error === undefined) this.subject = await readSubject({ path, head, size }, this.#pool);
      this.#found = error;
    } catch (refusal) {
      this.#found = messageOf(refusal);
    }
  }
}
