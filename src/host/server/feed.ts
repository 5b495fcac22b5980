/** What one client has been sent, and the next update that it needs. */
import type { z } from 'zod';
import type { Manifest } from '../../contract/documents.ts';
import type { Json } from '../../contract/json.ts';
import type { Update } from '../../contract/messages.ts';
import { changesBetween } from '../../contract/patch.ts';
import { explain } from '../../contract/schema.ts';
import type { Asset } from '../game/asset.ts';
import { ROWS, type View } from './view.ts';

interface Sent {
  readonly text: string;
  readonly value: Json;
  readonly revision?: Json;
}

export interface Publication {
  readonly frames: readonly Uint8Array[];
  readonly documents: Update['documents'];
}

function manifestOf(assets: readonly Asset[]): Manifest {
  const listed = ({ variants }: Asset): Manifest[string] => ({
    variants: variants.map(({ hash, size, format, platform }) => ({ hash, size, format, platform })),
  });
  return Object.fromEntries(assets.map((asset) => [asset.key, listed(asset)]));
}

export class Feed {
  /** The assets in this client's manifest, which are all that it may fetch. */
  assets: readonly Asset[] = [];
  private readonly schemas: ReadonlyMap<string, z.ZodType>;
  private sent = new Map<string, Sent | undefined>();

  constructor(schemas: ReadonlyMap<string, z.ZodType>) {
    this.schemas = schemas;
  }

  /** Returns the names that match no document. */
  subscribe(names: readonly string[]): string[] {
    this.sent = new Map(names.filter((name) => this.schemas.has(name)).map((name) => [name, this.sent.get(name)]));
    return names.filter((name) => !this.schemas.has(name));
  }

  /** If the game throws, nothing counts as sent. */
  next(view: View): Publication {
    const scenes = [...this.sent.keys()].filter((name) => name.startsWith(ROWS)).map((name) => name.slice(ROWS.length));
    const frames = scenes.map((scene) => view.frame(scene));
    const assets = [...new Set(scenes.flatMap((scene) => view.assets(scene)))];
    const documents: Update['documents'] = {};
    const sent = new Map(this.sent);
    for (const [name, before] of this.sent) {
      const revision = view.revision(name);
      if (revision !== undefined && revision === before?.revision) continue;
      const text = JSON.stringify(name === 'assets' ? manifestOf(assets) : view.document(name));
      const value = text === before?.text ? before.value : (JSON.parse(text) as Json);
      sent.set(name, { text, value, revision });
      if (text === before?.text) continue;
      if (!before) this.check(name, value);
      const patch = before && changesBetween(before.value, value);
      documents[name] = patch && JSON.stringify(patch).length < text.length ? { patch } : { value };
    }
    [this.sent, this.assets] = [sent, assets];
    return { frames, documents };
  }

  /**
   * Only the first copy of a document is validated. That catches a game's mistakes, and costs later updates nothing.
   */
  private check(name: string, value: Json): void {
    const { error } = this.schemas.get(name)?.safeParse(value) ?? {};
    if (error) throw new Error(`a document does not fit its schema: ${explain(error, name)}`);
  }
}
