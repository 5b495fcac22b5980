/** Emits a flattened routine as a WebAssembly SIMD function that evaluates four points at a time, one in each lane. */
import { constantWord, enclosingBlocks, type Instruction, type Routine } from '../../ir/ir.ts';
import type { Operation, Transcendental } from '../../ir/operations.ts';
import { CODE, EMPTY, encodeModule, memoryAt, signed, simd, splatConstant, unsigned, VALUE_TYPE } from './encoding.ts';
import { allocateLocals } from './locals.ts';

const LANES = 4;

/** Where a parameter or result of point i lies: `offset + i·stride` bytes into memory. */
export interface Stream {
  readonly offset: number;
  readonly stride: number;
}

export interface MemoryPlan {
  readonly inputs: readonly Stream[];
  /** A boolean result is written as one bit for each point, and needs a count that fills whole words. */
  readonly outputs: readonly Stream[];
  /** The byte offset of the uniforms. */
  readonly uniforms: number;
}

/** The operations that are one SIMD instruction under another name. */
const RENAMED = { min: 'pseudoMin', max: 'pseudoMax', intAnd: 'and', intXor: 'xor', spread: 'splat' } as const;

type Renamed = keyof typeof RENAMED;
type SameName = Exclude<Operation, Renamed | Transcendental | 'select' | 'flipSign' | 'settle' | 'bitsOf' | 'fromBits'>;
type Code = number | readonly Code[];

const COUNT_LOCAL = 0;
const POINT_LOCAL = 1;
const FIRST_VALUE_LOCAL = 2;

const integer = (value: number): Code => [CODE.constant, signed(value)];
const addressOf = ({ stride }: Stream): Code => [CODE.get, POINT_LOCAL, integer(stride), CODE.mul];

function laneOffsets({ offset, stride }: Stream): number[] {
  return Array.from({ length: LANES }, (_, lane) => offset + lane * stride);
}

function readStream(stream: Stream): Code {
  const [first, ...rest] = laneOffsets(stream);
  if (stream.stride === 4) return [addressOf(stream), simd('load'), memoryAt(first)];
  const lanes = rest.map((offset, index) => [simd('loadLane'), memoryAt(offset), index + 1]);
  return [rest.map(() => addressOf(stream)), addressOf(stream), simd('loadSplat'), memoryAt(first), lanes];
}

function writeStream(stream: Stream, value: Code): Code {
  const offsets = laneOffsets(stream);
  if (stream.stride === 4) return [addressOf(stream), value, simd('store'), memoryAt(offsets[0])];
  return offsets.map((offset, lane) => [addressOf(stream), value, simd('storeLane'), memoryAt(offset), lane]);
}

/** Shifts four lanes' bits into a word from the top, so that after eight SIMD groups it is full and in order. */
function writeBits(stream: Stream, value: Code, word: Code): Code {
  const address = [CODE.get, POINT_LOCAL, integer(5), CODE.shiftRight, integer(2), CODE.shiftLeft];
  const earlier = [CODE.get, word, integer(LANES), CODE.shiftRight];
  const latest = [value, simd('bitMask'), integer(32 - LANES), CODE.shiftLeft];
  return [address, earlier, latest, CODE.add, CODE.tee, word, CODE.store, memoryAt(stream.offset)];
}

/**
 * A scheduling barrier: uses `value` in a branch that is never taken, since no count is negative. This ends the basic
 * block.
 */
function fence(value: Code, id: number): Code {
  const never = [CODE.get, COUNT_LOCAL, integer(-id), CODE.equal];
  return [never, CODE.if, EMPTY, integer(0), value, simd('store'), memoryAt(0), CODE.return, CODE.end];
}

