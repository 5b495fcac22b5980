/** Finds the definition that an exported GLB carries. Only the file's header and its JSON chunk are read. */
import { describe, InputError } from '../input/error.ts';
import { isRecord, type Entries } from '../input/record.ts';
import { MAX_FILE_BYTES } from './text.ts';

/** The version of `extras.terrella` that this release writes. It reads every earlier one. */
export const EMBED_FORMAT = 1;

/** What a GLB holds under `extras.terrella`. */
export interface Embedded {
  readonly format: number;
  readonly definition: Entries;
  /** The options of `exportBody`, unchecked. */
  readonly options: Entries;
}

/** Five 32-bit words: "glTF", the version, the file's length, then the first chunk's length and type. */
export const GLB_HEADER_BYTES = 20;
const JSON_CHUNK = 0x4e4f534a;

const damaged = (how: string): InputError => new InputError(`the GLB is damaged: ${how}`);

export function isGlb(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, 4)) === 'glTF';
}

/** From a GLB's header: how many bytes from the start of the file `readEmbedded` needs. */
export function headLength(header: Uint8Array, fileLength: number): number {
  if (!isGlb(header)) throw new InputError('this is not a GLB: it does not start with "glTF"');
  if (header.length < GLB_HEADER_BYTES) throw damaged(`it has only ${fileLength} bytes`);
  const words = new DataView(header.buffer, header.byteOffset, GLB_HEADER_BYTES);
  const [version, length, jsonLength, chunkType] = [4, 8, 12, 16].map((at) => words.getUint32(at, true));
  if (version !== 2) throw new InputError(`the GLB is of glTF version ${version}; expected 2`);
  if (length > fileLength) throw damaged(`it has ${fileLength} of its ${length} bytes`);
  if (chunkType !== JSON_CHUNK || GLB_HEADER_BYTES + jsonLength > length) throw damaged('it has no whole JSON chunk');
  if (jsonLength > MAX_FILE_BYTES) {
    throw new InputError(`the GLB has ${jsonLength} bytes of JSON; the limit is ${MAX_FILE_BYTES}`);
  }
  return GLB_HEADER_BYTES + jsonLength;
}

function parseChunk(chunk: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(chunk));
  } catch {
    throw damaged('its JSON cannot be read');
  }
}

/** `head` is the whole file, or its first `headLength` bytes. */
export function readEmbedded(head: Uint8Array, fileLength = head.length): Embedded {
  const gltf = parseChunk(head.subarray(GLB_HEADER_BYTES, headLength(head, fileLength)));
  const embedded = isRecord(gltf) && isRecord(gltf.extras) ? gltf.extras.terrella : undefined;
  if (!isRecord(embedded)) {
    throw new InputError('the GLB holds no definition; expected one exported by Terrella and not saved again since');
  }
  const { format, definition, options } = embedded;
  if (typeof format !== 'number' || !Number.isInteger(format) || format < 1) {
    throw damaged(`extras.terrella.format is ${describe(format)}`);
  }
  if (format > EMBED_FORMAT) {
    throw new InputError(
      `the GLB's format is ${format}, but this Terrella reads formats up to ${EMBED_FORMAT}; update Terrella`,
    );
  }
  if (!isRecord(definition)) throw damaged(`extras.terrella.definition is ${describe(definition)}`);
  if (!isRecord(options)) throw damaged(`extras.terrella.options is ${describe(options)}`);
  return { format, definition, options };
}
