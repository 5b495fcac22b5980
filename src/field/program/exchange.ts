/** Lets a thread take the code that another has compiled, and so neither trace nor emit it again. */

/** Gives the plain data of some name. `make` works it out. */
export type Exchange = <Data>(name: string, make: () => Data) => Data;

let current: Exchange | undefined;

export function exchanged<Data>(name: string, make: () => Data): Data {
  return current ? current(name, make) : make();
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
