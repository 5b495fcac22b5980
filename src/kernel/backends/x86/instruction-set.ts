/** Instruction selection for whatever AVX2 and AVX-512 do alike, and the list of what each must do in its own way. */
import type { Operation } from '../../ir/operations.ts';
import { VECTORS, type Bank, type Listing, type Virtual } from './listing.ts';
import { PREDICATE, ROUND_DOWN, VECTOR, type Opcode } from './opcodes.ts';

export const SIGN_BIT = -0x80000000;
/** The float 2³¹, which is the least that is too large for an int. */
export const INT_LIMIT = 0x4f000000;

/** Selects the instructions for one operation, given its arguments, and returns its result. */
export type Rule = (listing: Listing, a: Virtual, b: Virtual, c: Virtual) => Virtual;
export type Rules = Partial<Record<Operation, Rule>>;

export interface InstructionSet {
  readonly lanes: number;
  /** How many words of memory make a vector whose lanes are all alike. */
  readonly splatLength: number;
  readonly vectorRegisters: number;
  /** Where booleans are kept. */
  readonly booleans: Bank;
  readonly rules: Rules;
  /** Sets the zero flag if the condition holds in no lane. */
  test(listing: Listing, condition: Virtual): void;
  /** `base`, with the lanes whose bits are set in `taken` replaced: each by the lane of `source` that `picks` names. */
  mergeLanes(listing: Listing, base: Virtual, source: Virtual, picks: Virtual, taken: number): Virtual;
  /** Writes a bit for each lane. */
  storeBits(listing: Listing, pointer: Virtual, condition: Virtual): void;
}

export function binary(opcode: Opcode): Rule {
  return (listing, a, b) => listing.vector(opcode, a, b);
}

function unary(opcode: Opcode, immediate?: number): Rule {
  return (listing, a) => listing.vector(opcode, undefined, a, immediate);
}

export function withWord(opcode: Opcode, word: number): (listing: Listing, a: Virtual) => Virtual {
  return (listing, a) => listing.vector(opcode, a, listing.constant(VECTORS, word));
}

export function sharedRules(booleans: Bank, spread: (listing: Listing, index: Virtual) => Virtual): Rules {
  const compare =
    (opcode: Opcode, immediate?: number): Rule =>
    (listing, first, last) =>
      listing.compute(booleans, opcode, { first, last, immediate });
  const shift =
    (byConstant: Opcode, byLanes: Opcode): Rule =>
    (listing, a, count) =>
      count.word === undefined
        ? listing.vector(byLanes, a, withWord(VECTOR.vpand, 31)(listing, spread(listing, count)))
        : listing.vector(byConstant, undefined, a, count.word & 31);
  const shiftLeft = shift(VECTOR.vpslld, VECTOR.vpsllvd);
  const same: Rule = (_, a) => a;
  return {
    add: binary(VECTOR.vaddps),
    sub: binary(VECTOR.vsubps),
    mul: binary(VECTOR.vmulps),
    div: binary(VECTOR.vdivps),
    neg: withWord(VECTOR.vpxor, SIGN_BIT),
    abs: withWord(VECTOR.vpand, ~SIGN_BIT),
    sqrt: unary(VECTOR.vsqrtps),
    floor: unary(VECTOR.vroundps, ROUND_DOWN),
    // On x86 the second operand wins a tie and a NaN. In the IR the first does.
    min: (listing, a, b) => listing.vector(VECTOR.vminps, b, a),
    max: (listing, a, b) => listing.vector(VECTOR.vmaxps, b, a),
    lt: compare(VECTOR.vcmpps, PREDICATE.lt),
    le: compare(VECTOR.vcmpps, PREDICATE.le),
    eq: compare(VECTOR.vcmpps, PREDICATE.eq),
    intAdd: binary(VECTOR.vpaddd),
    intMul: binary(VECTOR.vpmulld),
    intAnd: binary(VECTOR.vpand),
    intXor: binary(VECTOR.vpxor),
    intEq: compare(VECTOR.vpcmpeqd),
    // More of the processor's ports can add than can shift.
    shiftLeft: (listing, a, count, c) =>
      count.word === 1 ? listing.vector(VECTOR.vpaddd, a, a) : shiftLeft(listing, a, count, c),
    shiftRight: shift(VECTOR.vpsrld, VECTOR.vpsrlvd),
    toFloat: unary(VECTOR.vcvtdq2ps),
    spread,
    settle: same,
    bitsOf: same,
    fromBits: same,
  };
}
