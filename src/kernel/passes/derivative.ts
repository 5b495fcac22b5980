/**
 * Forward-mode differentiation. The result is a routine like any other, so it can be differentiated
 * again. Each callee is differentiated once, on its own, and the caller applies the chain rule.
 */
import { memoised, resultTypes, type Instruction, type Routine } from '../ir/ir.ts';
import type { Operation } from '../ir/operations.ts';
import { bundleValues, refill, type Bundle } from '../language/control.ts';
import { cos, flipSign, log, select, sin } from '../language/functions.ts';
import { call, scalar, trace, type Bool, type Int, type Scalar, type Value } from '../language/values.ts';
import { vec3, type Vec3 } from '../language/vec3.ts';
import { repeat, rewrite } from './replay.ts';

/** A partial derivative. One known to be zero is `undefined`, and costs nothing. */
type Tangent = Scalar | undefined;

interface Dual {
  readonly value: Value;
  /** One for each direction; empty for a value that varies with none. */
  readonly tangents: readonly Tangent[];
}

const plus = (a: Tangent, b: Tangent): Tangent => (a && b ? a.add(b) : (a ?? b));
const minus = (a: Tangent, b: Tangent): Tangent => (a && b ? a.sub(b) : (a ?? b?.neg()));
const either = (condition: Bool, a: Tangent, b: Tangent): Tangent => (a || b) && select(condition, a ?? 0, b ?? 0);

type Rule = (args: Scalar[], tangents: Tangent[], result: Scalar) => Tangent;

/** An operation with no rule either returns no float, or is piecewise constant. */
const RULES: Partial<Record<Operation, Rule>> = {
  add: (_, [da, db]) => plus(da, db),
  sub: (_, [da, db]) => minus(da, db),
  mul: ([a, b], [da, db]) => plus(da?.mul(b), db?.mul(a)),
  div: ([, b], [da, db], quotient) => minus(da, db?.mul(quotient))?.mul(scalar(1).div(b)),
  neg: (_, [da]) => da?.neg(),
  abs: ([a], [da]) => da?.mul(select(a.lt(0), -1, 1)),
  sqrt: (_, [da], root) => da?.mul(reciprocalOrZero(root).mul(0.5)),
  min: ([a, b], [da, db]) => either(b.lt(a), db, da),
  max: ([a, b], [da, db]) => either(a.lt(b), db, da),
  flipSign: ([, bits], [da]) => da && flipSign(da, bits as Value as Int),
  settle: (_, [da]) => da,
  sin: ([a], [da]) => da?.mul(cos(a)),
  cos: ([a], [da]) => da?.mul(sin(a).neg()),
  exp: (_, [da], power) => da?.mul(power),
  log: ([a], [da]) => da?.mul(reciprocalOrZero(a)),
  pow: ([a, b], [da, db], power) => plus(da?.mul(b.mul(power).mul(reciprocalOrZero(a))), db?.mul(power.mul(log(a)))),
  select: ([condition], [, da, db]) => either(condition as Value as Bool, da, db),
};

function reciprocalOrZero(x: Scalar): Scalar {
  return select(x.gt(1.2e-38), scalar(1).div(x), 0);
}

/**
 * Which instructions may vary with the given parameters. Loops can carry a dependence backwards, so this iterates to a
 * fixed point.
 */
function varying(body: readonly Instruction[], parameters: readonly number[]): Uint8Array {
  const varies = new Uint8Array(body.length);
  for (const parameter of parameters) varies[parameter] = 1;
  for (let changed = true; changed;) {
    changed = false;
    body.forEach(({ op, type, args }, id) => {
      if (type !== 'f32' || op === 'floor' || !args.some((arg) => varies[arg])) return;
      const target = op === 'store' ? args[0] : id;
      changed ||= op === 'store' && !varies[target];
      varies[target] = 1;
    });
  }
  return varies;
}

