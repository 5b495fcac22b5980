/** Users' own nodes. Each is traced once and from then on is data, so it travels with any field that holds it. */
import { InputError, refusal, type Path } from '../../input/error.ts';
import { frozen } from '../../input/frozen.ts';
import * as declared from '../../input/parameter.ts';
import type { Parameter, Vector3 } from '../../input/parameter.ts';
import { asRecord, readKeys, readList, readRecord, withErrorContext } from '../../input/record.ts';
import { seed, type Seed } from '../../input/seed.ts';
import type { Routine } from '../../kernel/ir/ir.ts';
import type { Type } from '../../kernel/ir/operations.ts';
import { bundleValues } from '../../kernel/language/control.ts';
import { call, scalar, Scalar, trace, type Int, type Value } from '../../kernel/language/values.ts';
import { vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { repeat, rewrite } from '../../kernel/passes/replay.ts';
import { Random } from '../../math/random.ts';
import { createFromArguments, type Field, type FieldLike } from '../field.ts';
import { inheritedTraits, LIMITS, nodeType, type NodeType, type Sampler } from '../node.ts';
import { inputPlaceholder, MAX_CODE_LINES, readCode, writeCode } from '../saving/code.ts';

/** A number or a vector, as its default shows, or `'seed'` for a seed that reaches the kernel as a salt for noise. */
export type NodeParameter =
  | 'seed'
  | {
      readonly default: number | Vector3;
      readonly min?: number;
      readonly max?: number;
      readonly unit?: string;
      readonly meaning?: string;
    };

type Kind<Declared, OfSeed, OfNumber, OfVector> = Declared extends 'seed'
  ? OfSeed
  : Declared extends { readonly default: number }
    ? OfNumber
    : OfVector;

export interface NodeDefinition<Declared extends Record<string, NodeParameter>> {
  readonly name: string;
  readonly parameters?: Declared;
  /** How many fields it takes. The kernel may read each wherever it likes. */
  readonly inputs?: number;
  /** Runs once, to trace the node. Write it with the functions of `terrella/kernel`. */
  readonly kernel: (
    point: Vec3,
    parameters: { readonly [Name in keyof Declared]: Kind<Declared[Name], Int, Scalar, Vec3> },
    ...inputs: Sampler[]
  ) => Scalar;
}

export type NodeOptions<Declared> = { readonly [Name in keyof Declared]?: Kind<Declared[Name], Seed, number, Vector3> };

/** Takes the node's inputs, and then perhaps its options. */
export type NodeFactory<Declared> = (...args: FieldLike[] | [...FieldLike[], NodeOptions<Declared>]) => Field;

/** A user's kernel does not say how fine it is. This matters only to queries, and only where its bounds prove nothing. */
const ASSUMED_FEATURE_SIZE = 0.01;
const MAX_PARAMETERS = 64;
const NAME = /^[A-Za-z]\w{0,63}$/;

const text = (meaning: string): Parameter<string | undefined> =>
  declared.optional(
    declared.declare({ meaning, allowed: 'text', schema: {} }, (given) =>
      typeof given === 'string' ? given : undefined,
    ),
  );
const limit = (fallback: number): Parameter<number> =>
  declared.number({ meaning: 'An end of the range', default: fallback, min: -LIMITS.magnitude, max: LIMITS.magnitude });

const ABOUT = {
  min: limit(-LIMITS.magnitude),
  max: limit(LIMITS.magnitude),
  unit: text('Its unit'),
  meaning: text('Its use'),
};
const INPUTS = declared.integer({ meaning: 'How many fields it takes', default: 0, min: 0, max: 16 });

interface Slot {
  readonly name: string;
  readonly layout: 'i32' | 'f32' | 'vec3';
  readonly parameter: Parameter<unknown>;
  readonly saved: NodeParameter;
}

function readSlot(name: string, given: unknown, path: Path): Slot {
  if (!NAME.test(name) || name in Object.prototype)
    throw refusal(path, name, 'a name of letters, digits and underscores');
  if (given === 'seed') return { name, layout: 'i32', parameter: seed, saved: given };
  const { default: fallback, ...rest } = readKeys(given, ['default', ...Object.keys(ABOUT)], path);
  const about = readRecord(ABOUT, rest, path);
  const range = { ...about, meaning: about.meaning ?? name };
  const isVector = Array.isArray(fallback);
  const parameter = isVector ? declared.vector(range) : declared.number(range);
  const value = parameter.read(fallback, path, 'default');
  const saved = { default: value, ...about };
  return { name, layout: isVector ? 'vec3' : 'f32', parameter: { ...parameter, default: value }, saved };
}

interface Outline {
  readonly name: string;
  readonly slots: readonly Slot[];
  /** Of the point, and then of every component of every parameter. */
  readonly types: readonly Type[];
  readonly placeholders: readonly Routine[];
}

function readOutline({ name, parameters = {}, inputs = 0 }: Record<string, unknown>, path: Path): Outline {
  if (typeof name !== 'string' || !NAME.test(name)) {
    throw refusal([...path, 'name'], name, 'a name of letters, digits and underscores');
  }
  const where = [...path, 'parameters'];
  // Saved code refers to parameters by index, and tools that handle JSON may put keys in any order.
  const entries = Object.entries(asRecord(parameters, where)).sort(([a], [b]) => (a < b ? -1 : 1));
  readList(entries, MAX_PARAMETERS, where);
  const slots = entries.map(([key, given]) => readSlot(key, given, [...where, key]));
  const layouts = ['vec3' as const, ...slots.map(({ layout }) => layout)];
  const types = layouts.flatMap((layout): Type[] => (layout === 'vec3' ? ['f32', 'f32', 'f32'] : [layout]));
  const placeholders = Array.from({ length: INPUTS.read(inputs, path, 'inputs') }, (_, index) =>
    inputPlaceholder(index),
  );
  return { name, slots, types, placeholders };
}

function customType({ name, slots, types, placeholders }: Outline, lines: unknown, path: Path): NodeType {
  const where = [...path, 'code'];
  const routine = readCode(readList(lines, MAX_CODE_LINES, where), types, placeholders, where);
  const code = writeCode(routine);
  const each = <Item>(pick: (slot: Slot) => Item): Record<string, Item> =>
    Object.fromEntries(slots.map((slot) => [slot.name, pick(slot)]));
  const variant = `${types.join()} ${code.join()}`;

  return nodeType({
    name,
    meaning: name,
    parameters: each((slot) => slot.parameter),
    arity: [placeholders.length, placeholders.length],
    layout: each((slot) => slot.layout),
    saved: frozen({ name, parameters: each((slot) => slot.saved), inputs: placeholders.length, code }),
    instructions: code.length,
    variant: () => variant,
    inputBounds: () => undefined,
    traits: (_, { inputs }) => ({ featureSize: Math.min(ASSUMED_FEATURE_SIZE, inheritedTraits(inputs).featureSize) }),
    pack: (values) =>
      each(({ name, layout }) =>
        layout === 'i32' ? new Random(values[name] as Seed, name).word() : (values[name] as number),
      ),
    kernel: (point, uniforms, inputs) =>
      rewrite<Value>(routine, [...point.components, ...bundleValues(uniforms)], {
        instruction: repeat,
        call(callee, args) {
          const index = placeholders.indexOf(callee);
          return index < 0 ? call(callee, args) : [inputs[index](vec3(...(args as Vec3['components'])))];
        },
      })[0] as Scalar,
  });
}

/** The kind of node that `saveField` wrote at `path`. */
export function readCustomType(given: unknown, path: Path): NodeType {
  const entries = readKeys(given, ['name', 'parameters', 'inputs', 'code'], path);
  return customType(readOutline(entries, path), entries.code, path);
}

function traceKernel({ name, slots, types, placeholders }: Outline, kernel: unknown): Routine {
  if (typeof kernel !== 'function') throw refusal(['kernel'], kernel, 'a function');
  return trace(name, types, (args) => {
    const takeVector = (): Vec3 => vec3(...(args.splice(0, 3) as Vec3['components']));
    const point = takeVector();
    const parameters = slots.map((slot) => [slot.name, slot.layout === 'vec3' ? takeVector() : args.shift()]);
    const inputs = placeholders.map((input) => (at: Vec3) => call(input, at.components)[0]);
    const result: unknown = Reflect.apply(kernel, undefined, [point, Object.fromEntries(parameters), ...inputs]);
    if (result instanceof Scalar || typeof result === 'number') return [scalar(result)];
    throw new InputError('the kernel must return a scalar');
  });
}

/** Makes a new kind of node. Its gradient, bounds, SIMD code and saved form are all derived from `kernel`. */
export function defineNode<const Declared extends Record<string, NodeParameter> = Record<never, never>>(
  definition: NodeDefinition<Declared>,
): NodeFactory<Declared> {
  const type = withErrorContext('defineNode', () => {
    const entries = readKeys(definition, ['name', 'parameters', 'inputs', 'kernel'], []);
    const outline = readOutline(entries, []);
    return customType(outline, writeCode(traceKernel(outline, entries.kernel)), []);
  });
  return (...args) => createFromArguments(type, args);
}
