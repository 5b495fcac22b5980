/** Loop-invariant code motion: moves what is the same on every round of a loop to just before the loop. */
import { enclosingBlocks, type Instruction, type Routine } from '../ir/ir.ts';
import { isOperation } from '../ir/operations.ts';

/** Only a loop with a fixed count gives anything up. One over a table often has no rounds at all. */
export function hoistInvariants(routine: Routine): Routine {
  const { body } = routine;
  const blocks = enclosingBlocks(body);
  const isFixedLoop = (id: number): boolean => body[id]?.op === 'loop' && body[body[id].args[0]].op === 'constant';
  /** For each instruction, its own index, or that of the loop which it now stands just before. */
  const positions = Int32Array.from(body.keys());
  const hoisted = new Map<number, number[]>();
  body.forEach(({ op, args }, id) => {
    if (blocks[id] < 0 || !isOperation(op)) return;
    const isBefore = (loop: number): boolean => args.every((arg) => arg !== loop && positions[arg] <= loop);
    for (let loop = blocks[id]; isFixedLoop(loop) && isBefore(loop); loop = blocks[loop]) positions[id] = loop;
    if (positions[id] === id) return;
    if (!hoisted.has(positions[id])) hoisted.set(positions[id], []);
    hoisted.get(positions[id])?.push(id);
  });
  if (hoisted.size === 0) return routine;

  const newIndices = new Int32Array(body.length);
  const moved: Instruction[] = [];
  const append = (id: number): void => {
    const { op, type, args, immediate } = body[id];
    newIndices[id] = moved.push({ op, type, args: args.map((arg) => newIndices[arg]), immediate }) - 1;
  };
  for (let id = 0; id < body.length; id++) {
    hoisted.get(id)?.forEach(append);
    if (positions[id] === id) append(id);
  }
  return { ...routine, body: moved, results: routine.results.map((id) => newIndices[id]) };
}
