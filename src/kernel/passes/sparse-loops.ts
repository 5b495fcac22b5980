/**
 * Finds sparse loops: a nest of loops with fixed counts, whose rounds do nothing but test a condition and perhaps
 * take one costly branch. A search of the cells around a point for craters or for waves is one.
 */
import { blockEnds, inlinedSize, memoised, type Instruction, type Routine } from '../ir/ir.ts';
import { isTranscendental } from '../ir/operations.ts';

export interface SparseLoop {
  /** The loops from the outermost in, and then the branch. */
  readonly blocks: readonly number[];
  /** The `end` of each of those. */
  readonly ends: readonly number[];
  /** The count of each loop, which is a power of two. */
  readonly counts: readonly number[];
  /** The instructions before the branch that depend on what earlier rounds did. The condition does not. */
  readonly carried: ReadonlySet<number>;
}

const COUNTS = [2, 4, 8];
const MOST_ROUNDS = 64;
/** A cheaper branch, in instructions, saves less than it costs to find each lane's next round. */
const LEAST_BRANCH = 48;
const TRANSCENDENTAL_SIZE = 24;

const isBlock = ({ op }: Instruction): boolean => op === 'loop' || op === 'when';

function sizeOf({ op, callee }: Instruction): number {
  return callee ? inlinedSize(callee) : isTranscendental(op) ? TRANSCENDENTAL_SIZE : 1;
}

/** The variables that a loop stores to after its inner block. */
function storedAfter(body: readonly Instruction[], innerEnd: number, end: number): number[] {
  return body.slice(innerEnd, end).flatMap(({ op, args }) => (op === 'store' ? [args[0]] : []));
}

/**
 * The variables by which a loop lends its own to its inner block, if all that it does afterwards is to take each back
 * once.
 */
function lentVariables(
  body: readonly Instruction[],
  loop: number,
  innerEnd: number,
  end: number,
): number[] | undefined {
  const lent: number[] = [];
  for (const { op, args } of body.slice(innerEnd + 1, end)) {
    if (op === 'load') continue;
    if (op !== 'store' || args[1] < innerEnd) return undefined;
    const [inner] = body[args[1]].args;
    const [start] = body[inner].args;
    if (start < loop || body[start].op !== 'load' || body[start].args[0] !== args[0]) return undefined;
    lent.push(inner);
  }
  return new Set(storedAfter(body, innerEnd, end)).size === lent.length ? lent : undefined;
}

/** Whether the counters could differ from lane to lane, as they cannot if one leads to an address or a count. */
function countersOnlySpread(body: readonly Instruction[], loops: readonly number[], end: number): boolean {
  const counters = new Set(loops);
  for (let id = loops[0] + 1; id < end; id++) {
    const { op, args } = body[id];
    if (op === 'spread' || op === 'end' || !args.some((arg) => counters.has(arg))) continue;
    if (op !== 'intAdd' && op !== 'intMul') return false;
    counters.add(id);
  }
  return true;
}

/**
 * Whether the state of the outer loops is only lent inwards. A compacted loop has no outer rounds, so it cannot tell
 * what the state was as one of them began.
 */
function onlyLends(
  body: readonly Instruction[],
  blocks: readonly number[],
  ends: Int32Array,
  lent: Set<number>,
): boolean {
  const outerLoops = blocks.slice(0, -2);
  const outerState = new Set(
    outerLoops.flatMap((loop, level) => storedAfter(body, ends[blocks[level + 1]], ends[loop])),
  );
  const [innermost, branch] = blocks.slice(-2);
  const isOuterLoad = (id: number): boolean =>
    body[id].op === 'load' && id > blocks[0] && (id < innermost || outerState.has(body[id].args[0]));
  for (let id = blocks[0]; id < ends[branch]; id++) if (!lent.has(id) && body[id].args.some(isOuterLoad)) return false;
  return true;
}

function match(body: readonly Instruction[], ends: Int32Array, outermost: number): SparseLoop | undefined {
  const [blocks, counts, carried] = [[outermost], [] as number[], new Set<number>()];
  let id = outermost;
  const lent = new Set<number>();
  while (body[id].op === 'loop') {
    const [loop, count] = [id, body[body[id].args[0]]];
    if (count.op !== 'constant' || !COUNTS.includes(count.immediate)) return undefined;
    for (id++; !isBlock(body[id]); id++) {
      const { op, args } = body[id];
      if (op === 'store' || op === 'end') return undefined;
      if (op === 'load' || op === 'variable' || args.some((arg) => carried.has(arg))) carried.add(id);
    }
    // A variable that the outer loop did not lend would start afresh on each of its rounds.
    const own = storedAfter(body, ends[id], ends[loop]);
    if (loop !== outermost && own.some((variable) => !lent.has(variable))) return undefined;
    const inwards = lentVariables(body, loop, ends[id], ends[loop]);
    if (!inwards) return undefined;
    for (const variable of inwards) lent.add(variable);
    blocks.push(id);
    counts.push(count.immediate);
  }
  const isSparse =
    counts.reduce((rounds, count) => rounds * count) <= MOST_ROUNDS &&
    !carried.has(body[id].args[0]) &&
    body.slice(id, ends[id]).reduce((size, instruction) => size + sizeOf(instruction), 0) >= LEAST_BRANCH &&
    onlyLends(body, blocks, ends, lent) &&
    countersOnlySpread(body, blocks.slice(0, -1), ends[outermost]);
  return isSparse ? { blocks, ends: blocks.map((block) => ends[block]), counts, carried } : undefined;
}

/** The sparse loops of a routine, but not those of what it calls, each under the index of its outermost loop. */
export const sparseLoops: (routine: Routine) => ReadonlyMap<number, SparseLoop> = memoised(({ body }) => {
  const ends = blockEnds(body);
  const found = new Map<number, SparseLoop>();
  for (let id = 0; id < body.length; id++) {
    const sparse = body[id].op === 'loop' ? match(body, ends, id) : undefined;
    if (!sparse) continue;
    found.set(id, sparse);
    id = ends[id];
  }
  return found;
});
