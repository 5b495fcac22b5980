// The back ends that this machine can run.
import { vi } from 'vitest';
import * as compiler from '../../src/kernel/backends/compile.ts';
import { BACKENDS } from '../../src/kernel/backends/native/choose.ts';
import { NATIVE_NAMES } from './processor.js';

export const NATIVE = NATIVE_NAMES.map((name) => BACKENDS[name]());

/** Every back end that compiles, fastest first. */
export const COMPILERS = [...NATIVE, BACKENDS.wasm()];

/** A spy that is called for each kernel of a field that is compiled from now on, on whichever back end. */
export function watchCompiles() {
  return vi.spyOn(compiler, 'compile').mockClear();
}
