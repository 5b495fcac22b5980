/** The page's state, as the part of its URL after `#`: `view=planet&seed=7&relief.gain=0.4`. */
import { InputError, refusal } from '../../input/error.ts';
import { matchName } from '../../input/names.ts';
import { isRecord, type Entries } from '../../input/record.ts';

/** Only what differs from the defaults, by dotted path. */
export type Address = ReadonlyMap<string, unknown>;

/** A path whose value is undefined is removed. */
export type Changes = Readonly<Record<string, unknown>>;

/** In any letter case, as keys are read. */
const isWithin = (path: string, outer: string): boolean =>
  `${path}.`.toLowerCase().startsWith(`${outer}.`.toLowerCase());

/** Numbers and flags stay as text, which every parameter reads. */
function readValue(path: string, text: string): unknown {
  if (/(^|\.)seed$/i.test(path) || !/^([[{]|null$)/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw refusal([path], text, 'valid JSON');
  }
}

export function readAddress(hash: string, onRefusal: (error: unknown) => void): Address {
  let address: Address = new Map();
  for (const [path, text] of new URLSearchParams(hash.replace(/^#/, ''))) {
    try {
      address = changed(address, { [path]: readValue(path, text) });
    } catch (error) {
      onRefusal(error);
    }
  }
  return address;
}

export function writeAddress(address: Address): string {
  const escape = (text: string): string =>
    encodeURIComponent(text).replace(/%(5B|5D|7B|7D|2C|3A)/g, decodeURIComponent);
  const pairs = [...address].map(
    ([path, value]) => `${escape(path)}=${escape(typeof value === 'string' ? value : JSON.stringify(value))}`,
  );
  return `#${pairs.join('&')}`;
}

/** A group is held as its members, so that one of them can change and leave the rest. */
function leavesOf(path: string, value: unknown): [string, unknown][] {
  const members = isRecord(value) ? Object.entries(value) : [];
  return members.length > 0 ? members.flatMap(([key, inner]) => leavesOf(`${path}.${key}`, inner)) : [[path, value]];
}

/** A change replaces every value under its path, and any single value, such as null, that stood for an enclosing group. */
export function changed(address: Address, changes: Changes): Address {
  const next = new Map(address);
  for (const [path, value] of Object.entries(changes)) {
    const leaves = new Map(value === undefined ? [] : leavesOf(path, value));
    for (const old of next.keys())
      if (!leaves.has(old) && (isWithin(old, path) || isWithin(path, old))) next.delete(old);
    for (const [leaf, inner] of leaves) next.set(leaf, inner);
  }
  return next;
}

/** The address without the value that `error` refuses, or an empty address if that value cannot be identified. */
export function withoutRefused(address: Address, error: unknown): Address {
  const refused = error instanceof InputError ? error.path.join('.') : '';
  const kept = [...address].filter(([path]) => !isWithin(path, refused) && !isWithin(refused, path));
  return new Map(kept.length < address.size ? kept : []);
}

/** Expands the dotted paths into a nested options object. */
export function nested(address: Address): Entries {
  // With no prototype, `__proto__` is a key like any other, and is refused as unknown.
  const blank = (): Record<string, unknown> => Object.create(null) as Record<string, unknown>;
  const top = blank();
  for (const [path, value] of address) {
    const keys = path.split('.');
    const holder = keys
      .slice(0, -1)
      .reduce((outer, key) => (outer[matchName(key, Object.keys(outer)) ?? key] ??= blank()) as typeof top, top);
    holder[keys[keys.length - 1]] = value;
  }
  return top;
}
