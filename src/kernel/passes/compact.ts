/**
 * Flattens a routine for SIMD lanes, with its sparse loops compacted.
 *
 * A vector takes a branch whenever any of its lanes does, so in a sparse loop it takes most of them, though each lane
 * wants few. A compacted loop first tests every round, and keeps a bit for each. Then each lane runs through just the
 * rounds whose bits it has, side by side with the others. A lane's own rounds keep their order, so no bit of any
 * result changes.
 */
import { MAX_INSTRUCTIONS } from '../ir/builder.ts';
import { inlinedSize, mapArguments, memoised, type Routine } from '../ir/ir.ts';
import { loop, loopWhile } from '../language/control.ts';
import { select } from '../language/functions.ts';
import {
  apply,
  currentBuilder,
  idOf,
  index,
  int,
  valueAt,
  type Bool,
  type Index,
  type Int,
} from '../language/values.ts';
import { flatten, repeatLowered, Replay, retrace, type Rewriter } from './replay.ts';
import { sparseLoops, type SparseLoop } from './sparse-loops.ts';

const WORD_BITS = 32;

const log2 = (power: number): number => 31 - Math.clz32(power);

/** Shifts `count` new bits in at the top of a number that is several words long, lowest word first. */
function shiftIn(words: readonly Int[], top: Int, count: number): Int[] {
  return words.map((word, at) => word.shiftRight(count).xor(words[at + 1]?.shiftLeft(WORD_BITS - count) ?? top));
}

/** The position of the lowest bit that is set in one or two words, and the words without it. */
function takeLowestBit(words: readonly Int[]): [position: Int, rest: Int[]] {
  const [low, high] = words;
  const isHigh = words.length > 1 ? low.eq(0) : undefined;
  const word = isHigh ? select(isHigh, high, low) : low;
  const rest = word.and(word.add(-1));
  // A power of two converts to a float exactly, and its exponent is its position.
  const exponent = (apply('bitsOf', word.xor(rest).toFloat()) as Int).shiftRight(23).and(255).add(-127);
  if (!isHigh) return [exponent, [rest]];
  return [
    exponent.add(select(isHigh, int(WORD_BITS), int(0))),
    [select(isHigh, int(0), rest), select(isHigh, rest, high)],
  ];
}

/** A bit for each round, set where it takes the branch. The last round has the top bit of the last word. */
function testRounds(replay: Replay<number>, { blocks, counts, carried }: SparseLoop, rounds: number): Int[] {
  const [condition] = replay.routine.body[blocks[counts.length]].args;
  const enter = (level: number, counter: Index): void => {
    replay.items[blocks[level]] = idOf(counter);
    for (let id = blocks[level] + 1; id < blocks[level + 1]; id++) if (!carried.has(id)) replay.step(id);
  };
  const walk = (level: number, start: Int[]): Int[] => {
    const count = counts[level];
    if (level < counts.length - 1)
      return loop(count, start, (words, counter) => (enter(level, counter), walk(level + 1, words)));
    // The innermost loop is unrolled, so that what depends on its counter alone is computed once for all the others.
    let bits = int(0);
    for (let counter = 0; counter < count; counter++) {
      enter(level, index(counter));
      bits = bits.add(
        select(valueAt(replay.items[condition]) as Bool, int(1 << (WORD_BITS - count + counter)), int(0)),
      );
    }
    return shiftIn(start, bits, count);
  };
  return walk(0, Array<Int>(Math.ceil(rounds / WORD_BITS)).fill(int(0)));
}

/** Replays one round that takes the branch, with the nest's own variables standing for plain values. */
function runRound(
  replay: Replay<number>,
  { blocks, ends, counts }: SparseLoop,
  round: Int,
  outer: readonly number[],
): void {
  const { items, routine } = replay;
  let inner = 1;
  for (let level = counts.length - 1; level >= 0; inner *= counts[level--]) {
    items[blocks[level]] = idOf(round.shiftRight(log2(inner)).and(counts[level] - 1));
  }
  const plain = new Set(outer);
  for (let id = blocks[0] + 1; id < ends[0]; id++) {
    const { op, args } = routine.body[id];
    if (blocks.includes(id) || ends.includes(id)) continue;
    if (op === 'variable' && id < blocks[counts.length]) plain.add(id);
    if (op === 'store' && plain.has(args[0])) items[args[0]] = items[args[1]];
    else if (plain.has(id) || (op === 'load' && plain.has(args[0]))) items[id] = items[args[0]];
    else replay.step(id);
  }
}

function compact(replay: Replay<number>, sparse: SparseLoop): void {
  const { items, routine } = replay;
  const builder = currentBuilder();
  const rounds = sparse.counts.reduce((product, count) => product * count);
  const stores = routine.body.slice(sparse.ends[1], sparse.ends[0]).filter(({ op }) => op === 'store');
  const variables = stores.map(({ args }) => args[0]);
  const values = variables.map((id) => valueAt(builder.load(items[id])));
  const words = testRounds(replay, sparse, rounds);

  const hasMore = (state: { words: Int[] }): Bool =>
    state.words
      .map((word) => word.eq(0))
      .reduce((all, none) => all.and(none))
      .not();
  const end = loopWhile(rounds, { values, words }, hasMore, (state) => {
    const [position, rest] = takeLowestBit(state.words);
    variables.forEach((id, at) => (items[id] = idOf(state.values[at])));
    runRound(replay, sparse, position.add(rounds - WORD_BITS * words.length), variables);
    return { values: variables.map((id) => valueAt(items[id])), words: rest };
  });
  variables.forEach((id, at) => (items[id] = builder.variable(idOf(end.values[at]))));
}

const FOR_LANES: Rewriter<number> = {
  call: inline,
  instruction(instruction, ids) {
    const { op, type } = instruction;
    if (type !== 'index' && op !== 'spread') return repeatLowered(instruction, ids);
    // In a compacted loop each lane has a counter of its own, so what was an index is an int.
    const builder = currentBuilder();
    const isInt = (id: number): boolean => builder.body[id].type === 'i32';
    if (!ids.some(isInt)) return repeatLowered(instruction, ids);
    const ints = mapArguments(ids, (id) => (isInt(id) ? id : builder.operation('spread', [id])));
    return op === 'spread' ? ints[0] : repeatLowered(instruction, ints);
  },
};

function inline(routine: Routine, args: number[]): number[] {
  const replay = new Replay(routine, args, FOR_LANES);
  const found = sparseLoops(routine);
  for (let id = 0; id < routine.body.length; id++) {
    const sparse = found.get(id);
    if (sparse) compact(replay, sparse);
    else replay.step(id);
    if (sparse) id = sparse.ends[0];
  }
  return replay.results();
}

/** What `flatten` gives, in the form that runs fastest on several points at once. */
export const flattenForLanes: (routine: Routine) => Routine = memoised((routine) =>
  // Compacting adds instructions, which must not take a routine past the limit.
  2 * inlinedSize(routine) > MAX_INSTRUCTIONS ? flatten(routine) : retrace(routine, inline),
);
