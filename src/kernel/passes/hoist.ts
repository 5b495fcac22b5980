/** Loop-invariant code motion: moves what is the same on every round of a loop to just before the loop. */
import { enclosingBlocks, type Routine } from '../ir/ir.ts';
import { isOperation } from '../ir/operations.ts';

/**
 * The order in which to run the instructions. Only a loop with a fixed count gives anything up, since one over a table
 * often has no rounds at all.
 */
export function hoistedOrder({ body }: Routine): number[] {
  const blocks = enclosingBlocks(body);
  /** For each instruction, its own index, or that of the loop which it now stands just before. */
  const positions = new Int32Array(body.length);
  const canLeave = (id: number, loop: number): boolean =>
    loop >= 0 &&
    body[loop].op === 'loop' &&
    body[body[loop].args[0]].op === 'constant' &&
    isOperation(body[id].op) &&
    body[id].args.every((arg) => arg !== loop && positions[arg] <= loop);

  const hoisted = new Map<number, number[]>();
  for (let id = 0; id < body.length; id++) {
    positions[id] = id;
    for (let loop = blocks[id]; canLeave(id, loop); loop = blocks[loop]) positions[id] = loop;
    if (positions[id] === id) continue;
    if (!hoisted.has(positions[id])) hoisted.set(positions[id], []);
    hoisted.get(positions[id])?.push(id);
  }
  const order: number[] = [];
  for (let id = 0; id < body.length; id++) {
    if (body[id].op === 'loop') hoisted.get(id)?.forEach((moved) => order.push(moved));
    if (positions[id] === id) order.push(id);
  }
  return order;
}
