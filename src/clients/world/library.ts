/** The assets of one platform: fetched by hash, checked, decoded once, and dropped when they leave the manifest. */
import type { Manifest, Variant } from '../../contract/documents.ts';
import { memberOf } from '../../contract/json.ts';
import type { Client } from '../headless/client.ts';

export type Holding<Art> = Art | 'loading' | 'missing';

export interface Decoder<Art> {
  readonly formats: readonly string[];
  decode(bytes: Uint8Array<ArrayBuffer>, format: string): Promise<Art>;
  free?(art: Art): void;
}

interface Entry<Art> {
  holding: Holding<Art>;
  failures: number;
  retryAt: number;
}

/** The first retry delay in milliseconds. It doubles with each failure, since the daemon may only have been offline. */
const FIRST_WAIT = 2000;

export class Library<Art extends object> {
  readonly #client: Client;
  readonly #decoder: Decoder<Art>;
  readonly #entries = new Map<string, Entry<Art>>();
  #manifest?: Manifest;

  constructor(client: Client, decoder: Decoder<Art>) {
    this.#client = client;
    this.#decoder = decoder;
  }

  get isBusy(): boolean {
    return [...this.#entries.values()].some(({ holding }) => holding === 'loading');
  }

  get(key: string): Holding<Art> {
    const manifest = (this.#client.documents.assets ?? {}) as Manifest;
    if (manifest !== this.#manifest) this.#keepOnly((this.#manifest = manifest));
    const entry = this.#entries.get(key) ?? { holding: 'loading', failures: 0, retryAt: 0 };
    if (entry.retryAt < Infinity && entry.retryAt <= performance.now()) {
      const { variants = [] } = (memberOf(manifest, key) ?? {}) as Partial<Manifest[string]>;
      const variant = variants.find(({ format }) => this.#decoder.formats.includes(format));
      if (!variant) return 'missing';
      this.#entries.set(key, entry);
      void this.#load(key, entry, variant);
    }
    return entry.holding;
  }

  dispose(): void {
    this.#keepOnly({});
  }

  #keepOnly(manifest: Manifest): void {
    for (const [key, { holding }] of this.#entries) {
      if (Object.hasOwn(manifest, key)) continue;
      if (typeof holding === 'object') this.#decoder.free?.(holding);
      this.#entries.delete(key);
    }
  }

  async #load(key: string, entry: Entry<Art>, variant: Variant): Promise<void> {
    entry.retryAt = Infinity;
    try {
      const art = await this.#decoder.decode(await this.#client.fetchAsset(variant), variant.format);
      if (this.#entries.get(key) === entry) entry.holding = art;
      else this.#decoder.free?.(art);
    } catch (error) {
      console.warn(`Asset ${key} cannot be shown:`, error);
      entry.holding = 'missing';
      entry.retryAt = performance.now() + FIRST_WAIT * (1 << Math.min(entry.failures++, 6));
    }
  }
}
