/**
 * Common subexpression elimination: finds the latest instruction that is identical to a new one. A Map would double the
 * time of a trace.
 */
import type { Instruction } from './ir.ts';
import { OPERATIONS } from './operations.ts';

function hashOf({ op, args, immediate }: Instruction): number {
  let hash = op.length + (immediate && OPERATIONS.bitsOf.evaluate(immediate, 0, 0));
  for (let index = 0; index < args.length; index++) hash = Math.imul(hash, 0x9e3779b1) + args[index];
  return Math.imul(hash ^ (hash >>> 15), 0x7feb352d) >>> 8;
}

function isSame(a: Instruction, b: Instruction): boolean {
  const isAlike = a.op === b.op && a.type === b.type && Object.is(a.immediate, b.immediate) && a.callee === b.callee;
  for (let index = 0; isAlike && index < a.args.length; index++) if (a.args[index] !== b.args[index]) return false;
  return isAlike;
}

/** A hash table with linear probing, which is never more than half full. */
export class CommonSubexpressions {
  /** Indices into the body, or −1. */
  #slots = new Int32Array(16).fill(-1);
  /** The hash of the instruction in each slot, so that a search need not fetch those that cannot match. */
  #hashes = new Int32Array(16);
  #count = 0;

  constructor(private readonly body: readonly Instruction[]) {}

  /** The slot that holds an equal instruction, or the empty slot where it would go. Valid until the next `put`. */
  slotOf(instruction: Instruction): number {
    const hash = hashOf(instruction);
    let slot = hash & (this.#slots.length - 1);
    while (
      this.#slots[slot] >= 0 &&
      !(this.#hashes[slot] === hash && isSame(this.body[this.#slots[slot]], instruction))
    )
      slot = (slot + 1) & (this.#slots.length - 1);
    this.#hashes[slot] = hash;
    return slot;
  }

  /** Gives −1 for an empty slot. */
  at(slot: number): number {
    return this.#slots[slot];
  }

  put(slot: number, id: number): void {
    this.#slots[slot] = id;
    if (2 * ++this.#count > this.#slots.length) this.#grow();
  }

  #grow(): void {
    const [slots, hashes, size] = [this.#slots, this.#hashes, 4 * this.#slots.length];
    [this.#slots, this.#hashes] = [new Int32Array(size).fill(-1), new Int32Array(size)];
    for (let old = 0; old < slots.length; old++) {
      if (slots[old] < 0) continue;
      let slot = hashes[old] & (size - 1);
      while (this.#slots[slot] >= 0) slot = (slot + 1) & (size - 1);
      this.#slots[slot] = slots[old];
      this.#hashes[slot] = hashes[old];
    }
  }
}
