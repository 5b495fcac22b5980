/** Compiled code travels from the worker that made it to the others, so that a pool compiles each kernel once. */
import { withExchange, type Exchange } from '../field/program/exchange.ts';

/** By the names that an `Exchange` is given. */
export type SharedCode = Map<string, unknown>;

/** What this worker has been sent for each subject. */
const received = new WeakMap<object, SharedCode>();

/** Runs a worker's job with all the code that it has been sent, and gives what it had to compile. */
export function sharing<Result>(
  subject: object,
  sent: SharedCode,
  job: () => Result,
): { result: Result; code: SharedCode } {
  const known: SharedCode = received.get(subject) ?? new Map<string, unknown>();
  received.set(subject, known);
  for (const [name, data] of sent) known.set(name, data);
  const code: SharedCode = new Map();
  const exchange: Exchange = <Data>(name: string, make: () => Data) =>
    (known.get(name) ?? code.set(name, make()).get(name)) as Data;
  return { result: withExchange(exchange, job), code };
}

/** The code that a pool's workers have compiled for one subject, and which worker has which. */
export class CodeShelf {
  readonly #code: SharedCode = new Map();
  readonly #held = new WeakMap<object, Set<string>>();

  /** What a worker lacks. From then on it counts as having that. */
  takeFor(worker: object): SharedCode {
    const held = this.#held.get(worker) ?? new Set();
    const lacking = new Map([...this.#code].filter(([name]) => !held.has(name)));
    this.add(worker, lacking);
    return lacking;
  }

  add(worker: object, code: SharedCode): void {
    const held = this.#held.get(worker) ?? new Set<string>();
    this.#held.set(worker, held);
    for (const [name, data] of code) {
      held.add(name);
      this.#code.set(name, data);
    }
  }
}