export function emitWasm(routine: Routine, plan: MemoryPlan): Uint8Array<ArrayBuffer> {
  const { body } = routine;
  const blocks = enclosingBlocks(body);
  const hasLocal = (id: number): boolean => !['constant', 'store', 'when', 'end'].includes(body[id].op);
  const { types, slots } = allocateLocals(routine, hasLocal);

  const local = (id: number): Code => unsigned(FIRST_VALUE_LOCAL + slots[id]);
  const get = (id: number): Code => {
    const instruction = body[id];
    if (instruction.op !== 'constant') return [CODE.get, local(id)];
    return instruction.type === 'index' ? integer(instruction.immediate) : splatConstant(constantWord(instruction));
  };
  const isZero = (id: number): boolean => body[id].op === 'constant' && constantWord(body[id]) === 0;

  const select = (condition: number, a: number, b: number): Code => {
    if (isZero(b)) return [get(a), get(condition), simd('and')];
    if (isZero(a)) return [get(b), get(condition), simd('andNot')];
    return [get(a), get(b), get(condition), simd('bitSelect')];
  };

  const compute = ({ op, type, args, immediate }: Instruction): Code => {
    const operands = args.map(get);
    switch (op) {
      case 'parameter':
        return readStream(plan.inputs[immediate]);
      case 'uniform': {
        const load = type === 'index' ? CODE.load : simd('loadSplat');
        return [operands, integer(2), CODE.shiftLeft, load, memoryAt(plan.uniforms + 4 * immediate)];
      }
      case 'select':
        return select(args[0], args[1], args[2]);
      case 'flipSign':
        return [operands, splatConstant(-0x80000000), simd('and'), simd('xor')];
      case 'variable':
      case 'load':
      case 'bitsOf':
      case 'fromBits':
        return operands;
      default:
        if (type === 'index') return [operands, op === 'intAdd' ? CODE.add : CODE.mul];
        return [operands, simd(op in RENAMED ? RENAMED[op as Renamed] : (op as SameName))];
    }
  };

  const statement = (instruction: Instruction, id: number): Code => {
    const { op, args } = instruction;
    const block = blocks[id] < 0 ? undefined : body[blocks[id]];
    switch (op) {
      case 'constant':
        return [];
      case 'when':
        return [get(args[0]), simd('anyTrue'), CODE.if, EMPTY];
      case 'loop': {
        const skipIfEmpty = [CODE.block, EMPTY, get(args[0]), integer(0), CODE.lessOrEqual, CODE.branchIf, 0];
        return [integer(0), CODE.set, local(id), skipIfEmpty, CODE.loop, EMPTY];
      }
      case 'end': {
        if (block?.op !== 'loop') return CODE.end;
        if (args.length > 1) return [get(args[1]), simd('anyTrue'), CODE.branchIf, 0, CODE.end, CODE.end];
        const advance = [get(args[0]), integer(1), CODE.add, CODE.tee, local(args[0])];
        return [advance, get(block.args[0]), CODE.less, CODE.branchIf, 0, CODE.end, CODE.end];
      }
      case 'settle':
        return [get(args[0]), CODE.set, local(id), fence(get(id), id)];
      case 'store':
        return [
          block?.op === 'when' ? select(block.args[0], args[1], args[0]) : get(args[1]),
          CODE.set,
          local(args[0]),
        ];
      default:
        return [compute(instruction), CODE.set, local(id)];
    }
  };

  const output = (id: number, index: number): Code => {
    if (body[id].type !== 'bool') return writeStream(plan.outputs[index], get(id));
    return writeBits(plan.outputs[index], get(id), unsigned(FIRST_VALUE_LOCAL + types.push(VALUE_TYPE.i32) - 1));
  };

  const bytes: number[] = [];
  const put = (code: Code): void => (typeof code === 'number' ? void bytes.push(code) : code.forEach(put));
  put([CODE.loop, EMPTY]);
  body.forEach((instruction, id) => put(statement(instruction, id)));
  put(routine.results.map(output));
  put([CODE.get, POINT_LOCAL, integer(LANES), CODE.add, CODE.tee, POINT_LOCAL]);
  put([CODE.get, COUNT_LOCAL, CODE.less, CODE.branchIf, 0, CODE.end]);
  return encodeModule([VALUE_TYPE.i32, ...types], bytes);
}
