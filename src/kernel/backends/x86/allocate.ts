/**
 * Register allocation in one pass. When registers run out, the value whose next use is furthest away loses its own
 * (Belady 1966). Nothing is stored at that step. If the value is later read from memory it is marked as spilled, and
 * the emitter stores it where it is defined. As a block closes, the registers are put back as they were when it opened,
 * so that the code after it need not know whether it ran.
 */
import { NONE } from './assembler.ts';
import { FREE_INTEGERS } from './convention.ts';
import type { Bank, Block, Step, Virtual } from './listing.ts';

/** A step with its registers chosen. An operand that is still a `Virtual` is read from memory. */
export interface Placed {
  readonly kind: 'step';
  readonly step: Step;
  /** Its index in the listing. */
  readonly at: number;
  readonly result: number;
  readonly first: number;
  readonly last: number | Virtual;
  readonly mask: number;
}

export type Action =
  | Placed
  /** Fills a register from another, or from memory. */
  | { readonly kind: 'fill'; readonly bank: Bank; readonly register: number; readonly source: number | Virtual }
  /** Stores a register as a value, if that turns out to be spilled. */
  | { readonly kind: 'keep'; readonly register: number; readonly value: Virtual };

/** Mask register 0 cannot mask anything. */
const FREE_MASKS = [1, 2, 3, 4, 5, 6, 7];

/** Later than any step. */
const NEVER = 1 << 29;

interface Holding {
  readonly value: Virtual;
  readonly register: number;
}

class Allocator {
  readonly actions: Action[] = [];
  private readonly registers: readonly (readonly number[])[];
  /** The value in each register of each bank. */
  private readonly held: (Virtual | undefined)[][];
  /** What was held as each enclosing block opened. */
  private readonly opened: Holding[][] = [];
  private at = 0;

  constructor(vectorRegisters: number) {
    this.registers = [[...Array(vectorRegisters).keys()], FREE_MASKS, FREE_INTEGERS];
    this.held = this.registers.map((bank) => Array<undefined>(bank[bank.length - 1] + 1).fill(undefined));
  }

  place(step: Step, at: number): void {
    this.at = at;
    if (step.kind === 'open') this.open(step.block);
    else if (step.kind === 'close') this.close(step.block);
    else return this.instruction(step);
    this.actions.push({ kind: 'step', step, at, result: NONE, first: NONE, last: NONE, mask: NONE });
  }

  private instruction(step: Step): void {
    const { opcode, into, mask, result } = step;
    // Only the last operand can be read from memory.
    const swaps = opcode?.commutes && !into && step.first?.register === NONE;
    const first = swaps ? step.last : step.first;
    const last = swaps ? step.first : step.last;
    const firstRegister = first ? this.fetch(first) : NONE;
    const maskRegister = mask ? this.fetch(mask) : NONE;
    const lastPlace = !last ? NONE : opcode?.last ? this.fetch(last) : this.locate(last);

    let register = NONE;
    if (into && into.register !== NONE && !this.outlivesStep(into)) {
      register = into.register;
    } else if (into) {
      // This is written before the operands are read, so it is chosen while they still count as needed.
      register = this.vacate(into.bank);
      this.actions.push({ kind: 'fill', bank: into.bank, register, source: this.locate(into) });
    }
    this.finishWith(into);
    this.finishWith(first);
    this.finishWith(last);
    this.finishWith(mask);
    if (result) this.hold(result, into ? register : (register = this.vacate(result.bank)));
    this.actions.push({
      kind: 'step',
      step,
      at: this.at,
      result: register,
      first: firstRegister,
      last: lastPlace,
      mask: maskRegister,
    });
  }

  private open({ isLoop, closedAt }: Block): void {
    const holdings: Holding[] = [];
    this.forEachHeld((value) => {
      // A value that a loop does not read would be put back on every round, if the loop needed its register.
      if (isLoop && this.nextUse(value) > closedAt) this.release(value);
      else holdings.push({ value, register: value.register });
    });
    this.opened.push(holdings);
  }

