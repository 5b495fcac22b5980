/**
 * A parameter is declared once, by one of the functions here. Validation, the JSON Schema and the
 * reference page all read that declaration.
 */
import { refusal, type Path } from './error.ts';
import { readName } from './names.ts';

export type JsonSchema = Readonly<Record<string, unknown>>;

export interface Parameter<Value> {
  readonly meaning: string;
  readonly unit?: string;
  /** Absent where the value is required or worked out from others. */
  readonly default?: Value;
  /** What is allowed, in words that follow "expected". */
  readonly allowed: string;
  readonly schema: JsonSchema;
  /** The parameters inside a group, or inside each item of a list. */
  readonly members?: Parameters;
  /** Validates a value that lies at `key` under `parent`. */
  read(given: unknown, parent: Path, key: string | number): Value;
}

export type Parameters = Readonly<Record<string, Parameter<unknown>>>;

/** The values of a set of parameters, once every one is known. */
export type Resolved<Declared extends Parameters> = {
  readonly [Key in keyof Declared]: ReturnType<Declared[Key]['read']>;
};

export interface NumberRange {
  readonly meaning: string;
  readonly unit?: string;
  readonly default?: number;
  readonly min: number;
  readonly max: number;
}

export type Vector3 = readonly [x: number, y: number, z: number];

/** Builds a parameter from a function that returns the clean value, or nothing for a bad one. */
export function declare<Value>(
  about: Omit<Parameter<Value>, 'read'>,
  clean: (given: unknown) => Value | undefined,
): Parameter<Value> {
  return {
    ...about,
    read(given: unknown, parent: Path, key: string | number): Value {
      const value = clean(given);
      if (value === undefined) throw refusal([...parent, key], given, about.allowed);
      return value;
    },
  };
}

const DECIMAL = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

/** A number, quoted or not; NaN for anything else. Negative zero becomes zero, as it would in JSON. */
export function toNumber(given: unknown): number {
  if (typeof given === 'number') return given + 0;
  return typeof given === 'string' && DECIMAL.test(given) ? Number(given) + 0 : NaN;
}

function within(given: unknown, min: number, max: number): number | undefined {
  const value = toNumber(given);
  return value >= min && value <= max ? value : undefined;
}

export function number({ min, max, ...about }: NumberRange): Parameter<number> {
  const schema = { type: 'number', minimum: min, maximum: max };
  return declare({ ...about, allowed: `a number from ${min} to ${max}`, schema }, (given) => within(given, min, max));
}

export function integer({ min, max, ...about }: NumberRange): Parameter<number> {
  const schema = { type: 'integer', minimum: min, maximum: max };
  return declare({ ...about, allowed: `a whole number from ${min} to ${max}`, schema }, (given) =>
    Number.isInteger(toNumber(given)) ? within(given, min, max) : undefined,
  );
}

/** One of a few numbers. */
export function step(about: { meaning: string; default?: number; steps: readonly number[] }): Parameter<number> {
  const { steps, ...rest } = about;
  return declare({ ...rest, allowed: `one of ${steps.join(', ')}`, schema: { enum: steps } }, (given) =>
    steps.find((value) => value === toNumber(given)),
  );
}

function toVector(given: unknown, min: number, max: number): Vector3 | undefined {
  const list = Array.isArray(given) || given instanceof Float32Array || given instanceof Float64Array;
  if (!list || given.length !== 3) return undefined;
  const [x, y, z] = [within(given[0], min, max), within(given[1], min, max), within(given[2], min, max)];
  return x === undefined || y === undefined || z === undefined ? undefined : Object.freeze([x, y, z] as const);
}

export function vector(about: Omit<NumberRange, 'default'> & { readonly default?: Vector3 }): Parameter<Vector3> {
  const { min, max, ...rest } = about;
  const schema = { type: 'array', items: { type: 'number', minimum: min, maximum: max }, minItems: 3, maxItems: 3 };
  return declare({ ...rest, allowed: `[x, y, z], each from ${min} to ${max}`, schema }, (given) =>
    toVector(given, min, max),
  );
}

export type Range = readonly [least: number, greatest: number];

export function range(about: Omit<NumberRange, 'default'> & { readonly default?: Range }): Parameter<Range> {
  const { min, max, ...rest } = about;
  const schema = { type: 'array', items: { type: 'number', minimum: min, maximum: max }, minItems: 2, maxItems: 2 };
  return declare({ ...rest, allowed: `[least, greatest], in that order, from ${min} to ${max}`, schema }, (given) => {
    if (!Array.isArray(given) || given.length !== 2) return undefined;
    const [least, greatest] = [within(given[0], min, max), within(given[1], min, max)];
    const isOrdered = least !== undefined && greatest !== undefined && least <= greatest;
    return isOrdered ? Object.freeze([least, greatest] as const) : undefined;
  });
}

/** A vector whose length does not matter, so long as it has one. */
export function direction(about: { meaning: string; default?: Vector3 }): Parameter<Vector3> {
  const LONGEST = 1e18;
  const { schema } = vector({ ...about, min: -LONGEST, max: LONGEST });
  return declare({ ...about, allowed: '[x, y, z], not all zero, within ±1e18', schema }, (given) => {
    const value = toVector(given, -LONGEST, LONGEST);
    return value?.some((component) => Math.abs(component) > 1 / LONGEST) ? value : undefined;
  });
}

export function flag(about: { meaning: string; default?: boolean }): Parameter<boolean> {
  return declare({ ...about, allowed: 'true or false', schema: { type: 'boolean' } }, (given) => {
    if (typeof given === 'boolean') return given;
    return typeof given === 'string' && /^(true|false)$/i.test(given) ? given.toLowerCase() === 'true' : undefined;
  });
}

export function choice<const Name extends string>(about: {
  meaning: string;
  default?: NoInfer<Name>;
  names: readonly Name[];
}): Parameter<Name> {
  const { names, ...rest } = about;
  return {
    ...rest,
    allowed: `one of ${names.join(', ')}`,
    schema: { enum: names },
    read: (given: unknown, parent: Path, key: string | number): Name => readName(given, names, [...parent, key]),
  };
}

export function color(about: { meaning: string }): Parameter<string> {
  const pattern = '^#([0-9a-fA-F]{2}){3,4}$';
  const valid = new RegExp(pattern);
  const allowed = 'an sRGB colour as "#rrggbb" or "#rrggbbaa"';
  return declare({ ...about, allowed, schema: { type: 'string', pattern } }, (given) =>
    typeof given === 'string' && valid.test(given) ? given.toLowerCase() : undefined,
  );
}

/** Lets a parameter with no default be left out. */
export function optional<Value>(parameter: Parameter<Value>): Parameter<Value | undefined> {
  return {
    ...parameter,
    read: (given: unknown, parent: Path, key: string | number): Value | undefined =>
      given === undefined ? undefined : parameter.read(given, parent, key),
  };
}

export function callback<Action>(meaning: string): Parameter<Action | undefined> {
  return optional(
    declare({ meaning, allowed: 'a function', schema: {} }, (given) =>
      typeof given === 'function' ? (given as Action) : undefined,
    ),
  );
}
