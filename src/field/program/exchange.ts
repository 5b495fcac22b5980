/** Lets a thread take the routines that another has traced, and so compile them without tracing them again. */
import type { Routine } from '../../kernel/ir/ir.ts';

/** Gives the routine of some name, which tells its kernel spec and its field's shape. `write` traces it. */
export type Exchange = (name: string, write: () => Routine) => Routine;

let current: Exchange | undefined;

export function exchanged(name: string, write: () => Routine): Routine {
  return current ? current(name, write) : write();
}

/** `action` must be synchronous. */
export function withExchange<Result>(exchange: Exchange, action: () => Result): Result {
  current = exchange;
  try {
    return action();
  } finally {
    current = undefined;
  }
}
