import { blockEnds, enclosingBlocks, type Routine } from '../../ir/ir.ts';
import { VALUE_TYPE } from './encoding.ts';

export interface Locals {
  /** The value type of each local. */
  readonly types: number[];
  /** The local of each instruction that has one. */
  readonly slots: Int32Array;
}

/**
 * The end of each value's live range. A value from outside a block that is read inside it lives until the block ends.
 */
function lastUses({ body, results }: Routine): Int32Array {
  const blocks = enclosingBlocks(body);
  const ends = blockEnds(body);
  const last = new Int32Array(body.length);
  body.forEach(({ op, args }, id) => {
    last[id] = id;
    for (let at = 0; at < args.length; at++) {
      const arg = args[at];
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
export function allocateLocals(routine: Routine): Locals {
  const { body } = routine;
  const last = lastUses(routine);
  const types: number[] = [];
  const free = { index: [] as number[], vector: [] as number[] };
  const slots = new Int32Array(body.length);
  // The values that expire at each instruction are a linked list.
  const expiring = new Int32Array(body.length + 1).fill(-1);
  const nextExpiring = new Int32Array(body.length);
  const freeFor = (id: number): number[] => (body[id].type === 'index' ? free.index : free.vector);
  body.forEach(({ op, type }, id) => {
    if (op !== 'constant' && op !== 'store' && op !== 'when' && op !== 'end') {
      slots[id] = freeFor(id).pop() ?? types.push(type === 'index' ? VALUE_TYPE.i32 : VALUE_TYPE.v128) - 1;
      nextExpiring[id] = expiring[last[id]];
      expiring[last[id]] = id;
    }
    for (let value = expiring[id]; value >= 0; value = nextExpiring[value]) freeFor(value).push(slots[value]);
  });
  return { types, slots };
}
