/** Prints a routine, and all that it calls, as shader functions. One statement computes each value. */
import { memoised, resultTypes, type Instruction, type Routine } from '../ir/ir.ts';
import {
  isOperation,
  isTranscendental,
  OPERATIONS,
  type Operation,
  type Transcendental,
  type Type,
} from '../ir/operations.ts';
import { trace, type Scalar } from '../language/values.ts';
import { POLYNOMIALS } from '../passes/transcendental.ts';
import type { Dialect, Typed } from './dialects.ts';

export interface Printing {
  readonly dialect: Dialect;
  /** Starts every name, so that several fields can share a shader. */
  readonly prefix: string;
  /** An expression for the unsigned word that `read` finds at an address, which is a signed expression. */
  readonly word: (address: string, read: Instruction) => string;
}

export interface Printed {
  /** The functions, each after those that it calls. */
  readonly text: string;
  /** The name of the routine's function. It returns its one result, or a struct of `r0`, `r1` and so on. */
  readonly name: string;
  readonly resultType: string;
}

const polynomials: Partial<Record<Transcendental, Routine>> = {};

/** Shaders use our polynomials, since a GPU's own `sin` and `exp` are far less accurate. */
function polynomial(op: Transcendental): Routine {
  const parameters = OPERATIONS[op].takes as Type[];
  return (polynomials[op] ??= trace(op, parameters, ([a, b]) => [POLYNOMIALS[op](a as Scalar, b as Scalar)]));
}

export function wordLiteral(word: number): string {
  return `0x${(word >>> 0).toString(16).padStart(8, '0')}u`;
}

/** The shortest decimal that reads back as this float32. */
function floatLiteral(value: number): string {
  let digits = 1;
  while (Math.fround(Number(value.toPrecision(digits))) !== value) digits++;
  // WGSL refuses a literal that lies above the greatest float, even if it rounds to it.
  const text = `${Math.abs(value) > 3.4e38 ? value : Number(value.toPrecision(digits))}`;
  return /[.e]/.test(text) ? text : `${text}.0`;
}

const SMALLEST_NORMAL = 1.1754944e-38;

/** Whether a float must be written as a bit pattern, because no literal for it survives every compiler. */
function needsBits({ type, immediate }: Instruction): boolean {
  const size = Math.abs(immediate);
  return type === 'f32' && !Object.is(immediate, 0) && !(size >= SMALLEST_NORMAL && size < Infinity);
}

function literal({ type, immediate }: Instruction): string {
  if (type === 'bool') return `${immediate !== 0}`;
  if (immediate === -0x80000000 && type !== 'f32') return '(-2147483647 - 1)';
  const text = type === 'f32' ? floatLiteral(immediate) : `${immediate}`;
  return immediate < 0 ? `(${text})` : text;
}

type Spelling = (args: readonly string[], dialect: Dialect) => string;

const infix =
  (sign: string): Spelling =>
  ([a, b]) =>
    `${a} ${sign} ${b}`;
const builtIn =
  (name: string): Spelling =>
  ([a]) =>
    `${name}(${a})`;
const shiftCount = (count: string, { types }: Dialect): string => `${types.word}(${count} & 31)`;

const SPELLINGS: Record<Exclude<Operation, Transcendental>, Spelling> = {
  ...{ add: infix('+'), sub: infix('-'), mul: infix('*'), div: infix('/'), neg: ([a]) => `-${a}` },
  ...{ abs: builtIn('abs'), sqrt: builtIn('sqrt'), floor: builtIn('floor'), settle: ([a]) => a, spread: ([a]) => a },
  // Written as selects, since the built-in `min` and `max` leave NaN handling to the driver.
  min: ([a, b], dialect) => dialect.select(`(${b} < ${a})`, b, a),
  max: ([a, b], dialect) => dialect.select(`(${a} < ${b})`, b, a),
  flipSign: ([a, bits], dialect) => dialect.select(`(${bits} < 0)`, `-${a}`, a),
  ...{ lt: infix('<'), le: infix('<='), eq: infix('=='), and: infix('&&'), or: infix('||'), not: ([a]) => `!${a}` },
  select: ([condition, a, b], dialect) => dialect.select(condition, a, b),
  ...{
    intAdd: infix('+'),
    intMul: infix('*'),
    intAnd: infix('&'),
    intXor: infix('^'),
    intLt: infix('<'),
    intEq: infix('=='),
  },
  shiftLeft: ([a, count], dialect) => dialect.intOfWord(`${dialect.wordOfInt(a)} << ${shiftCount(count, dialect)}`),
  shiftRight: ([a, count], dialect) => dialect.intOfWord(`${dialect.wordOfInt(a)} >> ${shiftCount(count, dialect)}`),
  toFloat: ([a], { types }) => `${types.f32}(${a})`,
  toInt([a], dialect) {
    const within = dialect.select(
      `(${a} > -2147483648.0)`,
      `${dialect.types.i32}(${a})`,
      dialect.select(`(${a} < 0.0)`, '(-2147483647 - 1)', '0'),
    );
    return dialect.select(`(${a} >= 2147483648.0)`, '2147483647', within);
  },
  bitsOf: ([a], dialect) => dialect.bitsOf(a),
  fromBits: ([a], dialect) => dialect.fromBits(a),
};

