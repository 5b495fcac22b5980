/** What one client has been sent, and the next update that it needs. */
import type { z } from 'zod';
import type { Asset } from '../game/asset.ts';
import { FIELDS, ROWS } from '../game/catalogue.ts';
import type { Game } from '../game/game.ts';
import type { Authority } from '../simulation/authority.ts';
import { AllowedAssets, manifestOf } from './allowed-assets.ts';
import { PlainCopy, type Copy } from './copies.ts';
import { Reader } from './reader.ts';
import type { RowsCopy } from './rows-copy.ts';
import type { Showing } from './scene-copy.ts';

export interface Publication {
  /** It reflects at least this step and this entry of the log. */
  readonly tick: number;
  readonly index: number;
  readonly frames: readonly Uint8Array[];
  /** The members of an update's `documents`, each as JSON. */
  readonly documents: readonly string[];
}

/** What the feeds of a daemon share. */
export interface Source {
  readonly authority: Authority;
  readonly schemas: ReadonlyMap<string, z.ZodType>;
  /** Of what is the same for all. It begins afresh with each round of updates. */
  readonly common: Reader;
}

/** Whether the game says that a document is the same for all. */
function isShared({ sharedScenes = [], documents }: Game, name: string): boolean {
  return sharedScenes.some((scene) => name === ROWS + scene || name === FIELDS + scene) || !!documents?.[name]?.shared;
}

export class Feed {
  readonly assets = new AllowedAssets();
  readonly #source: Source;
  readonly #own: Reader;
  #sent = new Map<string, Copy | undefined>();
  /** Of the documents that it follows. */
  #shared = new Set<string>();
  #scenes: readonly string[] = [];

  constructor(source: Source, player: string) {
    this.#source = source;
    this.#own = new Reader(source.authority, source.schemas, player);
  }

  /** Returns the names that match no document. */
  subscribe(names: readonly string[]): string[] {
    const { schemas, authority } = this.#source;
    const known = [...new Set(names)].filter((name) => schemas.has(name));
    this.#sent = new Map(known.map((name) => [name, this.#sent.get(name)]));
    this.#shared = new Set(known.filter((name) => isShared(authority.ledger.simulation.game, name)));
    this.#scenes = known.filter((name) => name.startsWith(ROWS));
    this.#own.keepOnly(this.#sent);
    return names.filter((name) => !schemas.has(name));
  }

  /** If the game throws, nothing counts as sent. */
  next(): Publication {
    this.#own.begin();
    const showings = this.#scenes.map((name) => this.#showingOf(name));
    const assets = [...new Set(showings.flatMap((showing) => showing.assets))];
    const copyOf = (name: string, before: Copy | undefined): Copy => {
      if (name === 'assets') return this.#manifestCopy(assets, before);
      if (name === 'players') return this.#own.players(this.#source.common.seats(), before);
      return name.startsWith(ROWS) ? showings[this.#scenes.indexOf(name)].rows : this.#readerOf(name).document(name);
    };
    const copies = new Map<string, Copy>();
    const documents: string[] = [];
    for (const [name, before] of this.#sent) {
      const copy = copyOf(name, before);
      copies.set(name, copy);
      if (copy !== before) documents.push(`"${name}":${copy.updateFrom(before)}`);
    }
    this.#sent = copies;
    this.assets.list(assets);
    const { tick, index } = this.#shared.size > 0 ? this.#source.common : this.#own;
    return { tick, index, frames: showings.map(({ frame }) => frame), documents };
  }

  #readerOf(name: string): Reader {
    return name === 'surfaces' || this.#shared.has(name) ? this.#source.common : this.#own;
  }

  #showingOf(name: string): Showing {
    const scene = name.slice(ROWS.length);
    const [copy, vicinity] = [this.#readerOf(name).scene(scene), this.#own.vicinityIn(scene)];
    return vicinity ? copy.near(vicinity, this.#sent.get(name) as RowsCopy | undefined) : copy.whole;
  }

  #manifestCopy(assets: readonly Asset[], before: Copy | undefined): Copy {
    return before && this.assets.lists(assets) ? before : PlainCopy.of(manifestOf(assets), before);
  }
}
