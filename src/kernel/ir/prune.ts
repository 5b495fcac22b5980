import { enclosingBlocks, type Instruction, type Routine } from './ir.ts';

/** The dependencies of each instruction: its arguments, its block, a block's end and a variable's stores. */
function requirements(body: readonly Instruction[]): number[][] {
  const blocks = enclosingBlocks(body);
  const needs = body.map(({ args }) => [...args]);
  body.forEach(({ op, args }, id) => {
    if (op === 'store' || op === 'end') needs[args[0]].push(id);
    if (blocks[id] >= 0 && op !== 'constant' && op !== 'parameter') needs[id].push(blocks[id]);
  });
  return needs;
}

/**
 * Dead code elimination: drops whatever no result depends on, loop variables included. It also moves parameters and
 * constants to the top.
 */
export function prune(routine: Routine): Routine {
  const { body } = routine;
  const needs = requirements(body);
  const live = new Uint8Array(body.length);
  const pending = [...routine.results];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    if (!live[id]) pending.push(...needs[id]);
    live[id] = 1;
  }

  const rank = (id: number): number => (body[id].op === 'parameter' ? 0 : body[id].op === 'constant' ? 1 : 2);
  const kept = [...body.keys()].filter((id) => live[id] || rank(id) === 0).sort((a, b) => rank(a) - rank(b));
  const newIndices = new Int32Array(body.length);
  kept.forEach((id, index) => (newIndices[id] = index));
  return {
    ...routine,
    body: kept.map((id) => ({ ...body[id], args: body[id].args.map((arg) => newIndices[arg]) })),
    results: routine.results.map((id) => newIndices[id]),
  };
}