function printBody(
  routine: Routine,
  printing: Printing,
  nameOf: (callee: Routine) => Omit<Printed, 'text'>,
): { lines: string[]; results: string[] } {
  const { dialect } = printing;
  const lines: string[] = [];
  const names: string[] = [];
  let depth = 1;
  const write = (line: string): void => void lines.push('  '.repeat(depth) + line);

  routine.body.forEach((instruction, id) => {
    const { op, type, immediate, callee } = instruction;
    const [name, args] = [`v${id}`, instruction.args.map((arg) => names[arg])];
    const assign = (value: string, spelled = dialect.types[type]): void =>
      write(`${dialect.declare([name, spelled], value, op === 'variable')};`);
    names[id] = name;

    if (callee) assign(`${nameOf(callee).name}(${args.join(', ')})`, nameOf(callee).resultType);
    else if (isTranscendental(op)) assign(`${nameOf(polynomial(op)).name}(${args.join(', ')})`);
    else if (isOperation(op)) assign(SPELLINGS[op](args, dialect));
    else if (op === 'result')
      names[id] = routine.body[instruction.args[0]].callee?.results.length === 1 ? args[0] : `${args[0]}.r${immediate}`;
    else if (op === 'variable' || op === 'load') assign(args[0]);
    else if (op === 'store') write(`${args[0]} = ${args[1]};`);
    else if (op === 'uniform') {
      const isFixed = routine.body[instruction.args[0]].op === 'constant';
      const word = printing.word(
        isFixed ? `${routine.body[instruction.args[0]].immediate + immediate}` : `${args[0]} + ${immediate}`,
        instruction,
      );
      assign(type === 'f32' ? dialect.floatOfWord(word) : dialect.intOfWord(word));
    } else if (op === 'constant' && needsBits(instruction)) {
      // Go through a named value, since WGSL refuses a constant expression that is not finite.
      write(
        `${dialect.declare([`bits${id}`, dialect.types.word], wordLiteral(OPERATIONS.bitsOf.evaluate(immediate, 0, 0)))};`,
      );
      assign(dialect.floatOfWord(`bits${id}`));
    } else if (op === 'constant') names[id] = literal(instruction);
    else if (op === 'end') {
      depth--;
      write('}');
    } else if (op !== 'parameter') {
      const counter = dialect.declare([name, dialect.types.index], '0', true);
      write(op === 'loop' ? `for (${counter}; ${name} < ${args[0]}; ${name}++) {` : `if (${args[0]}) {`);
      depth++;
    }
  });
  return { lines, results: routine.results.map((id) => names[id]) };
}

export function printRoutine(root: Routine, printing: Printing): Printed {
  const { dialect, prefix } = printing;
  const functions: string[] = [];
  const nameOf = memoised((routine): Omit<Printed, 'text'> => {
    const { lines, results } = printBody(routine, printing, nameOf);
    // GLSL reserves names with two underscores together.
    const name = `${prefix}_${routine.name}_${functions.length}`.replace(/[\W_]+/g, '_');
    const members = resultTypes(routine).map((type, index): Typed => [`r${index}`, dialect.types[type]]);
    const parameters = routine.parameters.map((type, index): Typed => [`v${index}`, dialect.types[type]]);
    const [resultType, ending] =
      members.length === 1
        ? [members[0][1], `return ${results[0]};`]
        : [`${name}_results`, dialect.give(`${name}_results`, results)];
    const struct = members.length === 1 ? [] : [dialect.struct(resultType, members)];
    functions.push([...struct, dialect.head(name, parameters, resultType), ...lines, `  ${ending}`, '}'].join('\n'));
    return { name, resultType };
  });
  const own = nameOf(root);
  return { ...own, text: functions.join('\n\n') };
}
