// What the builder folds, shares and refuses.
import * as k from 'terrella/kernel';
import { expect, test } from 'vitest';
import { Builder } from '../../src/kernel/ir/builder.ts';
import { differentiate } from '../../src/kernel/passes/derivative.ts';
import { flatten } from '../../src/kernel/passes/replay.ts';
import { apply, bool, call, index, int, trace } from '../../src/kernel/language/values.ts';

const TYPES = { x: 'f32', y: 'f32', n: 'i32', p: 'bool', q: 'bool' };
const traced = (write) =>
  trace('test', Object.values(TYPES), (args) =>
    [write(Object.fromEntries(Object.keys(TYPES).map((name, place) => [name, args[place]])))].flat(),
  );

/** A result as a formula. */
function formula({ body, results }, id = results[0]) {
  const { op, args, immediate } = body[id];
  if (op === 'parameter') return Object.keys(TYPES)[immediate];
  if (op === 'constant') return Object.is(immediate, -0) ? '-0' : `${immediate}`;
  return `${op}(${args.map((arg) => formula({ body }, arg)).join(' ')})`;
}

const count = ({ body }, name) => body.filter(({ op }) => op === name).length;

test.each([
  ['x', ({ x }) => k.scalar(1).mul(x).mul(1).div(1).sub(0)],
  ['n', ({ n }) => n.mul(1).add(0)],
  ['x', ({ x, y }) => k.select(bool(true), x, y)],
  ['y', ({ x, y }) => k.select(bool(false), x, y)],
  ['x', ({ x, p }) => k.select(p, x, x)],
  ['select(p y x)', ({ x, y, p }) => k.select(p.not(), x, y)],
  ['p', ({ p }) => bool(true).and(p).and(bool(true)).and(p)],
  ['p', ({ p }) => bool(false).or(p).or(bool(false)).or(p)],
  ['0', ({ p }) => bool(false).and(p)],
  ['0', ({ p }) => p.and(bool(false))],
  ['1', ({ p }) => bool(true).or(p)],
  ['1', ({ p }) => p.or(bool(true))],
  ['or(and(p q) not(p))', ({ p, q }) => p.and(q).or(p.not())],
  ['and(not(p) q)', ({ p, q }) => p.not().and(q)],
  ['0.30000001192092896', () => k.scalar(0.1).add(0.2)],
  ['-2147483648', () => int(2 ** 31 - 1).add(1)],
  ['17', () => index(3).mul(5).add(2)],
  // Each of these would change the sign of a zero, or a NaN, or some last bit.
  ['add(x 0)', ({ x }) => x.add(0)],
  ['sub(x -0)', ({ x }) => x.sub(-0)],
  ['mul(x 0)', ({ x }) => x.mul(0)],
  ['div(1 x)', ({ x }) => k.scalar(1).div(x)],
  ['sub(x 1)', ({ x }) => x.sub(1)],
  ['sub(x x)', ({ x }) => x.sub(x)],
  ['sin(1)', () => k.sin(k.scalar(1))],
])('folding gives %s (%#)', (expected, write) => {
  expect(formula(traced(write))).toBe(expected);
});

test('repeats are shared however long the routine, and nothing else is', () => {
  const terms = ({ x, y }) =>
    Array.from({ length: 300 }, (_, at) => [
      x.add(at + 1),
      x.sub(at + 1),
      k.scalar(at + 1).sub(x),
      y.add(at + 1),
    ]).flat();
  const routine = traced((args) => [...terms(args), ...terms(args)]);
  expect([count(routine, 'add'), count(routine, 'sub'), count(routine, 'constant')]).toEqual([600, 600, 300]);
  const alike = traced(() => [
    k.scalar(0),
    k.scalar(-0),
    int(0),
    index(0),
    k.scalar(NaN),
    k.scalar(NaN),
    int(2 ** 30),
    int(2 ** 30 + 1),
  ]);
  expect(count(alike, 'constant')).toBe(7);
});

test('a value is shared into a block, but not out of one', () => {
  const inside = ({ x, y, p }) => k.when(p, y, () => k.sqrt(x));
  expect(
    count(
      traced((args) => [k.sqrt(args.x), inside(args)]),
      'sqrt',
    ),
  ).toBe(1);
  expect(
    count(
      traced((args) => [inside(args), k.sqrt(args.x), k.sqrt(args.x)]),
      'sqrt',
    ),
  ).toBe(2);
});

const [root, negative] = [k.sqrt, (x) => x.neg()].map((write) =>
  trace('same', ['f32'], ([x]) => [write(x), k.scalar(2)]),
);

