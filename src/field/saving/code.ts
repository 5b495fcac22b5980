/**
 * The saved form of a user's kernel: one line of text for each instruction, such as `mul 3 7`.
 * Loading replays the lines through the builder, so loaded code is checked exactly as traced code is.
 */
import { describe, InputError, spellPath, type Path } from '../../input/error.ts';
import { toNumber } from '../../input/parameter.ts';
import type { Builder } from '../../kernel/ir/builder.ts';
import { enclosingBlocks, type Instruction, type Routine } from '../../kernel/ir/ir.ts';
import { isOperation, type Type } from '../../kernel/ir/operations.ts';
import { call, constant, currentBuilder, trace, typeOf, type Value } from '../../kernel/language/values.ts';
import { repeat } from '../../kernel/passes/replay.ts';
import { CELLULAR_PRIMITIVES } from '../../noise/cellular.ts';
import { SIMPLEX_PRIMITIVES } from '../../noise/simplex.ts';

export const MAX_CODE_LINES = 20_000;

/** The most instructions that a user's kernel may run for one point, with its loops counted out. */
const MAX_STEPS = 10_000_000;

/** Stands in the IR for the input numbered `place`, until a graph supplies it. */
export function inputPlaceholder(index: number): Routine {
  return trace(`input${index}`, ['f32', 'f32', 'f32'], ([x]) => [x]);
}

function findPrimitive(name: string): Routine | undefined {
  const cellular = Object.values(CELLULAR_PRIMITIVES).flatMap((outputs) => Object.values(outputs));
  return [...Object.values(SIMPLEX_PRIMITIVES), ...cellular].find((primitive) => primitive.name === name)?.routine();
}

function writeLine({ op, type, args, immediate, callee }: Instruction): string {
  if (op === 'constant') return `${type} ${Object.is(immediate, -0) ? '-0' : immediate}`;
  if (op === 'parameter') return `${op} ${immediate}`;
  // Every callee has one result, so `result` needs no number.
  return [op, ...(callee ? [callee.name] : []), ...args].join(' ');
}

export function writeCode({ body, results }: Routine): string[] {
  return [...body.map(writeLine), `return ${results[0]}`];
}

/** What a line leaves for later ones: a value, or something that only one kind of instruction may name. */
interface Slot {
  readonly role: 'value' | 'variable' | 'call' | 'block' | 'nothing';
  readonly value: Value;
}

const ROLES: Record<string, { takes: Slot['role'][]; gives: Slot['role'] } | undefined> = {
  variable: { takes: ['value'], gives: 'variable' },
  load: { takes: ['variable'], gives: 'value' },
  store: { takes: ['variable', 'value'], gives: 'nothing' },
  loop: { takes: ['value'], gives: 'value' },
  when: { takes: ['value'], gives: 'block' },
  result: { takes: ['call'], gives: 'value' },
  return: { takes: ['value'], gives: 'nothing' },
};

function readConstant(type: Type, text = ''): Value {
  const value = /^(-0|-?Infinity|NaN)$/.test(text) ? Number(text) : toNumber(text);
  const fits = type === 'f32' ? !Number.isNaN(value) || text === 'NaN' : value === (value & (type === 'bool' ? 1 : -1));
  if (!fits) throw new InputError(`that is not a value of type ${type}`);
  return constant(type, value);
}

function readLine(
  line: string,
  slots: readonly Slot[],
  parameters: readonly Value[],
  inputs: readonly Routine[],
): Slot {
  const [op, ...words] = line.trim().split(/\s+/);
  const operand = (word: string, role: Slot['role'] = 'value'): Value => {
    const slot = /^\d+$/.test(word) ? slots.at(Number(word)) : undefined;
    if (slot?.role !== role) throw new InputError(`${describe(word)} does not name an earlier ${role}`);
    return slot.value;
  };
  const replay = (args: Value[]): Value => repeat({ op, type: 'f32', args: [], immediate: 0 } as Instruction, args);

  if (op === 'f32' || op === 'i32' || op === 'bool' || op === 'index') {
    return { role: 'value', value: readConstant(op, words[0]) };
  }
  if (op === 'parameter') {
    const value = /^\d+$/.test(words[0]) ? parameters.at(Number(words[0])) : undefined;
    if (!value) throw new InputError('there is no such parameter');
    return { role: 'value', value };
  }
  if (op === 'call') {
    const callee = inputs.find(({ name }) => name === words[0]) ?? findPrimitive(words[0]);
    if (!callee) throw new InputError('there is no such input or primitive');
    return {
      role: 'call',
      value: call(
        callee,
        words.slice(1).map((word) => operand(word)),
      )[0],
    };
  }
  if (op === 'end') return { role: 'nothing', value: replay([]) };
  if (isOperation(op) && op !== 'bitsOf' && op !== 'fromBits') {
    return { role: 'value', value: replay(words.map((word) => operand(word))) };
  }
  const roles = Object.hasOwn(ROLES, op) ? ROLES[op] : undefined;
  if (!roles) throw new InputError('there is no such instruction');
  if (words.length !== roles.takes.length) throw new InputError(`it takes ${roles.takes.length} operands`);
  const args = words.map((word, index) => operand(word, roles.takes[index]));
  return { role: roles.gives, value: op === 'result' || op === 'return' ? args[0] : replay(args) };
}

function checkSteps(builder: Builder): void {
  const { body } = builder;
  const blocks = enclosingBlocks(body);
  const repeats = new Float64Array(body.length);
  let steps = 0;
  body.forEach(({ op, args }, id) => {
    const count = op === 'loop' ? builder.constantAt(args[0]) : 1;
    if (count === undefined) throw new InputError("a loop's count must be a fixed number");
    repeats[id] = (blocks[id] < 0 ? 1 : repeats[blocks[id]]) * Math.max(count, 1);
    steps += repeats[id];
  });
  if (steps > MAX_STEPS) throw new InputError(`its loops run more than ${MAX_STEPS} instructions for each point`);
}

export function readCode(
  lines: readonly unknown[],
  types: readonly Type[],
  inputs: readonly Routine[],
  path: Path,
): Routine {
  let place = path;
  try {
    return trace('custom', types, (parameters) => {
      const slots: Slot[] = [];
      lines.forEach((line, number) => {
        place = [...path, number];
        if (typeof line !== 'string') throw new InputError('expected a line of text');
        slots.push(readLine(line, slots, parameters, inputs));
      });
      place = path;
      const result = /^\s*return\b/.test(String(lines.at(-1))) ? slots[slots.length - 1].value : undefined;
      if (!result || typeOf(result) !== 'f32') throw new InputError('it must end by returning a float');
      checkSteps(currentBuilder());
      return [result];
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const line = place === path ? '' : ` is ${describe(lines[place[path.length] as number])}`;
    throw new InputError(`${spellPath(place)}${line}: ${error.message}`, place);
  }
}
