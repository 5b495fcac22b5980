/** Lets a thread take the routines that another has traced, and so compile them without tracing them again. */
import type { Routine } from '../../kernel/ir/ir.ts';

/** Gives the routine of some name for the field in hand. `write` traces it. */
export type Exchange = (name: string, write: () => Routine) => Routine;

let current: Exchange | undefined;

export function exchanged(name: string, write: () => Routine): Routine {
  return current ? current(name, write) : write();
}

/** `action` must be synchronous, and run fields of one shape alone. */
export function withExchange<Result>(exchange: Exchange, action: () => Result): Result {
  current = exchange;
  try {
    return action();
  } finally {
    current = undefined;
  }
}
