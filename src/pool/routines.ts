/**
 * Flattened routines travel from the worker that traced them to the others, which is the same for every back end.
 * Tracing and flattening are most of a kernel's compile time.
 */
import { withExchange } from '../field/program/exchange.ts';
import { instruction, type Instruction, type Routine } from '../kernel/ir/ir.ts';
import type { Type } from '../kernel/ir/operations.ts';
import { flattenForLanes } from '../kernel/passes/compact.ts';

/** Cloning an object for each instruction would take as long as tracing it. */
interface PackedRoutine extends Pick<Routine, 'name' | 'parameters' | 'results'> {
  /** The names of operations and types. */
  readonly names: readonly string[];
  /** For each instruction: its operation and type as indices into `names`, its number of arguments, and those. */
  readonly words: Int32Array;
  readonly immediates: Float64Array;
}

/** By the names that an `Exchange` is given. */
export type Routines = Map<string, PackedRoutine>;

function pack({ name, parameters, results, body }: Routine): PackedRoutine {
  const indices = new Map<string, number>();
  const indexOf = (word: string): number => indices.get(word) ?? indices.set(word, indices.size).size - 1;
  const words: number[] = [];
  const immediates = new Float64Array(body.length);
  for (let id = 0; id < body.length; id++) {
    const { op, type, args, immediate } = body[id];
    words.push(indexOf(op), indexOf(type), args.length);
    for (let at = 0; at < args.length; at++) words.push(args[at]);
    immediates[id] = immediate;
  }
  return { name, parameters, results, names: [...indices.keys()], words: new Int32Array(words), immediates };
}

/** A cloned string is slow to compare, and a property's name is not. */
const interned = (name: string): string => Object.keys({ [name]: 0 })[0];

function unpack({ name, parameters, results, names: cloned, words, immediates }: PackedRoutine): Routine {
  const names = cloned.map(interned);
  const body: Instruction[] = [];
  for (let at = 0; at < words.length; at += 3 + words[at + 2]) {
    const args: number[] = [];
    for (let arg = 0; arg < words[at + 2]; arg++) args.push(words[at + 3 + arg]);
    body.push(
      instruction(names[words[at]] as Instruction['op'], names[words[at + 1]] as Type, args, immediates[body.length]),
    );
  }
  return { name, parameters, results, body, isFlat: true };
}

/** What this worker has been sent for each subject. */
const received = new WeakMap<object, Routines>();

/** Runs a worker's job with all the routines that it has been sent, and gives those that it had to trace. */
export function sharing<Result>(
  subject: object,
  sent: Routines,
  job: () => Result,
): { result: Result; routines: Routines } {
  const known: Routines = received.get(subject) ?? new Map<string, PackedRoutine>();
  received.set(subject, known);
  for (const [name, routine] of sent) known.set(name, routine);
  const routines: Routines = new Map();
  const exchange = (name: string, write: () => Routine): Routine => {
    const packed = known.get(name);
    if (packed) return unpack(packed);
    const routine = write();
    routines.set(name, pack(flattenForLanes(routine)));
    return routine;
  };
  return { result: withExchange(exchange, job), routines };
}

/** The routines of one subject that a pool's workers have traced, and which worker has which. */
export class RoutineShelf {
  readonly #routines: Routines = new Map();
  readonly #held = new WeakMap<object, Set<string>>();

  /** Those that a worker lacks. From then on it counts as having them. */
  takeFor(worker: object): Routines {
    const held = this.#held.get(worker) ?? new Set();
    const lacking = new Map([...this.#routines].filter(([name]) => !held.has(name)));
    this.add(worker, lacking);
    return lacking;
  }

  add(worker: object, routines: Routines): void {
    const held = this.#held.get(worker) ?? new Set<string>();
    this.#held.set(worker, held);
    for (const [name, routine] of routines) {
      held.add(name);
      this.#routines.set(name, routine);
    }
  }
}
