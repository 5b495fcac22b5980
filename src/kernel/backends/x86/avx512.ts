/** AVX-512: sixteen lanes in thirty-two registers. Booleans are in mask registers, which any instruction can obey. */
import { INT_LIMIT, sharedRules, SIGN_BIT, type InstructionSet, type Rule } from './instruction-set.ts';
import { MASKS, VECTORS, type Listing, type Virtual } from './listing.ts';
import { AVX512, PREDICATE, VECTOR, type Opcode } from './opcodes.ts';

/** The immediates of `vpternlogd` are truth tables, in which these are the columns of its three operands. */
const [A, B, C] = [0xf0, 0xcc, 0xaa];
/** The immediate of `vpcmpd` for a signed less-than. */
const LESS = 1;

const negations = new WeakMap<Virtual, Virtual>();

/** What a mask is the negation of, if it was made as one. */
function negated({ definition }: Virtual): Virtual | undefined {
  return definition?.opcode === AVX512.knotw ? definition.last : undefined;
}

function not(listing: Listing, mask: Virtual): Virtual {
  const known = negated(mask) ?? negations.get(mask);
  if (known?.block.isOpen) return known;
  const result = listing.compute(MASKS, AVX512.knotw, { last: mask });
  negations.set(mask, result);
  return result;
}

function and(listing: Listing, a: Virtual, b: Virtual): Virtual {
  if (negated(a)) return listing.compute(MASKS, AVX512.kandnw, { first: negated(a), last: b });
  if (negated(b)) return listing.compute(MASKS, AVX512.kandnw, { first: negated(b), last: a });
  return listing.compute(MASKS, AVX512.kandw, { first: a, last: b });
}

function or(listing: Listing, first: Virtual, last: Virtual): Virtual {
  return listing.compute(MASKS, AVX512.korw, { first, last });
}

function select(listing: Listing, mask: Virtual, whenTrue: Virtual, whenFalse: Virtual): Virtual {
  if (whenTrue.bank === MASKS)
    return or(listing, and(listing, mask, whenTrue), and(listing, not(listing, mask), whenFalse));
  // A sum that a branch adds to is one addition under the mask.
  const sum = whenTrue.definition;
  if (sum?.opcode === VECTOR.vaddps && !sum.mask && sum.first === whenFalse && whenTrue.block === listing.block)
    return listing.compute(VECTORS, VECTOR.vaddps, { into: whenFalse, first: whenFalse, last: sum.last, mask });
  return listing.compute(VECTORS, AVX512.vblendmps, { first: whenFalse, last: whenTrue, mask });
}

/**
 * For an operation that zero leaves unchanged, bit for bit: `a − select(m, b, 0)` is one subtraction under the mask.
 * Float addition is not one, since −0 + 0 is 0.
 */
function skippingZeros(opcode: Opcode): Rule {
  return (listing, a, b) => {
    const blend = b.definition;
    if (blend?.opcode === AVX512.vblendmps && blend.mask) {
      const masked = (mask: Virtual, last?: Virtual): Virtual =>
        listing.compute(VECTORS, opcode, { into: a, first: a, last, mask });
      if (blend.first?.word === 0) return masked(blend.mask, blend.last);
      if (blend.last?.word === 0) return masked(not(listing, blend.mask), blend.first);
    }
    return listing.vector(opcode, a, b);
  };
}

/** Two XORs are one instruction. If the inner one's result is needed elsewhere it stays, and nothing is lost. */
function intXor(listing: Listing, a: Virtual, b: Virtual): Virtual {
  const inner = a.definition;
  if (inner?.opcode !== VECTOR.vpxor || a.block !== listing.block) return listing.vector(VECTOR.vpxor, a, b);
  return listing.compute(VECTORS, AVX512.vpternlogd, {
    into: b,
    first: inner.first,
    last: inner.last,
    immediate: A ^ B ^ C,
  });
}

function flipSign(listing: Listing, into: Virtual, first: Virtual): Virtual {
  const last = listing.constant(VECTORS, SIGN_BIT);
  return listing.compute(VECTORS, AVX512.vpternlogd, { into, first, last, immediate: A ^ (B & C) });
}

/** The processor gives the least int for whatever does not fit. The IR wants the nearest, and zero for NaN. */
function toInt(listing: Listing, a: Virtual): Virtual {
  const compare = (last: Virtual, immediate: number): Virtual =>
    listing.compute(MASKS, VECTOR.vcmpps, { first: a, last, immediate });
  const isNumber = compare(a, PREDICATE.ordered);
  const whole = listing.compute(VECTORS, VECTOR.vcvttps2dq, { last: a, mask: isNumber, zeroing: true });
  const tooLarge = compare(listing.constant(VECTORS, INT_LIMIT), PREDICATE.ge);
  return select(listing, tooLarge, listing.constant(VECTORS, ~SIGN_BIT), whole);
}

export const AVX512_SET: InstructionSet = {
  lanes: 16,
  splatLength: 1,
  vectorRegisters: 32,
  booleans: MASKS,
  rules: {
    ...sharedRules(MASKS, (listing, index) => listing.vector(AVX512.vpbroadcastd, undefined, index)),
    sub: skippingZeros(VECTOR.vsubps),
    intAdd: skippingZeros(VECTOR.vpaddd),
    and,
    or,
    not,
    select,
    flipSign,
    intXor,
    intLt: (listing, first, last) => listing.compute(MASKS, AVX512.vpcmpd, { first, last, immediate: LESS }),
    toInt,
  },
  test: (listing, condition) => listing.perform(AVX512.kortestw, { first: condition, last: condition }),
  mergeLanes: (listing, into, last, first, taken) =>
    listing.compute(VECTORS, VECTOR.vpermps, { into, first, last, mask: listing.constant(MASKS, taken) }),
  storeBits: (listing, pointer, condition) => listing.perform(AVX512.store, { first: condition, last: pointer }),
};
