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

/** Walks a routine in order, handing each instruction the counterparts of its arguments. */
export function rewrite<Item>(routine: Routine, parameters: readonly Item[], rewriter: Rewriter<Item>): Item[] {
  const items: Item[] = [];
  const calls = new Map<number, Item[]>();
  routine.body.forEach((instruction, id) => {
    const { op, immediate, callee } = instruction;
    const args = instruction.args.map((arg) => items[arg]);
    if (callee) calls.set(id, rewriter.call(callee, args));
    else if (op === 'result') items[id] = (calls.get(instruction.args[0]) as Item[])[immediate];
    else items[id] = op === 'parameter' ? parameters[immediate] : rewriter.instruction(instruction, args, id);
  });
  return routine.results.map((id) => items[id]);
}

const FLATTEN: Rewriter<Value> = {
  call: (callee, args) => rewrite(callee, args, FLATTEN),
  instruction: (instruction, args) =>
    isTranscendental(instruction.op)
      ? POLYNOMIALS[instruction.op](args[0] as Scalar, args[1] as Scalar)
      : repeat(instruction, args),
};

/** The routine with every call inlined and every transcendental function lowered: what float32 back ends run. */
export const flatten: (routine: Routine) => Routine = memoised((routine) =>
  routine.isFlat ? routine : trace(routine.name, routine.parameters, (args) => rewrite(routine, args, FLATTEN)),
);
