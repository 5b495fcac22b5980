/** The kinds of value that a galaxy file is made of. */
import {
  declare,
  integer,
  number,
  toNumber,
  type Parameter,
  type Parameters,
  type Resolved,
} from '../../input/parameter.ts';
import { group, list } from '../../input/record.ts';
import type { Point } from '../types.ts';

const LARGEST = 1e9;
const LONGEST_TEXT = 200;

export const index = (meaning: string): Parameter<number> => integer({ meaning, min: 0, max: 65_535 });

export const size = (meaning: string): Parameter<number> => number({ meaning, min: 0, max: LARGEST });

export const signed = (meaning: string, most = LARGEST): Parameter<number> =>
  number({ meaning, min: -most, max: most });

export function text(meaning: string): Parameter<string> {
  const schema = { type: 'string', minLength: 1, maxLength: LONGEST_TEXT };
  return declare({ meaning, allowed: `text of 1 to ${LONGEST_TEXT} characters`, schema }, (given) =>
    typeof given === 'string' && given.trim() !== '' && given.length <= LONGEST_TEXT ? given : undefined,
  );
}

export function point(meaning: string): Parameter<Point> {
  const schema = { type: 'array', items: { type: 'number' }, minItems: 2, maxItems: 2 };
  return declare<Point>({ meaning, allowed: '[x, y], within ±1e9', schema }, (given) => {
    if (!Array.isArray(given) || given.length !== 2) return undefined;
    const [x, y] = [toNumber(given[0]), toNumber(given[1])];
    return Math.abs(x) <= LARGEST && Math.abs(y) <= LARGEST ? [x, y] : undefined;
  });
}

export function pair<Item>(item: Parameter<Item>): Parameter<readonly [Item, Item]> {
  const schema = { type: 'array', items: item.schema, minItems: 2, maxItems: 2 };
  const two = declare({ meaning: item.meaning, allowed: 'a list of two', schema }, (given) =>
    Array.isArray(given) && given.length === 2 ? (given as unknown[]) : undefined,
  );
  return {
    meaning: two.meaning,
    allowed: two.allowed,
    schema,
    read(given, parent, key): readonly [Item, Item] {
      const [first, second] = two.read(given, parent, key);
      return [item.read(first, [...parent, key], 0), item.read(second, [...parent, key], 1)];
    },
  };
}

export function nullable<Value>(parameter: Parameter<Value>): Parameter<Value | null> {
  return {
    ...parameter,
    schema: { anyOf: [parameter.schema, { type: 'null' }] },
    read: (given, parent, key): Value | null => (given === null ? null : parameter.read(given, parent, key)),
  };
}

/** Removes a parameter's default, which would silently replace a stored value that is missing. */
export const required = <Value>(parameter: Parameter<Value>): Parameter<Value> => ({
  ...parameter,
  default: undefined,
});

export function table<Declared extends Parameters>(
  meaning: string,
  most: number,
  members: Declared,
): Parameter<readonly Resolved<Declared>[]> {
  return list(group(meaning, members), most);
}
