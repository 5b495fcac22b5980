/** AVX2: eight lanes in sixteen registers. A boolean is a vector whose lanes are all ones or all zeros. */
import { binary, INT_LIMIT, sharedRules, SIGN_BIT, withWord, type InstructionSet } from './instruction-set.ts';
import { INTEGERS, VECTORS, type Listing, type Virtual } from './listing.ts';
import { AVX2, GENERAL, PREDICATE, VECTOR } from './opcodes.ts';

function spread(listing: Listing, index: Virtual): Virtual {
  return listing.vector(AVX2.vpbroadcastd, undefined, listing.vector(AVX2.vmovd, undefined, index));
}

function select(listing: Listing, mask: Virtual, whenTrue: Virtual, whenFalse: Virtual): Virtual {
  if (whenFalse.word === 0) return listing.vector(VECTOR.vpand, mask, whenTrue);
  if (whenTrue.word === 0) return listing.vector(VECTOR.vpandn, mask, whenFalse);
  return listing.compute(VECTORS, AVX2.vblendvps, { first: whenFalse, last: whenTrue, mask });
}

/** The processor gives the least int for whatever does not fit. The IR wants the nearest, and zero for NaN. */
function toInt(listing: Listing, a: Virtual): Virtual {
  const tooLarge = listing.vector(VECTOR.vcmpps, a, listing.constant(VECTORS, INT_LIMIT), PREDICATE.ge);
  const saturated = listing.vector(VECTOR.vpxor, listing.vector(VECTOR.vcvttps2dq, undefined, a), tooLarge);
  return listing.vector(VECTOR.vpand, saturated, listing.vector(VECTOR.vcmpps, a, a, PREDICATE.ordered));
}

function and(listing: Listing, a: Virtual, b: Virtual): Virtual {
  for (const [{ definition }, other] of [
    [a, b],
    [b, a],
  ]) {
    const isNegation = definition?.opcode === VECTOR.vpxor && definition.last?.word === -1;
    if (isNegation) return listing.vector(VECTOR.vpandn, definition.first, other);
  }
  return listing.vector(VECTOR.vpand, a, b);
}

export const AVX2_SET: InstructionSet = {
  lanes: 8,
  splatLength: 8,
  vectorRegisters: 16,
  booleans: VECTORS,
  rules: {
    ...sharedRules(VECTORS, spread),
    and,
    or: binary(VECTOR.vpor),
    not: withWord(VECTOR.vpxor, -1),
    select,
    flipSign: (listing, a, bits) => listing.vector(VECTOR.vpxor, a, withWord(VECTOR.vpand, SIGN_BIT)(listing, bits)),
    intLt: (listing, a, b) => listing.vector(AVX2.vpcmpgtd, b, a),
    toInt,
  },
  test: (listing, condition) => listing.perform(AVX2.vtestps, { first: condition, last: condition }),
  mergeLanes: (listing, base, source, picks, taken) =>
    listing.vector(AVX2.vblendps, base, listing.vector(VECTOR.vpermps, picks, source), taken),
  storeBits(listing, pointer, condition) {
    const bits = listing.compute(INTEGERS, AVX2.vmovmskps, { last: condition });
    listing.perform(GENERAL.store8, { first: bits, last: pointer });
  },
};
