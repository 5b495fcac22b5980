// Random routines, written straight into the builder so that they take every form that the IR allows.
import { Builder } from '../../src/kernel/ir/builder.ts';
import { OPERATIONS } from '../../src/kernel/ir/operations.ts';
import { AWKWARD } from './conformance.js';

const OPEN = Object.keys(OPERATIONS).filter((op) => op !== 'bitsOf' && op !== 'fromBits');
const INTEGERS = [0, 1, -1, 2, 7, 31, 32, 33, 0x7fffffff, -0x80000000, 0x9e3779b1 | 0];
export const UNIFORM_WORDS = 64;

/** A routine of about `size` instructions with its signature, and what it turned out to hold. */
export function randomRoutine(random, size) {
  const below = (count) => Math.floor(random() * count);
  const pick = (list) => list[below(list.length)];
  const builder = new Builder();
  const inputs = Array.from({ length: 1 + below(3) }, () => 1 + below(pick([3, 3, 20])));
  const values = { f32: [], i32: [], bool: [], index: [] };
  const note = (id) => (values[builder.body[id].type].push(id), id);
  for (const width of inputs) for (let column = 0; column < width; column++) note(builder.parameter('f32'));

  const CONSTANTS = {
    f32: () => (random() < 0.5 ? pick(AWKWARD) : 4 * random() - 2),
    i32: () => pick(INTEGERS),
    bool: () => below(2),
    index: () => pick(INTEGERS),
  };
  /** Mostly a recent value, so that chains are long, and often an old one, so that many are live at once. */
  const some = (type) => {
    const visible = (values[type] = values[type].filter((id) => builder.isVisible(id)));
    if (visible.length === 0 || random() < 0.12) return builder.constant(type, random() < 0.3 ? 0 : CONSTANTS[type]());
    return random() < 0.5 ? pick(visible) : pick(visible.slice(-4));
  };
  const operation = () => {
    const op = pick(random() < 0.3 ? ['select', 'lt', 'add', 'sub', 'intAdd', 'intXor', 'not'] : OPEN);
    const same = pick(OPERATIONS[op].over ?? ['f32']);
    const args = OPERATIONS[op].takes.map((type) => some(type === 'same' ? same : type));
    note(builder.operation(op, args));
  };
  const counters = [];
  const uniform = (type) => {
    const row = random() < 0.5 && counters.length > 0 ? pick(counters) : builder.constant('index', below(4));
    const address = builder.operation('intMul', [row, builder.constant('index', 1 + below(5))]);
    // The first words are counts, and the rest are any bits at all.
    return note(builder.uniform(type, address, type === 'index' ? below(4) : 32 + below(16)));
  };

  const block = (budget, depth) => {
    const types = Array.from({ length: 1 + below(pick([2, 4, 40])) }, () => pick(['f32', 'f32', 'i32', 'bool']));
    const variables = types.map((type) => builder.variable(some(type)));
    const load = (variable) => note(builder.load(variable));
    // The same variables can go through two blocks in a row.
    for (let round = random() < 0.2 ? 2 : 1; round > 0; round--) {
      const isLoop = random() < 0.5;
      if (isLoop) {
        const count = random() < 0.5 ? builder.constant('index', below(5) - 1) : uniform('index');
        counters.push(note(builder.open('loop', count)));
      } else builder.open('when', some('bool'));
      variables.forEach(load);
      write(budget, depth + 1);
      variables.forEach((variable, at) => {
        if (random() < 0.9) builder.store(variable, some(types[at]));
        if (random() < 0.2) load(variable);
      });
      builder.close();
      if (isLoop) counters.pop();
      variables.forEach(load);
    }
  };
  /** Loops of fixed counts around one branch. Most are sparse, and the rest have one flaw that makes them not so. */
  const nest = (budget) => {
    const flaw = pick([
      ...Array(9),
      'carried test',
      'restart',
      'work after',
      'address',
      'odd count',
      'stored twice',
      'outer state',
      'outer variable',
    ]);
    const types = Array.from({ length: 1 + below(4) }, () => pick(['f32', 'f32', 'i32', 'bool']));
    const counts = pick([[2], [8], [2, 2, 2], [4, 4], [4, 8], [4, 4, 4], [8, 8]]);
    let outermost;
    const level = (depth, starts, mixed) => {
      const variables = starts.map((start) => builder.variable(start));
      const load = () => variables.map((variable) => builder.load(variable));
      let results;
      if (depth < counts.length) {
        const counter = builder.open('loop', builder.constant('index', counts[depth] + (flaw === 'odd count')));
        if (flaw === 'address') note(builder.uniform('f32', counter, 32));
        const shifted = builder.operation('intAdd', [counter, builder.constant('index', below(3) - 1)]);
        const key = builder.operation('intAdd', [mixed, note(builder.operation('spread', [shifted]))]);
        const lent = load().map((value, at) => (flaw === 'restart' && at === 0 ? some(types[0]) : value));
        if (depth === 0) outermost = { value: lent[0], variable: variables[0] };
        results = level(depth + 1, lent, note(builder.operation('intMul', [key, builder.constant('i32', 0x9e3779b1)])));
        if (flaw === 'work after') results[0] = builder.operation('select', [some('bool'), results[0], some(types[0])]);
        if (flaw === 'stored twice') builder.store(variables[0], results[0]);
      } else {
        const isPicked = builder.operation('intLt', [mixed, builder.constant('i32', pick([-2e9, -1e9, 0, 2e9]))]);
        const isCarried = flaw === 'carried test' && types[0] === 'f32';
        builder.open('when', isCarried ? builder.operation('lt', [starts[0], some('f32')]) : isPicked);
        const before = load().map(note);
        if (flaw === 'outer state') before[0] = outermost.value;
        if (flaw === 'outer variable') before[0] = builder.load(outermost.variable);
        write(budget, 2);
        const MIXES = { f32: 'add', i32: 'intXor', bool: 'or' };
        results = types.map((type, at) => builder.operation(MIXES[type], [before[at], some(type)]));
        // Make the order of the rounds matter, and the branch costly.
        const wave = builder.operation('cos', [builder.operation('sin', [builder.operation('toFloat', [mixed])])]);
        if (types[0] === 'f32')
          results[0] = builder.operation('add', [builder.operation('mul', [before[0], wave]), wave]);
      }
      variables.forEach((variable, at) => builder.store(variable, results[at]));
      builder.close();
      return load();
    };
    const seed = builder.operation('toInt', [builder.operation('mul', [values.f32[0], builder.constant('f32', 1e4)])]);
    level(0, types.map(some), seed).forEach(note);
  };
  const write = (budget, depth) => {
    for (const end = builder.body.length + budget; builder.body.length < end;) {
      if (depth < 3 && random() < 0.04) block(budget / 4, depth);
      else if (depth < 2 && random() < 0.02) nest(budget / 4);
      else if (random() < 0.08) uniform(pick(['f32', 'i32']));
      else operation();
    }
  };
  write(size, 0);

  const asFloat = () => (random() < 0.7 ? some('f32') : builder.operation('toFloat', [some('i32')]));
  const groups = Array.from({ length: 1 + below(5) }, () =>
    random() < 0.25 ? [some('bool')] : Array.from({ length: 1 + below(pick([4, 24])) }, asFloat),
  );
  return {
    routine: builder.finish('random', groups.flat()),
    signature: { inputs, outputs: groups.map(({ length }) => length) },
    isBits: groups.map(([id]) => builder.body[id].type === 'bool'),
  };
}

/** Loop counts from −1 to 3, and then awkward floats. */
export function randomUniforms(random) {
  const floats = Float32Array.from({ length: UNIFORM_WORDS }, () =>
    random() < 0.2 ? AWKWARD[Math.floor(random() * AWKWARD.length)] : 8 * random() - 4,
  );
  return new Int32Array(floats.buffer).map((word, at) => (at < 32 ? Math.floor(5 * random()) - 1 : word));
}
