/** The type and meaning of every operation. Constant folding and the reference evaluator both run this table. */
import * as portable from '../../math/portable.ts';

/** An `index` is an integer that every SIMD lane shares, so it can count a loop or address a uniform. */
export type Type = 'f32' | 'i32' | 'bool' | 'index';

export interface OperationRule {
  /** `same` stands for one type throughout an instruction, which must be among `over`. */
  readonly takes: readonly (Type | 'same')[];
  readonly gives: Type | 'same';
  readonly over?: readonly Type[];
  /** In float64; rounding the result gives float32. Booleans are 0 and 1. */
  readonly evaluate: (a: number, b: number, c: number) => number;
}

/** `exp` and `log` clamp their arguments to these ranges, so their results are always finite. */
export const EXP_DOMAIN = [-87, 88] as const;
export const LOG_DOMAIN = [Math.fround(1.2e-38), Math.fround(3e38)] as const;

// WebAssembly's pmin and pmax: the first argument wins a tie, and whenever either is NaN.
const min = (a: number, b: number): number => (b < a ? b : a);
const max = (a: number, b: number): number => (a < b ? b : a);
const exp = (a: number): number => portable.exp(min(EXP_DOMAIN[1], max(EXP_DOMAIN[0], a)));
const log = (a: number): number => portable.log(min(LOG_DOMAIN[1], max(LOG_DOMAIN[0], a)));

const scratch = new DataView(new ArrayBuffer(4));

function bitsOf(value: number): number {
  scratch.setFloat32(0, value);
  return scratch.getInt32(0);
}

function fromBits(word: number): number {
  scratch.setInt32(0, word);
  return scratch.getFloat32(0);
}

function rule(takes: OperationRule['takes'], gives: Type, evaluate: OperationRule['evaluate']): OperationRule {
  return { takes, gives, evaluate };
}

function counting(evaluate: OperationRule['evaluate']): OperationRule {
  return { takes: ['same', 'same'], gives: 'same', over: ['i32', 'index'], evaluate };
}

export const OPERATIONS = {
  add: rule(['f32', 'f32'], 'f32', (a, b) => a + b),
  sub: rule(['f32', 'f32'], 'f32', (a, b) => a - b),
  mul: rule(['f32', 'f32'], 'f32', (a, b) => a * b),
  div: rule(['f32', 'f32'], 'f32', (a, b) => a / b),
  neg: rule(['f32'], 'f32', (a) => -a),
  abs: rule(['f32'], 'f32', Math.abs),
  sqrt: rule(['f32'], 'f32', Math.sqrt),
  floor: rule(['f32'], 'f32', Math.floor),
  min: rule(['f32', 'f32'], 'f32', min),
  max: rule(['f32', 'f32'], 'f32', max),
  flipSign: rule(['f32', 'i32'], 'f32', (a, b) => (b < 0 ? -a : a)),
  settle: rule(['f32'], 'f32', (a) => a),

  // Float32 back ends run these five as the polynomials in transcendental.ts.
  sin: rule(['f32'], 'f32', portable.sin),
  cos: rule(['f32'], 'f32', portable.cos),
  exp: rule(['f32'], 'f32', exp),
  log: rule(['f32'], 'f32', log),
  pow: rule(['f32', 'f32'], 'f32', (a, b) => (a > 0 ? exp(b * log(a)) : 0)),

  lt: rule(['f32', 'f32'], 'bool', (a, b) => +(a < b)),
  le: rule(['f32', 'f32'], 'bool', (a, b) => +(a <= b)),
  eq: rule(['f32', 'f32'], 'bool', (a, b) => +(a === b)),
  and: rule(['bool', 'bool'], 'bool', (a, b) => a & b),
  or: rule(['bool', 'bool'], 'bool', (a, b) => a | b),
  not: rule(['bool'], 'bool', (a) => a ^ 1),
  select: {
    takes: ['bool', 'same', 'same'],
    gives: 'same',
    over: ['f32', 'i32', 'bool'],
    evaluate: (condition, a, b) => (condition ? a : b),
  },

  intAdd: counting((a, b) => (a + b) | 0),
  intMul: counting(Math.imul),
  intAnd: rule(['i32', 'i32'], 'i32', (a, b) => a & b),
  intXor: rule(['i32', 'i32'], 'i32', (a, b) => a ^ b),
  shiftLeft: rule(['i32', 'index'], 'i32', (a, b) => a << b),
  shiftRight: rule(['i32', 'index'], 'i32', (a, b) => (a >>> b) | 0),
  intLt: rule(['i32', 'i32'], 'bool', (a, b) => +(a < b)),
  intEq: rule(['i32', 'i32'], 'bool', (a, b) => +(a === b)),

  toFloat: rule(['i32'], 'f32', (a) => a),
  toInt: rule(['f32'], 'i32', (a) => Math.max(-0x80000000, Math.min(0x7fffffff, a)) | 0),
  spread: rule(['index'], 'i32', (a) => a),

  // Not open to users: the bits of a NaN differ between machines, and must never reach a result.
  bitsOf: rule(['f32'], 'i32', bitsOf),
  fromBits: rule(['i32'], 'f32', fromBits),
} satisfies Record<string, OperationRule>;

export type Operation = keyof typeof OPERATIONS;

export type Transcendental = 'sin' | 'cos' | 'exp' | 'log' | 'pow';

/** The operations that a user's kernel can hold. */
export type OpenOperation = Exclude<Operation, 'bitsOf' | 'fromBits'>;

export function isOperation(op: string): op is Operation {
  return Object.hasOwn(OPERATIONS, op);
}

export function isTranscendental(op: string): op is Transcendental {
  return op === 'sin' || op === 'cos' || op === 'exp' || op === 'log' || op === 'pow';
}

const RULES: ReadonlyMap<string, OperationRule> = new Map(Object.entries(OPERATIONS));

/** The result type of `op` on these indices into `body`, or undefined if it does not accept their types. */
export function resultType(
  op: Operation,
  args: readonly number[],
  body: readonly { readonly type: Type }[],
): Type | undefined {
  const { takes, gives, over } = RULES.get(op) as OperationRule;
  if (args.length !== takes.length) return undefined;
  const same = over && body[args[takes.indexOf('same')]].type;
  if (same && !over.includes(same)) return undefined;
  for (let index = 0; index < takes.length; index++) {
    if (body[args[index]].type !== (takes[index] === 'same' ? same : takes[index])) return undefined;
  }
  return gives === 'same' ? same : gives;
}
