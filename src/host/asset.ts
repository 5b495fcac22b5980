import { createHash } from 'node:crypto';
import type { Variant } from '../contract/documents.ts';
import { refusal } from '../input/error.ts';

/** What a row looks like. Each is drawn at a radius of 1 and faces +X. */
export interface AssetOptions {
  /** For maps: an SVG whose view box is the square from −1 to 1, or larger for what spills past the radius. */
  readonly svg?: string;
  /** For 3D: a GLB, or the text of a glTF with its buffers embedded. */
  readonly gltf?: Uint8Array | string;
  /** For 3D: whatever `buildBody` takes, or its JSON. Clients mesh it. */
  readonly definition?: object;
}

export interface Asset {
  readonly key: string;
  /** @internal */
  readonly variants: readonly (Variant & { readonly bytes: Buffer })[];
}

export function sha256(data: string | Uint8Array): string {
  return createHash('sha256').update(data).digest('hex');
}

/** An immutable asset, named by its content. Make it once, and give it to any number of rows. */
export function defineAsset(options: AssetOptions): Asset {
  const { svg, gltf, definition } = options ?? {};
  const sources = [
    ['2d', 'image/svg+xml', svg],
    ['3d', typeof gltf === 'string' ? 'model/gltf+json' : 'model/gltf-binary', gltf],
    ['3d', 'application/vnd.terrella+json', definition && JSON.stringify(definition)],
  ] as const;
  const variants = sources.flatMap(([platform, format, content]) => {
    if (content === undefined) return [];
    const bytes = Buffer.from(content);
    return [{ hash: sha256(bytes), size: bytes.length, format, platform, bytes }];
  });
  if (variants.length === 0) throw refusal(['defineAsset'], options, 'at least one of svg, gltf and definition');
  return Object.freeze({ key: sha256(variants.map(({ hash }) => hash).join()).slice(0, 16), variants });
}
