/** The list of what a folder holds. It has no times or paths, so the same bake always writes the same bytes. */
import { InputError } from '../input/error.ts';
import { isRecord } from '../input/record.ts';

const FORMAT = 1;

export interface Item {
  /** The stem of its files' names. */
  readonly name: string;
  readonly seed: number;
  /** A hash of the definition, the options and Terrella's version. */
  readonly recipe: string;
  readonly files: readonly { readonly file: string; readonly bytes: number; readonly sha256: string }[];
}

const isPlainName = (file: unknown): boolean => typeof file === 'string' && !/[/\\]/.test(file);

export function isItem(given: unknown): given is Item {
  if (!isRecord(given) || typeof given.name !== 'string' || typeof given.seed !== 'number') return false;
  const { files } = given;
  return Array.isArray(files) && files.length > 0 && files.every((file) => isRecord(file) && isPlainName(file.file));
}

/** Returns undefined for text that is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch {
    return undefined;
  }
}

export function readManifest(text: string, path: string): Item[] {
  const given = parseJson(text);
  const { kind, format, items } = isRecord(given) ? given : ({} as Record<string, unknown>);
  if (kind === 'bake' && typeof format === 'number' && format > FORMAT) {
    throw new InputError(`${path} has format ${format}, and this Terrella reads up to ${FORMAT}; upgrade it`);
  }
  if (kind === 'bake' && Array.isArray(items) && items.every(isItem)) return items;
  throw new InputError(`${path} is not a bake's manifest, or is damaged; move it away, or bake into another folder`);
}

/** Writes one item on each line. */
export function manifestText(items: Iterable<Item>): string {
  const sorted = [...items].sort((a, b) => a.seed - b.seed || (a.name < b.name ? -1 : 1));
  const lines = sorted.map((item) => `\n${JSON.stringify(item)}`);
  return `{"format":${FORMAT},"kind":"bake","items":[${lines.join()}\n]}\n`;
}
