/** Reads a definition file or an exported GLB from its first bytes. The commands and the explorer refuse in the same words. */
import { headLength, isGlb, readEmbedded } from '../definition/glb.ts';
import { readText } from '../definition/header.ts';
import { EXAMPLE_DEFINITION } from '../definition/load.ts';
import { MAX_FILE_BYTES } from '../definition/text.ts';
import { InputError } from '../input/error.ts';
import { readRecord, withErrorContext, type Entries } from '../input/record.ts';
import { CAVE_EXPORT_PARAMETERS } from './caves/options.ts';
import { EXPORT_PARAMETERS } from './options.ts';

export interface DefinitionFile {
  /** For an exported GLB, the options that it was made with. */
  readonly stored?: Entries;
  /** Gives the parsed definition to `reader`. A refusal names the file, and in a text its line. */
  read<Result>(reader: (definition: unknown) => Result): Result;
}

const isMeantAsGlb = (path: string, header: Uint8Array): boolean => isGlb(header) || /[^/\\]\.glb$/i.test(path);

export function checkTextSize(path: string, size: number): number {
  if (size > MAX_FILE_BYTES) throw new InputError(`${path} has ${size} bytes; the limit is ${MAX_FILE_BYTES}`);
  return size;
}

/** How many bytes `reopen` needs, from the first `GLB_HEADER_BYTES` of them. A GLB's meshes are never read. */
export function lengthToRead(path: string, header: Uint8Array, size: number): number {
  if (isMeantAsGlb(path, header)) return withErrorContext(path, () => headLength(header, size));
  return checkTextSize(path, size);
}

/** `head` is the start of a file of `size` bytes. */
export function reopen(path: string, head: Uint8Array, size: number): DefinitionFile {
  if (!isMeantAsGlb(path, head))
    return { read: (reader) => withErrorContext(path, () => readText(head, EXAMPLE_DEFINITION, reader)) };
  const { definition, options } = withErrorContext(path, () => readEmbedded(head, size));
  const parameters = definition.kind === 'caves' ? CAVE_EXPORT_PARAMETERS : EXPORT_PARAMETERS;
  return {
    stored: withErrorContext(path, () => readRecord(parameters, options, ['options'])),
    read: (reader) => withErrorContext(path, () => reader(definition)),
  };
}
