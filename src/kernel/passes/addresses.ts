/** Finds which uniforms each instruction can read, once their values are known. */
import type { Instruction, Routine } from '../ir/ir.ts';
import { OPERATIONS } from '../ir/operations.ts';

/** Every value that an index may take, and perhaps more. It is lazy, since most indices never become an address. */
type Possible = () => readonly number[];

function lazily(find: () => readonly number[]): Possible {
  let found: readonly number[] | undefined;
  return () => (found ??= [...new Set(find())]);
}

/** For each `uniform` instruction of these routines and all that they call, the addresses in `words` that it may read. */
export function reachableAddresses(roots: readonly Routine[], words: Int32Array): Map<Instruction, Set<number>> {
  const reached = new Map<Instruction, Set<number>>();

  const visit = ({ body, results }: Routine, parameters: readonly Possible[]): Possible[] => {
    const values: Possible[] = [];
    const calls: Possible[][] = [];
    body.forEach((instruction, id) => {
      const { op, type, args, immediate, callee } = instruction;
      const given = args.map((arg) => values[arg]);
      const [a, b] = given;
      if (callee) calls[id] = visit(callee, given);
      else if (op === 'uniform') {
        const addresses = a()
          .map((base) => base + immediate)
          .filter((address) => address >= 0 && address < words.length);
        reached.set(instruction, new Set([...(reached.get(instruction) ?? []), ...addresses]));
        values[id] = lazily(() => addresses.map((address) => words[address]));
      } else if (type !== 'index') return;
      else if (op === 'constant') values[id] = () => [immediate];
      else if (op === 'parameter') values[id] = parameters[immediate];
      else if (op === 'result') values[id] = calls[args[0]][immediate];
      else if (op === 'intAdd' || op === 'intMul')
        values[id] = lazily(() => a().flatMap((x) => b().map((y) => OPERATIONS[op].evaluate(x, y, 0))));
      else if (op === 'loop') {
        // No table has more rows than there are words.
        const count = (): number => a().reduce((most, rows) => Math.max(most, Math.min(rows, words.length)), 0);
        values[id] = lazily(() => Array.from({ length: count() }, (_, counter) => counter));
      }
      // What remains is a variable or its load, and an index variable is never stored to.
      else values[id] = a;
    });
    return results.map((id) => values[id]);
  };

  for (const root of roots) visit(root, []);
  return reached;
}
