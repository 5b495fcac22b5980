import { enclosingBlocks, instruction, mapArguments, type Instruction, type Routine } from './ir.ts';

const isLeaf = ({ op }: Instruction): boolean => op === 'parameter' || op === 'constant';

/**
 * Marks what the results depend on. An instruction needs its arguments and its block, a block needs its end, and a
 * variable needs its stores.
 */
function findLive({ body, results }: Routine): Uint8Array {
  const blocks = enclosingBlocks(body);
  // A block and its end, or a variable and its stores, are a linked list.
  const followers = new Int32Array(body.length).fill(-1);
  for (let id = 0; id < body.length; id++) {
    const { op, args } = body[id];
    if (op !== 'store' && op !== 'end') continue;
    followers[id] = followers[args[0]];
    followers[args[0]] = id;
  }

  const live = new Uint8Array(body.length);
  const pending: number[] = [];
  const need = (id: number): void => {
    if (id < 0 || live[id]) return;
    live[id] = 1;
    pending.push(id);
  };
  results.forEach(need);
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    const { args } = body[id];
    for (let at = 0; at < args.length; at++) need(args[at]);
    if (!isLeaf(body[id])) need(blocks[id]);
    need(followers[id]);
  }
  return live;
}

/** The routine with just the instructions in `order`, in that order. Each must come after its arguments. */
function reordered(routine: Routine, order: readonly number[]): Routine {
  const newIndices = new Int32Array(routine.body.length);
  const renumber = (id: number): number => newIndices[id];
  const body = order.map((id, index): Instruction => {
    const { op, type, args, immediate, callee } = routine.body[id];
    newIndices[id] = index;
    return instruction(op, type, mapArguments(args, renumber), immediate, callee);
  });
  return { ...routine, body, results: routine.results.map(renumber) };
}

/**
 * Dead code elimination: drops whatever no result depends on, loop variables included. It also moves parameters and
 * constants to the top.
 */
export function prune(routine: Routine): Routine {
  const live = findLive(routine);
  const [parameters, constants, rest]: number[][] = [[], [], []];
  routine.body.forEach(({ op }, id) => {
    if (op === 'parameter') parameters.push(id);
    else if (live[id]) (op === 'constant' ? constants : rest).push(id);
  });
  return reordered(routine, parameters.concat(constants, rest));
}
