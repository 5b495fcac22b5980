import { blockEnds, enclosingBlocks, type Routine } from '../../ir/ir.ts';
import { VALUE_TYPE } from './encoding.ts';

export interface Locals {
  /** The value type of each local. */
  readonly types: number[];
  /** The local of each instruction that has one. */
  readonly slots: number[];
}

/**
 * The end of each value's live range. A value from outside a block that is read inside it lives until the block ends.
 */
function lastUses({ body, results }: Routine): Int32Array {
  const blocks = enclosingBlocks(body);
  const ends = blockEnds(body);
  const last = Int32Array.from(body.keys());
  body.forEach(({ op, args }, id) => {
    for (const arg of args) {
      // A block's own count or condition is read again as it ends.
      let until = op === 'loop' || op === 'when' ? ends[id] : id;
      for (let block = blocks[id]; block >= arg; block = blocks[block]) until = ends[block];
      last[arg] = Math.max(last[arg], until);
    }
  });
  for (const id of results) last[id] = body.length;
  return last;
}

/**
 * Register allocation: assigns values to locals, reusing each as soon as it is free. Compile time grows fast with the
 * number of locals.
 */
export function allocateLocals(routine: Routine, needsLocal: (id: number) => boolean): Locals {
  const { body } = routine;
  const last = lastUses(routine);
  const types: number[] = [];
  const free = { [VALUE_TYPE.i32]: [] as number[], [VALUE_TYPE.v128]: [] as number[] };
  const expiring: number[][] = Array.from({ length: body.length + 1 }, () => []);
  const slots = body.map(({ type }, id) => {
    const valueType = type === 'index' ? VALUE_TYPE.i32 : VALUE_TYPE.v128;
    const own = needsLocal(id) ? (free[valueType].pop() ?? types.push(valueType) - 1) : -1;
    if (own >= 0) expiring[last[id]].push(own);
    for (const slot of expiring[id]) free[types[slot]].push(slot);
    return own;
  });
  return { types, slots };
}
