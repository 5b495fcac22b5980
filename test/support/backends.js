// The back ends that this machine can run.
import { vi } from 'vitest';
import * as compiler from '../../src/kernel/backends/compile.ts';
import { BACKENDS } from '../../src/kernel/backends/native/choose.ts';
import { NATIVE_NAMES } from './processor.js';

/** A back end with both steps of compiling in one. The code is cloned between them, as it is between threads. */
function compiling(name) {
  const { emit, load } = BACKENDS[name]();
  return { name, compile: (routine, signature) => load(structuredClone(emit(routine, signature))) };
}

export const NATIVE = NATIVE_NAMES.map(compiling);

export const wasmKernel = compiling('wasm').compile;

/** Every back end that compiles, fastest first. */
export const COMPILERS = [...NATIVE, compiling('wasm')];

/** A spy that is called for each kernel of a field that is compiled from now on, on whichever back end. */
export function watchCompiles() {
  return vi.spyOn(compiler, 'emit').mockClear();
}