function chainRule(callee: Routine, args: readonly Dual[], directions: readonly number[]): Dual[] {
  const values = args.map(({ value }) => value);
  let active = [...args.keys()].filter((index) => args[index].tangents.some(Boolean));
  if (active.length === 0) return call(callee, values).map((value) => ({ value, tangents: [] }));

  const dimensions = callee.dimensions ?? 0;
  if (active.every((index) => index < dimensions)) active = [...Array(dimensions).keys()];
  const results = call(differentiate(callee, active), values);
  const partials = results.splice(callee.results.length) as Scalar[];
  return results.map((value, index) => {
    const own = partials.slice(index * active.length, (index + 1) * active.length);
    const term = (partial: Scalar, k: number, direction: number): Tangent =>
      partial.builder.constantAt(partial.id) === 0 ? undefined : args[active[k]].tangents[direction]?.mul(partial);
    const tangents = directions.map((direction) => own.map((partial, k) => term(partial, k, direction)).reduce(plus));
    return { value, tangents };
  });
}

function differentiateBody(routine: Routine, parameters: readonly number[]): Routine {
  const varies = varying(routine.body, parameters);
  const directions = [...parameters.keys()];

  const instruction = (source: Instruction, args: Dual[], id: number): Dual => {
    const values = args.map((arg) => arg.value);
    const value = repeat(source, values);
    const along = (direction: number): Tangent[] => args.map((arg) => arg.tangents[direction]);
    // A variable that varies gets an extra variable for its tangent in each direction.
    const shadow = (direction: number): Tangent =>
      repeat(
        source,
        along(direction).map((tangent) => tangent ?? scalar(0)),
      ) as Scalar;
    const { op } = source;
    if (!varies[op === 'store' ? source.args[0] : id]) return { value, tangents: [] };
    if (op === 'variable' || op === 'load' || op === 'store') return { value, tangents: directions.map(shadow) };
    const rule = RULES[op as Operation];
    return {
      value,
      tangents: directions.map((direction) => rule?.(values as Scalar[], along(direction), value as Scalar)),
    };
  };

  return trace(`${routine.name}_gradient`, routine.parameters, (args) => {
    const seeded = args.map((value, index) => ({
      value,
      tangents: parameters.map((parameter) => (parameter === index ? scalar(1) : undefined)),
    }));
    const results = rewrite<Dual>(routine, seeded, {
      instruction,
      call: (callee, duals) => chainRule(callee, duals, directions),
    });
    const partials = results.flatMap(({ tangents }) => directions.map((direction) => tangents[direction] ?? scalar(0)));
    return [...results.map(({ value }) => value), ...partials];
  });
}

const derivativesOf = memoised(() => new Map<string, Routine>());

/** A routine that returns the results of `routine`, and then each result's partials by the given parameters. */
export function differentiate(routine: Routine, parameters: readonly number[]): Routine {
  const derivatives = derivativesOf(routine);
  const key = parameters.join();
  if (!derivatives.has(key)) {
    const ofPoint = parameters.length === routine.dimensions && parameters.every((index, k) => index === k);
    derivatives.set(key, ofPoint && routine.derivative ? routine.derivative() : differentiateBody(routine, parameters));
  }
  return derivatives.get(key) as Routine;
}

/** Evaluates `compute` at a point, along with the exact gradient there of the `value` that it returns. */
export function withGradient<Result extends Bundle & { readonly value: Scalar }>(
  point: Vec3,
  compute: (point: Vec3) => Result,
): Result & { readonly gradient: Vec3 } {
  const captures = new Map<Value, number>();
  let shape!: Result;
  const write = (args: Value[]): Value[] => {
    shape = compute(vec3(...(args as Vec3['components'])));
    return [shape.value, ...bundleValues(shape)];
  };
  const routine = trace('closure', ['f32', 'f32', 'f32'], write, captures);
  const results = call(differentiate(routine, [0, 1, 2]), [...point.components, ...captures.keys()]);
  const [x, y, z] = results.slice(resultTypes(routine).length) as Scalar[];
  return { ...refill(shape, results.slice(1)), gradient: vec3(x, y, z) };
}
