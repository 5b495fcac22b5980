// The passes that reshape loops. Missing a loop costs only speed, which no test of results can see.
import * as k from 'terrella/kernel';
import { expect, test } from 'vitest';
import { readUniforms } from '../../src/kernel/language/uniforms.ts';
import { trace } from '../../src/kernel/language/values.ts';
import { hoistedOrder } from '../../src/kernel/passes/hoist.ts';
import { sparseLoops } from '../../src/kernel/passes/sparse-loops.ts';

const chain = (value, steps) => (steps === 0 ? value : chain(value.mul(value).add(steps), steps - 1));
const routineOf = (write) => trace('loops', ['f32'], ([x]) => [write(x)].flat());

/** One round of a search: it adds something costly to the sum, where the counter is under `x`. */
const round = (x, sum, counter, cost = (value) => chain(value, 30)) =>
  k.when(counter.toFloat().lt(x), sum, () => sum.add(cost(x.add(counter.toFloat()))));
const search = (x, [count, ...inner], start = x, cost = undefined) =>
  k.loop(count, start, (sum, counter) =>
    inner.length > 0 ? search(x, inner, sum, cost) : round(x, sum, counter, cost),
  );

const countsIn = (write) => [...sparseLoops(routineOf(write)).values()].map(({ counts }) => counts);

test.each([
  ['one loop', (x) => search(x, [8]), [[8]]],
  ['a nest of 64 rounds', (x) => search(x, [2, 4, 8]), [[2, 4, 8]]],
  ['two loops in a row', (x) => search(x, [4], search(x, [2])), [[2], [4]]],
  ['the inner 64 rounds of a larger nest', (x) => search(x, [2, 8, 8]), [[8, 8]]],
  ['a branch of two transcendental functions', (x) => search(x, [4], x, (value) => k.exp(k.sin(value))), [[4]]],
  [
    'a loop that adds to its counter',
    (x) => k.loop(4, x, (sum, counter) => round(x, sum, counter.mul(2).add(1))),
    [[4]],
  ],
  [
    'only the inner loop, where the outer one works on its result',
    (x) => k.loop(2, x, (sum) => search(x, [4], sum).mul(2)),
    [[4]],
  ],
  ['only the inner loop, where it starts afresh on each outer round', (x) => k.loop(2, x, () => search(x, [4])), [[4]]],
  [
    "only the inner loop, where its branch reads the outer one's state",
    (x) => k.loop(2, x, (outer) => search(x, [4], outer, (value) => chain(value.add(outer), 30))),
    [[4]],
  ],
])('%s is sparse', (_, write, counts) => {
  expect(countsIn(write)).toEqual(counts);
});

test.each([
  ['whose count is no power of two', (x) => search(x, [3])],
  ['whose count is a uniform', (x) => search(x, [readUniforms('index', 0)])],
  ['with no branch', (x) => k.loop(4, x, (sum) => chain(sum, 30))],
  ['with a cheap branch', (x) => search(x, [4], x, (value) => chain(value, 3))],
  ['that works after its branch', (x) => k.loop(4, x, (sum, counter) => round(x, sum, counter).mul(2))],
  ['that works on its state before its branch', (x) => k.loop(4, x, (sum, counter) => round(x, sum.mul(2), counter))],
  ['whose condition reads its state', (x) => k.loop(4, x, (sum, counter) => round(sum.add(1), sum, counter))],
  [
    'whose counter is an address',
    (x) => k.loop(4, x, (sum, at) => round(x, sum, at, (value) => chain(value.add(readUniforms('f32', 0, at)), 30))),
  ],
  [
    'whose state changes places',
    (x) =>
      k.loop(4, [x, x.add(1)], ([a, b], at) => k.when(at.toFloat().lt(x), [b, a], () => [chain(a, 30), chain(b, 20)])),
  ],
])('a loop %s is not sparse', (_, write) => {
  expect(countsIn(write)).toEqual([]);
});

/** How many blocks are open when the routine's one square root runs. */
function depthOfRoot(write) {
  const routine = routineOf(write);
  const ops = hoistedOrder(routine).map((id) => routine.body[id].op);
  expect(ops).toHaveLength(routine.body.length);
  const before = ops.slice(0, ops.indexOf('sqrt'));
  return before.filter((op) => op === 'loop' || op === 'when').length - before.filter((op) => op === 'end').length;
}

const twice = (x, step) => k.loop(3, x, (outer, row) => k.loop(3, outer, (sum, column) => step(sum, row, column)));

test.each([
  ['the same on every round leaves both loops', (x) => twice(x, (sum) => sum.add(k.sqrt(x.add(2)))), 0],
  ['of the outer counter leaves the inner loop', (x) => twice(x, (sum, row) => sum.add(k.sqrt(row.toFloat()))), 1],
  ['of the inner counter stays', (x) => twice(x, (sum, _, column) => sum.add(k.sqrt(column.toFloat()))), 2],
  ['of the state stays', (x) => twice(x, (sum) => k.sqrt(sum)), 2],
  ['in a branch stays', (x) => k.when(x.lt(1), x, () => k.sqrt(x)), 1],
  ['in a loop that may not run stays', (x) => k.loop(readUniforms('index', 0), x, (sum) => sum.add(k.sqrt(x))), 1],
])('work that is %s', (_, write, depth) => {
  expect(depthOfRoot(write)).toBe(depth);
});
