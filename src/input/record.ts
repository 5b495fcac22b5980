/** Reads objects of declared parameters, forgiving letter case and refusing unknown keys. */
import { describe, InputError, kindOf, refusal, spellPath, type Path } from './error.ts';
import { matchName, suggestName } from './names.ts';
import type { JsonSchema, Parameter, Parameters, Resolved } from './parameter.ts';

export type Entries = Readonly<Record<string, unknown>>;

export function isRecord(value: unknown): value is Entries {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !ArrayBuffer.isView(value);
}

/** A Promise or a Blob has no keys, and would otherwise pass for a record that leaves every value to its default. */
export function asRecord(given: unknown, path: Path): Entries {
  if (isRecord(given) && (kindOf(given) === 'Object' || kindOf(given) === 'Module')) return given;
  if (path.length > 0) throw refusal(path, given, 'an object');
  throw new InputError(`expected an object of named values, but found ${describe(given)}`);
}

/** The value under `key` in any letter case, for deciding how the rest of a record is to be read. */
export function peek(given: Entries, key: string): unknown {
  const found = matchName(key, Object.keys(given));
  return found === undefined ? undefined : given[found];
}

const placeOf = (path: Path): string => (path.length > 0 ? ` in ${spellPath(path)}` : '');

export function unknownKey(key: string, names: readonly string[], path: Path): InputError {
  return new InputError(`unknown key ${describe(key)}${placeOf(path)}; ${suggestName(key, names)}`, [...path, key]);
}

/** The record with each key spelled as in `names`. */
export function readKeys(given: unknown, names: readonly string[], path: Path): Entries {
  const entries: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(asRecord(given, path))) {
    const name = matchName(key, names);
    if (name === undefined && key === '$schema' && path.length === 0)
      throw new InputError('this is a saved file, not options; open it with loadDefinition or loadGalaxy', [key]);
    if (name === undefined) throw unknownKey(key, names, path);
    if (name in entries) throw new InputError(`"${name}" is given twice${placeOf(path)}; keep one`, [...path, key]);
    entries[name] = value;
  }
  return entries;
}

function declaredEntries(declared: Parameters, given: unknown, path: Path): Entries {
  if (given === undefined) return {};
  const record = asRecord(given, path);
  for (const key in record) if (!Object.hasOwn(declared, key)) return readKeys(record, Object.keys(declared), path);
  return record;
}

/** Every declared value, with defaults for those left out. */
export function readRecord<Declared extends Parameters>(
  declared: Declared,
  given: unknown,
  path: Path = [],
): Resolved<Declared> {
  const entries = declaredEntries(declared, given, path);
  const values: Record<string, unknown> = {};
  for (const key in declared) {
    const parameter = declared[key];
    const useDefault = entries[key] === undefined && parameter.default !== undefined;
    values[key] = useDefault ? parameter.default : parameter.read(entries[key], path, key);
  }
  return Object.freeze(values) as Resolved<Declared>;
}

export function recordSchema(declared: Parameters): JsonSchema {
  const properties = Object.entries(declared).map(([key, parameter]) => {
    const description = parameter.unit ? `${parameter.meaning} (${parameter.unit})` : parameter.meaning;
    return [key, { description, default: parameter.default, ...parameter.schema }] as const;
  });
  return { type: 'object', properties: Object.fromEntries(properties), additionalProperties: false };
}

/** A nested object of parameters, all of which must be known or have defaults. */
export function group<Declared extends Parameters>(meaning: string, members: Declared): Parameter<Resolved<Declared>> {
  return {
    meaning,
    members,
    allowed: 'an object',
    schema: recordSchema(members),
    read: (given: unknown, parent: Path, key: string | number): Resolved<Declared> =>
      readRecord(members, asRecord(given, [...parent, key]), [...parent, key]),
  };
}

/** A nested object in which any parameter may be left out, to override some values of a whole. */
export function overrides<Declared extends Parameters>(
  meaning: string,
  members: Declared,
): Parameter<Partial<Resolved<Declared>>> {
  return {
    ...group(meaning, members),
    read(given: unknown, parent: Path, key: string | number): Partial<Resolved<Declared>> {
      const path = [...parent, key];
      const entries = declaredEntries(members, given, path);
      // In their declared order, so that equal values are saved as equal text.
      const names = Object.keys(members).filter((name) => entries[name] !== undefined);
      const values = names.map((name) => [name, members[name].read(entries[name], path, name)]);
      return Object.freeze(Object.fromEntries(values)) as Partial<Resolved<Declared>>;
    },
  };
}

/** Lets a group be `null`, which stands for `nothing`. */
export function orNull<Value>(parameter: Parameter<Value>, nothing: string): Parameter<Value | null> {
  const allowed = `an object, or null for ${nothing}`;
  return {
    ...parameter,
    allowed,
    schema: { ...parameter.schema, type: ['object', 'null'] },
    read(given: unknown, parent: Path, key: string | number): Value | null {
      if (given === null) return null;
      if (isRecord(given)) return parameter.read(given, parent, key);
      throw refusal([...parent, key], given, allowed);
    },
  };
}

export function readList(given: unknown, most: number, path: Path): readonly unknown[] {
  if (Array.isArray(given) && given.length <= most) return Array.from(given as unknown[]);
  throw refusal(path, given, `a list of at most ${most}`);
}

/** Up to `most` items; empty unless given. */
export function list<Item>(item: Parameter<Item>, most: number): Parameter<readonly Item[]> {
  return {
    meaning: item.meaning,
    members: item.members,
    default: Object.freeze([]),
    allowed: `a list of at most ${most}`,
    schema: { type: 'array', items: item.schema, maxItems: most },
    read(given: unknown, parent: Path, key: string | number): readonly Item[] {
      const path = [...parent, key];
      return Object.freeze(readList(given, most, path).map((value, index) => item.read(value, path, index)));
    },
  };
}

/** Runs `action`, naming `operation` at the start of any refusal. */
export function withErrorContext<Result>(operation: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${operation}: ${error.message}`, error.path) : error;
  }
}
