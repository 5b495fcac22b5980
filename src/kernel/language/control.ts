/** Loops and branches in the kernel language. */
import { describe, InputError } from '../../input/error.ts';
import { currentBuilder, idOf, index, scalar, Value, valueAt, type Bool, type Index } from './values.ts';
import { Vec3 } from './vec3.ts';

/** What a loop carries or a branch yields: a value, a vector, or any nesting of lists and objects of those. */
export type Bundle = Value | Vec3 | readonly Bundle[] | { readonly [name: string]: Bundle };

/** Applies `visit` to each value of `source`, in the order and shape of `shape`. */
function mapBundle<Shape extends Bundle>(shape: Shape, source: Shape, visit: (value: Value) => Value): Shape {
  const walk = (model: unknown, given: unknown): unknown => {
    if (model instanceof Value) return visit(typeof given === 'number' ? scalar(given) : (given as Value));
    if (typeof model === 'number')
      throw new InputError(`write scalar(${model}) to start a loop or branch with a number`);
    if (typeof model !== 'object' || model === null || typeof given !== 'object' || given === null) {
      throw new InputError(`a loop or branch must return the shape that it was given, but found ${describe(given)}`);
    }
    const parts = Object.entries(model).map(([key, part]) => [key, walk(part, Reflect.get(given, key))] as const);
    const values = parts.map(([, value]) => value);
    if (model instanceof Vec3) return new Vec3(...(values as Vec3['components']));
    return Array.isArray(model) ? values : Object.fromEntries(parts);
  };
  return walk(shape, source) as Shape;
}

function valuesShapedLike<Shape extends Bundle>(shape: Shape, source: Shape): Value[] {
  const values: Value[] = [];
  mapBundle(shape, source, (value) => values[values.push(value) - 1]);
  return values;
}

export function bundleValues(bundle: Bundle): Value[] {
  return valuesShapedLike(bundle, bundle);
}

/** A bundle shaped like `shape`, holding `values` in order. */
export function refill<Shape extends Bundle>(shape: Shape, values: readonly Value[]): Shape {
  let next = 0;
  return mapBundle(shape, shape, () => values[next++]);
}

function block<State extends Bundle>(
  op: 'loop' | 'when',
  control: Value,
  start: State,
  write: (state: State, counter: Index) => State,
  hasMore?: (state: State) => Bool,
): State {
  const builder = currentBuilder();
  const variables = bundleValues(start).map((value) => builder.variable(idOf(value)));
  const load = (): State =>
    refill(
      start,
      variables.map((variable) => valueAt(builder.load(variable))),
    );
  const counter = valueAt(builder.open(op, idOf(control))) as Index;
  const next = write(load(), counter);
  const more = hasMore && idOf(hasMore(next));
  valuesShapedLike(start, next).forEach((value, index) => builder.store(variables[index], idOf(value)));
  builder.close(more);
  return load();
}

/** Applies `step` to the state `count` times. Every sample point takes the same number of steps. */
export function loop<State extends Bundle>(
  count: Index | number,
  start: State,
  step: (state: State, counter: Index) => State,
): State {
  return block('loop', index(count), start, step);
}

/** Applies `step` wherever `hasMore` holds, until it holds nowhere. That must take no more than `limit` steps. */
export function loopWhile<State extends Bundle>(
  limit: number,
  start: State,
  hasMore: (state: State) => Bool,
  step: (state: State) => State,
): State {
  return block('loop', index(limit), start, (state) => when(hasMore(state), state, () => step(state)), hasMore);
}

/** Exactly `select(condition, compute(), otherwise)`, but skipped where no point in a SIMD group needs it. */
export function when<State extends Bundle>(condition: Bool, otherwise: State, compute: () => State): State {
  return block('when', condition, otherwise, compute);
}
