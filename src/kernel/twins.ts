/** Finds the latest instruction that is the same as a new one. A Map would double the time of a trace. */
import type { Instruction } from './ir.ts';
import { OPERATIONS } from './operations.ts';

function hashOf({ op, args, immediate }: Instruction): number {
  let hash = op.length + (immediate && OPERATIONS.bitsOf.evaluate(immediate, 0, 0));
  for (let place = 0; place < args.length; place++) hash = Math.imul(hash, 0x9e3779b1) + args[place];
  return Math.imul(hash ^ (hash >>> 15), 0x7feb352d) >>> 8;
}

function isSame(a: Instruction, b: Instruction): boolean {
  const isAlike = a.op === b.op && a.type === b.type && Object.is(a.immediate, b.immediate) && a.callee === b.callee;
  return isAlike && a.args.every((arg, place) => arg === b.args[place]);
}

/** A hash table with linear probing, which is never more than half full. */
export class Twins {
  /** Places in the body, or −1. */
  #slots = new Int32Array(16).fill(-1);

  constructor(private readonly body: readonly Instruction[]) {}

  /** Gives −1 if there is none. */
  find(instruction: Instruction): number {
    return this.#slots[this.#slotOf(instruction)];
  }

  add(id: number): void {
    if (2 * id >= this.#slots.length) {
      const known = this.#slots;
      this.#slots = new Int32Array(8 << (32 - Math.clz32(id))).fill(-1);
      for (const other of known) if (other >= 0) this.add(other);
    }
    this.#slots[this.#slotOf(this.body[id])] = id;
  }

  #slotOf(instruction: Instruction): number {
    const [slots, mask] = [this.#slots, this.#slots.length - 1];
    let slot = hashOf(instruction) & mask;
    while (slots[slot] >= 0 && !isSame(this.body[slots[slot]], instruction)) slot = (slot + 1) & mask;
    return slot;
  }
}
