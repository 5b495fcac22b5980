/** Checks the bulk arguments of queries. */
import { InputError, kindOf, refusal } from '../input/error.ts';
import { declare, number, optional, vector } from '../input/parameter.ts';
import { isRecord, readRecord } from '../input/record.ts';
import type { Box } from '../math/vector.ts';
import { LIMITS } from './node.ts';

export const FOOTPRINT = number({
  meaning: 'The spacing of the samples. Detail too fine for it is left out; zero keeps all',
  default: 0,
  min: 0,
  max: LIMITS.magnitude,
});

export const SAMPLE_OPTIONS = {
  footprint: FOOTPRINT,
  out: optional(
    declare({ meaning: 'Where to write the results', allowed: 'a Float32Array', schema: {} }, (given) =>
      given instanceof Float32Array ? given : undefined,
    ),
  ),
};

/** The numbers as float32, copied only if they are not that already. */
export function readFloats(given: unknown, name: string): Float32Array {
  if (given instanceof Float32Array) return given;
  const isTyped = ArrayBuffer.isView(given) && 'length' in given && !kindOf(given).startsWith('Big');
  const isListLike =
    Array.isArray(given) || (isRecord(given) && Object.hasOwn(given, '0') && Number.isInteger(given.length));
  if (!isTyped && !isListLike) throw refusal([name], given, 'a flat array of numbers');
  const values = given as unknown[];
  const stray = isTyped ? -1 : Array.prototype.findIndex.call(values, (value) => typeof value !== 'number');
  if (stray >= 0) throw refusal([name, stray], values[stray], 'a number, in one flat array');
  return new Float32Array(values as number[]);
}

export function readTriples(given: unknown, name: string): Float32Array {
  const triples = readFloats(given, name);
  if (triples.length % 3 === 0) return triples;
  throw new InputError(`${name} has ${triples.length} numbers; expected x, y, z triples`, [name]);
}

/** The first `length` elements of the caller's array, or a new one. */
export function readOut(out: Float32Array | undefined, length: number): Float32Array {
  if (!out) return new Float32Array(length);
  if (out.length < length)
    throw new InputError(`out has room for ${out.length} numbers; ${length} are needed`, ['out']);
  return out.length === length ? out : out.subarray(0, length);
}

const corner = (meaning: string): ReturnType<typeof vector> => vector({ meaning, min: -3e38, max: 3e38 });
const BOX = { min: corner('The least corner'), max: corner('The greatest corner') };

export function readBox(given: unknown, name: string): Box {
  const box = readRecord(BOX, given, [name]);
  if (box.min.every((low, axis) => low <= box.max[axis])) return box;
  throw refusal([name, 'max'], box.max, `no less than min, [${box.min.join(', ')}], on any axis`);
}