test('calls are shared by what they call, and a constant result needs no call', () => {
  const routine = traced(({ x }) => [root, negative, root].map((callee) => call(callee, [x])[0]));
  expect([count(routine, 'call'), count(flatten(routine), 'call')]).toEqual([2, 0]);
  expect(formula(traced(({ x }) => call(root, [x])[1]))).toBe('2');
});

test('a block that nothing needs is dropped, even if its constants are needed', () => {
  const routine = traced(({ x, p }) => (k.when(p, x, () => x.add(3)), x.mul(3)));
  expect(routine.body.map(({ op }) => op)).toEqual([...Array(5).fill('parameter'), 'constant', 'mul']);
});

test('a derivative that is known to be zero costs nothing', () => {
  const slope = (write) => differentiate(traced(write), [0]);
  const last = (routine) => formula(routine, routine.results.at(-1));
  expect(last(slope(({ x, y }) => x.mul(y).add(k.sin(y)).add(k.floor(x))))).toBe('y');
  expect(last(slope(({ x, y }) => y.sub(x)))).toBe('-1');
  expect(last(slope(({ x, y }) => call(root, [y])[0].mul(call(root, [x])[1])))).toBe('0');
  const steady = slope(({ x, y }) => k.loop(3, y, (sum) => sum.add(k.floor(x)).add(x.toInt().toFloat())));
  expect([count(steady, 'variable'), last(steady)]).toEqual([1, '0']);
});

test('size counts every call as written out', () => {
  const doubled = (callee) => trace('twice', ['f32'], ([x]) => [call(callee, call(callee, [x]).slice(0, 1))[0]]);
  const nested = (depth) => Array.from({ length: depth }).reduce(doubled, root);
  expect(nested(17).body).toHaveLength(5);
  expect(() => nested(18)).toThrow('its kernel needs more than 600000 instructions');
});

const foreign = () => {
  let value;
  traced(({ x }) => (value = x.neg()));
  return value;
};

test.each([
  ['"same" takes (f32), not (f32, i32)', ({ x, n }) => call(root, [x, n])],
  ['"add" does not take (f32)', ({ x }) => apply('add', x)],
  ['"neg" does not take (f32, f32)', ({ x }) => apply('neg', x, x)],
  ['"select" does not take (bool, f32, i32)', ({ x, n, p }) => k.select(p, x, n)],
  ['"intAdd" does not take (f32, f32)', ({ x }) => apply('intAdd', x, x)],
  ['"when" needs a value of type bool', ({ x }) => k.when(x, x, () => x)],
  ['"loop" needs a value of type index', ({ x }) => k.loop(x, x, () => x)],
  ['was given f32 and returned i32 in its place', ({ x, n }) => k.loop(2, x, () => n)],
  ['may store only to a variable', () => k.loop(2, index(0), (sum) => sum.add(1))],
  ['the shape that it was given, but found missing', ({ x }) => k.loop(2, [x], () => undefined)],
  ['the shape that it was given, but found null', ({ x }) => k.loop(2, [x], () => null)],
  ['the shape that it was given', ({ x }) => k.loop(2, null, () => [x])],
  ['the shape that it was given', ({ x }) => k.loop(2, 'x', () => [x])],
  ['used outside the kernel that made it', ({ x }) => x.add(foreign())],
])('a kernel is refused with "%s" (%#)', (message, write) => {
  expect(() => traced(write)).toThrow(message);
});

test('a block may give back a plain number, and kernel functions need a kernel', () => {
  expect(
    count(
      traced(({ x, p }) => k.when(p, x, () => 4)),
      'constant',
    ),
  ).toBe(1);
  expect(() => k.scalar(1)).toThrow('kernel functions work only inside a kernel');
});

// Saved kernels are read straight into a builder, and may have been edited.
test.each([
  ['ends a block that it never opened', (builder) => builder.close()],
  ['leaves a block open', (builder, x, p) => (builder.open('when', p), builder.finish('test', [x]))],
  ['may store only to a variable', (builder, x, p) => (builder.open('when', p), builder.store(x, x))],
  ['declared just outside it', (builder, x) => builder.store(builder.variable(x), x)],
  [
    'outside the loop or branch that made it',
    (builder, x, p) => {
      builder.open('when', p);
      const inner = builder.operation('neg', [x]);
      builder.close();
      builder.operation('abs', [inner]);
    },
  ],
])('a builder refuses code that %s', (message, build) => {
  const builder = new Builder();
  expect(() => build(builder, builder.parameter('f32'), builder.parameter('bool'))).toThrow(message);
});