  private close({ carried, isLoop }: Block): void {
    const nexts = new Map(carried.map(({ phi, next }) => [phi, next]));
    const before = this.opened.pop() as Holding[];
    const after = before.filter(({ value }) => isLoop || nexts.has(value) || this.outlivesStep(value));
    for (const { phi, next } of carried) {
      if (after.some(({ value }) => value === phi)) continue;
      phi.isSpilled = true;
      this.actions.push({ kind: 'keep', register: this.fetch(next), value: phi });
    }
    this.arrange(after.map(({ value, register }) => ({ value: nexts.get(value) ?? value, register })));

    this.forEachHeld((value) => this.release(value));
    for (const { value, register } of after) {
      if (nexts.has(value)) this.actions.push({ kind: 'keep', register, value });
      if (this.outlivesStep(value)) this.hold(value, register);
    }
  }

  /** Fills registers with these values, as if all at once. */
  private arrange(wanted: readonly Holding[]): void {
    const pending = wanted.filter(({ value, register }) => value.register !== register);
    const isFree = ({ value: { bank }, register }: Holding): boolean =>
      !pending.some(({ value }) => value === this.held[bank][register]);
    while (pending.length > 0) {
      // Where the moves form a circle, one value is overwritten, and then comes from memory.
      const [{ value, register }] = pending.splice(Math.max(pending.findIndex(isFree), 0), 1);
      this.actions.push({ kind: 'fill', bank: value.bank, register, source: this.locate(value) });
      const overwritten = this.held[value.bank][register];
      if (overwritten) this.release(overwritten);
    }
  }

  private forEachHeld(visit: (value: Virtual) => void): void {
    this.held.forEach((bank) => bank.forEach((value) => value && visit(value)));
  }

  /** The first step from this one on that needs the value. */
  private nextUse(value: Virtual): number {
    while (value.uses && value.uses.at < this.at) value.uses = value.uses.next;
    return value.uses ? value.uses.at : NEVER;
  }

  /** Whether a later step reads the value as it is now. What a phi holds is dead after its last use in its block. */
  private outlivesStep(value: Virtual): boolean {
    const later = this.nextUse(value) === this.at ? value.uses?.next : value.uses;
    return later !== undefined && (this.at >= value.replacedAt || later.at < value.replacedAt);
  }

  private finishWith(value: Virtual | undefined): void {
    if (value && value.register !== NONE && !this.outlivesStep(value)) this.release(value);
  }

  /** The value's register, or the value itself if it is in memory. */
  private locate(value: Virtual): number | Virtual {
    if (value.register !== NONE) return value.register;
    value.isSpilled = true;
    return value;
  }

  /** Brings the value into a register. */
  private fetch(value: Virtual): number {
    if (value.register !== NONE) return value.register;
    const register = this.vacate(value.bank);
    this.actions.push({ kind: 'fill', bank: value.bank, register, source: this.locate(value) });
    this.hold(value, register);
    return register;
  }

  /** A register that holds nothing. The operands of the current step are needed soonest, so they keep theirs. */
  private vacate(bank: Bank): number {
    const held = this.held[bank];
    const registers = this.registers[bank];
    for (let index = 0; index < registers.length; index++) if (!held[registers[index]]) return registers[index];
    let victim = NONE;
    for (let index = 0, furthest = NONE; index < registers.length; index++) {
      const needed = this.nextUse(held[registers[index]] as Virtual);
      if (needed <= furthest) continue;
      victim = registers[index];
      furthest = needed;
    }
    this.release(held[victim] as Virtual);
    return victim;
  }

  private hold(value: Virtual, register: number): void {
    this.held[value.bank][register] = value;
    value.register = register;
  }

  private release(value: Virtual): void {
    this.held[value.bank][value.register] = undefined;
    value.register = NONE;
  }
}

export function allocateRegisters(steps: readonly (Step | undefined)[], vectorRegisters: number): Action[] {
  const allocator = new Allocator(vectorRegisters);
  steps.forEach((step, at) => step && allocator.place(step, at));
  return allocator.actions;
}
