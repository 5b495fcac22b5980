/** Loads koffi, the optional package that calls machine code, and finds the few system functions that are needed. */
import { createRequire } from 'node:module';

/** An address, or an array whose own memory is meant. */
type Pointer = bigint | ArrayBufferView;

export interface NativeFunction<Result> {
  (...args: (Pointer | number)[]): Result;
  /** Calls it on one of Node's background threads. The last argument is a callback. */
  readonly async: (...args: unknown[]) => void;
}

/** The part of koffi that is used, declared here so that the source compiles where it is not installed. */
interface Koffi {
  load(path: null): {
    func<Result>(prototype: string): NativeFunction<Result>;
    symbol(name: string): bigint;
  };
  proto(result: string, parameters: string[]): unknown;
  decode(address: bigint, prototype: unknown): NativeFunction<number>;
  address(array: ArrayBufferView): bigint;
  errno(): number;
}

export interface System {
  readonly mmap: NativeFunction<number | bigint>;
  readonly mprotect: NativeFunction<number>;
  readonly munmap: NativeFunction<number>;
  readonly memcpy: NativeFunction<void>;
  /** Has a function called with one argument as this thread ends. It is how C++ destroys a thread's own variables. */
  atThreadExit(callback: bigint, argument: bigint): void;
  readonly munmapAddress: bigint;
  errno(): number;
  addressOf(array: ArrayBufferView): bigint;
  /** The machine code at an address, as a function with parameters of these C types that returns an int. */
  functionAt(address: bigint, parameters: string[]): NativeFunction<number>;
}

/** Required through a variable, so that no bundler goes looking for the package. */
const PACKAGE = 'koffi';

function requireKoffi(): Koffi {
  try {
    return createRequire(import.meta.url)(PACKAGE) as Koffi;
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const [detail] = message.split('\n');
    const advice = code === 'MODULE_NOT_FOUND' ? '; run "npm install koffi"' : '';
    throw new Error(`it needs the optional package koffi, which did not load (${detail})${advice}`, {
      cause: error,
    });
  }
}

function load(): System {
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new Error(
      `machine code is written only for Linux on x64, and this is ${process.platform} on ${process.arch}`,
    );
  const koffi = requireKoffi();
  const libraries = koffi.load(null);
  const munmapAddress = libraries.symbol('munmap');
  const register = libraries.func('int __cxa_thread_atexit(void *, void *, void *)');
  // koffi keeps every prototype for good, so each is made once.
  const prototypes = new Map<string, unknown>();
  return {
    mmap: libraries.func('int64_t mmap(uint64_t, size_t, int, int, int, int64_t)'),
    mprotect: libraries.func('int mprotect(void *, size_t, int)'),
    munmap: libraries.func('int munmap(void *, size_t)'),
    memcpy: libraries.func('void memcpy(void *, const void *, size_t)'),
    // The last argument is any address in a library that must stay loaded until the callback has run.
    atThreadExit: (callback, argument) => void register(callback, argument, munmapAddress),
    munmapAddress,
    errno: () => koffi.errno(),
    addressOf: (array) => koffi.address(array),
    functionAt(address, parameters) {
      const key = parameters.join();
      if (!prototypes.has(key)) prototypes.set(key, koffi.proto('int', parameters));
      return koffi.decode(address, prototypes.get(key));
    },
  };
}

let loaded: System | undefined;

/** Throws an error that says why, if machine code cannot be called here. */
export function system(): System {
  return (loaded ??= load());
}
