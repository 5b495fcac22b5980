/**
 * Register allocation in one pass. When registers run out, the value whose next use is furthest away loses its own
 * (Belady 1966). Losing one costs nothing at that point: a value that is later read from memory is marked as spilled,
 * and is stored where it is defined. As a block closes, the registers are put back as they were when it opened, so
 * that the code after it need not know whether it ran.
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

/** The value in each register of each bank. */
type Holdings = (Virtual | undefined)[][];

class Allocator {
  readonly actions: Action[] = [];
  private readonly registers: readonly (readonly number[])[];
  private held: Holdings;
  /** What was held as each enclosing block opened. */
  private readonly opened: Holdings[] = [];
  private at = 0;

  constructor(vectorRegisters: number) {
    this.registers = [[...Array(vectorRegisters).keys()], FREE_MASKS, FREE_INTEGERS];
    this.held = this.registers.map((bank) => Array<undefined>(bank[bank.length - 1] + 1).fill(undefined));
  }

  place(step: Step, at: number, closedAt: number): void {
    this.at = at;
    if (step.kind === 'open') this.open(step, closedAt);
    else if (step.kind === 'close') this.close(step);
    else return this.instruction(step);
    this.actions.push({ kind: 'step', step, at, result: NONE, first: NONE, last: NONE, mask: NONE });
  }

  private instruction(step: Step): void {
    const { opcode, into, mask, result } = step;
    let { first, last } = step;
    if (opcode?.commutes && !into && first?.register === NONE) [first, last] = [last, first];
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

  private open({ block }: Step, closedAt: number): void {
    // A value that a loop does not read would be put back on every round, if the loop needed its register.
    if (block?.isLoop) {
      for (const value of this.held.flat()) if (value && this.nextUse(value) > closedAt) this.release(value);
    }
    this.opened.push(this.held.map((bank) => [...bank]));
  }

  private close(step: Step): void {
    const { carried, isLoop } = step.block as Block;
    const before = this.opened.pop() as Holdings;
    const isKept = (value: Virtual): boolean => before[value.bank].includes(value);
    for (const { phi, next } of carried.filter(({ phi }) => !isKept(phi))) {
      phi.isSpilled = true;
      this.actions.push({ kind: 'keep', register: this.fetch(next), value: phi });
    }
    const nexts = new Map(carried.map(({ phi, next }) => [phi, next]));
    const isWanted = (value: Virtual): boolean => isLoop || nexts.has(value) || this.outlivesStep(value);
    const after = before.map((bank) => bank.map((value) => (value && isWanted(value) ? value : undefined)));
    for (const bank of after) this.arrange(bank.map((value) => value && (nexts.get(value) ?? value)));

    for (const value of this.held.flat()) if (value) this.release(value);
    for (const bank of after) {
      bank.forEach((value, register) => {
        if (value && nexts.has(value)) this.actions.push({ kind: 'keep', register, value });
        if (value && this.outlivesStep(value)) this.hold(value, register);
      });
    }
  }

  /** Fills the registers of one bank with these values, as if all at once. */
  private arrange(wanted: readonly (Virtual | undefined)[]): void {
    const pending = new Map<number, Virtual>();
    wanted.forEach((value, register) => value && value.register !== register && pending.set(register, value));
    while (pending.size > 0) {
      const sources = new Set([...pending.values()].map(({ register }) => register));
      // Where the moves form a circle, one value is overwritten, and then comes from memory.
      const [register, value] = [...pending].find(([target]) => !sources.has(target)) ?? [...pending][0];
      this.actions.push({ kind: 'fill', bank: value.bank, register, source: this.locate(value) });
      const overwritten = this.held[value.bank][register];
      if (overwritten) this.release(overwritten);
      pending.delete(register);
    }
  }

  /** The first step from this one on that needs the value. */
  private nextUse({ uses }: Virtual): number {
    while (uses.length > 0 && uses[uses.length - 1] < this.at) uses.pop();
    return uses.length > 0 ? uses[uses.length - 1] : Infinity;
  }

  /** Whether a later step reads the value as it is now. What a phi holds is dead after its last use in its block. */
  private outlivesStep(value: Virtual): boolean {
    const { uses, replacedAt } = value;
    this.nextUse(value);
    let index = uses.length - 1;
    while (index >= 0 && uses[index] === this.at) index--;
    return index >= 0 && (this.at >= replacedAt || uses[index] < replacedAt);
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
    const [held, registers] = [this.held[bank], this.registers[bank]];
    for (const register of registers) if (!held[register]) return register;
    let [victim, furthest] = [NONE, -1];
    for (const register of registers) {
      const needed = this.nextUse(held[register] as Virtual);
      if (needed > furthest) [victim, furthest] = [register, needed];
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
  const closings = new Map<Block | undefined, number>();
  steps.forEach((step, at) => step?.kind === 'close' && closings.set(step.block, at));
  steps.forEach((step, at) => step && allocator.place(step, at, step.kind === 'open' ? (closings.get(step.block) as number) : NONE));
  return allocator.actions;
}
