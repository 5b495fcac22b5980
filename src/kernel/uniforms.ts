/**
 * Carries parameters from JavaScript into a kernel through one read-only buffer of 32-bit words, so
 * that new values never need new code. A layout describes both ends: what is packed, and what is read.
 */
import type { Matrix3, Vector3 } from '../math/vector.ts';
import { loop, type Bundle } from './control.ts';
import type { Type } from './ir.ts';
import { currentBuilder, idOf, index, valueAt, type Index, type Int, type Scalar, type Value } from './values.ts';
import { vec3, type Mat3, type Vec3 } from './vec3.ts';

/** A list of one layout is a table: any number of rows of that layout. */
export type Layout =
  'f32' | 'i32' | 'index' | 'vec3' | 'mat3' | readonly [Layout] | { readonly [name: string]: Layout };

/** The JavaScript values that fill a layout. */
export type Packed<Of> = Of extends 'f32' | 'i32' | 'index'
  ? number
  : Of extends 'vec3'
    ? Vector3
    : Of extends 'mat3'
      ? Matrix3
      : Of extends readonly [infer Row]
        ? readonly Packed<Row>[]
        : { readonly [Name in keyof Of]: Packed<Of[Name]> };

/** The same values as a kernel sees them. */
export type Uniforms<Of> = Of extends 'f32'
  ? Scalar
  : Of extends 'i32'
    ? Int
    : Of extends 'index'
      ? Index
      : Of extends 'vec3'
        ? Vec3
        : Of extends 'mat3'
          ? Mat3
          : Of extends readonly [infer Row]
            ? Table<Uniforms<Row>>
            : { readonly [Name in keyof Of]: Uniforms<Of[Name]> };

export interface Table<Row> {
  /** Loops over the rows in order, carrying a state. */
  fold<State extends Bundle>(start: State, step: (state: State, row: Row) => State): State;
}

/** A table takes two words where it is declared: its length, and the address of its rows. */
const WORDS = { f32: 1, i32: 1, index: 1, vec3: 3, mat3: 9, table: 2 };

function isTable(layout: Layout): layout is readonly [Layout] {
  return Array.isArray(layout);
}

export function layoutSize(layout: Layout): number {
  if (typeof layout === 'string') return WORDS[layout];
  if (isTable(layout)) return WORDS.table;
  let size = 0;
  for (const name in layout) size += layoutSize(layout[name]);
  return size;
}

/** Reads a layout that starts `offset` words past `base`. */
export function readUniforms<Of extends Layout>(layout: Of, offset: number, base: Index = index(0)): Uniforms<Of> {
  const word = (type: Type): Value => valueAt(currentBuilder().uniform(type, idOf(base), offset++));
  const vector = (): Vec3 => vec3(word('f32') as Scalar, word('f32') as Scalar, word('f32') as Scalar);
  const read = (part: Layout): unknown => {
    if (part === 'vec3') return vector();
    if (part === 'mat3') return [vector(), vector(), vector()];
    if (typeof part === 'string') return word(part);
    if (!isTable(part)) return Object.fromEntries(Object.entries(part).map(([name, inner]) => [name, read(inner)]));
    const [length, rows] = [word('index') as Index, word('index') as Index];
    const row = (counter: Index): unknown => readUniforms(part[0], 0, counter.mul(layoutSize(part[0])).add(rows));
    const table: Table<unknown> = {
      fold: (start, step) => loop(length, start, (state, counter) => step(state, row(counter))),
    };
    return table;
  };
  return read(layout) as Uniforms<Of>;
}

const converter = new Float32Array(1);
const convertedBits = new Int32Array(converter.buffer);

function floatWord(value: number): number {
  converter[0] = value;
  return convertedBits[0];
}

/** Writes `value` at `offset` and returns the offset after it. The rows of tables are appended to `words`. */
function packPart(layout: Layout, value: unknown, words: number[], offset: number): number {
  if (layout === 'f32' || layout === 'i32' || layout === 'index') {
    words[offset] = layout === 'f32' ? floatWord(value as number) : (value as number);
    return offset + 1;
  }
  if (typeof layout === 'string') {
    for (const part of value as unknown[]) offset = packPart(layout === 'mat3' ? 'vec3' : 'f32', part, words, offset);
    return offset;
  }
  if (isTable(layout)) {
    const rows = value as unknown[];
    let next = words.length;
    words[offset] = rows.length;
    words[offset + 1] = next;
    for (let count = rows.length * layoutSize(layout[0]); count > 0; count--) words.push(0);
    for (const row of rows) next = packPart(layout[0], row, words, next);
    return offset + WORDS.table;
  }
  for (const name in layout) offset = packPart(layout[name], (value as Record<string, unknown>)[name], words, offset);
  return offset;
}

/** The buffer for several layouts that lie one after another from address zero. */
export function packUniforms(layouts: readonly Layout[], values: readonly unknown[]): Int32Array {
  const words: number[] = [];
  for (const layout of layouts) for (let count = layoutSize(layout); count > 0; count--) words.push(0);
  layouts.reduce<number>((offset, layout, place) => packPart(layout, values[place], words, offset), 0);
  return new Int32Array(words);
}
