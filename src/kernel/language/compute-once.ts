/** The builder shares repeated arithmetic, but not repeated loops and branches. This shares whole computations. */
import type { Builder } from '../ir/builder.ts';
import { bundleValues, type Bundle } from './control.ts';
import { currentBuilder, idOf, type Value } from './values.ts';

const resultsByTrace = new WeakMap<Builder, Map<string, Bundle>>();

/** Gives what `compute` gave for the same name and arguments earlier in this trace, if that is still in scope. */
export function computeOnce<Result>(name: string, args: readonly Value[], compute: () => Result): Result {
  const builder = currentBuilder();
  const results = resultsByTrace.get(builder) ?? new Map<string, Bundle>();
  resultsByTrace.set(builder, results);
  const key = `${name} ${args.map(idOf).join()}`;
  const earlier = results.get(key);
  const isInScope = (value: Value): boolean => value.builder === builder && builder.isVisible(value.id);
  if (earlier && bundleValues(earlier).every(isInScope)) return earlier as Result;
  const result = compute();
  results.set(key, result as Bundle);
  return result;
}
