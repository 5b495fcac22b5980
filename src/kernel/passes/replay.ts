/** Copies routines into the one being traced, which is how they are inlined and lowered. */
import { memoised, type Instruction, type Routine } from '../ir/ir.ts';
import { isTranscendental } from '../ir/operations.ts';
import { currentBuilder, idOf, trace, valueAt, type Scalar, type Value } from '../language/values.ts';
import { POLYNOMIALS } from './transcendental.ts';

/** Repeats one instruction on new arguments. Parameters, calls and their results are left to the caller. */
export function repeat({ op, type, immediate }: Instruction, args: readonly Value[]): Value {
  const builder = currentBuilder();
  const ids = args.map(idOf);
  switch (op) {
    case 'constant':
      return valueAt(builder.constant(type, immediate));
    case 'uniform':
      return valueAt(builder.uniform(type, ids[0], immediate));
    case 'variable':
      return valueAt(builder.variable(ids[0]));
    case 'load':
      return valueAt(builder.load(ids[0]));
    case 'store':
      return valueAt(builder.store(ids[0], ids[1]));
    case 'loop':
    case 'when':
      return valueAt(builder.open(op, ids[0]));
    case 'end':
      return valueAt(builder.close());
    case 'parameter':
    case 'call':
    case 'result':
      throw new Error(`"${op}" cannot be repeated alone`);
    default:
      return valueAt(builder.operation(op, ids));
  }
}

/** What each instruction of a routine becomes, in a transform whose counterpart of a value is an `Item`. */
export interface Rewriter<Item> {
  call(callee: Routine, args: Item[]): Item[];
  instruction(instruction: Instruction, args: Item[], id: number): Item;
}

/** Hands the instructions of a routine to a rewriter, each with the counterparts of its arguments. */
export class Replay<Item> {
  /** The counterpart of each instruction that has been replayed. */
  readonly items: Item[];
  private readonly calls = new Map<number, Item[]>();

  constructor(
    readonly routine: Routine,
    private readonly parameters: readonly Item[],
    private readonly rewriter: Rewriter<Item>,
  ) {
    this.items = Array<Item>(routine.body.length);
  }

  step(id: number): void {
    const { items, calls, rewriter } = this;
    const instruction = this.routine.body[id];
    const { op, immediate, callee } = instruction;
    const args = instruction.args.map((arg) => items[arg]);
    if (callee) calls.set(id, rewriter.call(callee, args));
    else if (op === 'result') items[id] = (calls.get(instruction.args[0]) as Item[])[immediate];
    else items[id] = op === 'parameter' ? this.parameters[immediate] : rewriter.instruction(instruction, args, id);
  }

  results(): Item[] {
    return this.routine.results.map((id) => this.items[id]);
  }
}

/** Replays a whole routine in order, and gives the counterparts of its results. */
export function rewrite<Item>(routine: Routine, parameters: readonly Item[], rewriter: Rewriter<Item>): Item[] {
  const replay = new Replay(routine, parameters, rewriter);
  for (let id = 0; id < routine.body.length; id++) replay.step(id);
  return replay.results();
}

/** Repeats an instruction, with a polynomial in place of a transcendental function. */
export function repeatLowered(instruction: Instruction, args: readonly Value[]): Value {
  return isTranscendental(instruction.op)
    ? POLYNOMIALS[instruction.op](args[0] as Scalar, args[1] as Scalar)
    : repeat(instruction, args);
}

const FLATTEN: Rewriter<Value> = { call: (callee, args) => rewrite(callee, args, FLATTEN), instruction: repeatLowered };

/** The routine with every call inlined and every transcendental function lowered: the meaning of a routine in float32. */
export const flatten: (routine: Routine) => Routine = memoised((routine) =>
  trace(routine.name, routine.parameters, (args) => rewrite(routine, args, FLATTEN)),
);
