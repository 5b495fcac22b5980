/**
 * A frame holds the fast-changing columns of one scene: a little-endian uint32 length, a JSON descriptor of that many
 * bytes, and then the columns, whose offsets count from the descriptor's end.
 */
import type { FrameDescriptor } from './messages.ts';

export interface Frame {
  readonly scene: string;
  readonly tick: number;
  readonly ids: Uint32Array;
  /** x, y, z for each id. */
  readonly positions: Float32Array;
  /** Yaw and pitch for each id. */
  readonly headings: Float32Array;
  /** x, y, z for each id, in units a second. */
  readonly velocities: Float32Array;
}

const WORD = 4;
const COLUMNS = [
  { name: 'ids', type: 'uint32', width: 1 },
  { name: 'positions', type: 'float32', width: 3 },
  { name: 'headings', type: 'float32', width: 2 },
  { name: 'velocities', type: 'float32', width: 3 },
] as const;

export function encodeFrame(frame: Frame): Uint8Array {
  let size = 0;
  const columns = COLUMNS.map((column) => {
    const offset = size;
    size += frame[column.name].byteLength;
    return { ...column, offset };
  });
  const descriptor: FrameDescriptor = { scene: frame.scene, tick: frame.tick, count: frame.ids.length, columns };
  const text = new TextEncoder().encode(JSON.stringify(descriptor));
  const start = WORD + Math.ceil(text.length / WORD) * WORD;
  const bytes = new Uint8Array(start + size).fill(0x20, WORD, start);
  new DataView(bytes.buffer).setUint32(0, start - WORD, true);
  bytes.set(text, WORD);
  for (const { name, offset } of columns) {
    bytes.set(new Uint8Array(frame[name].buffer, frame[name].byteOffset, frame[name].byteLength), start + offset);
  }
  return bytes;
}

export function decodeFrame(buffer: ArrayBuffer): Frame {
  const length = new DataView(buffer).getUint32(0, true);
  const text = new TextDecoder().decode(new Uint8Array(buffer, WORD, length));
  const { scene, tick, count, columns } = JSON.parse(text) as FrameDescriptor;
  const views = columns.map(({ name, type, width, offset }) => {
    const View = type === 'uint32' ? Uint32Array : Float32Array;
    return [name, new View(buffer, WORD + length + offset, count * width)];
  });
  return { ...(Object.fromEntries(views) as Omit<Frame, 'scene' | 'tick'>), scene, tick };
}
