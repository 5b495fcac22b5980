/** Compiles routines on the back end that this thread has chosen. */
import { chooseBackend } from '#backend';
import type { Routine } from '../ir/ir.ts';
import type { Backend, BackendName, Kernel, Signature } from './backend.ts';

let chosen: Backend | undefined;

/**
 * What runs fields on this thread: machine code for AVX-512 or AVX2, WebAssembly, or plain JavaScript. Each gives the
 * same bits. The fastest that can run is used, unless Node's environment variable `TERRELLA_BACKEND` names another.
 */
export function backend(): BackendName {
  return (chosen ??= chooseBackend()).name;
}

export function emit(routine: Routine, signature: Signature): unknown {
  return (chosen ??= chooseBackend()).emit(routine, signature);
}

/** The code must come from `emit`, on any thread that has the same back end. */
export function load(code: unknown): Kernel {
  return (chosen ??= chooseBackend()).load(code);
}

/** A kernel that is traced and compiled when it is first run. */
export function lazyKernel(signature: Signature, write: () => Routine): Kernel {
  let kernel: Kernel | undefined;
  return (uniforms, inputs, outputs) => (kernel ??= load(emit(write(), signature)))(uniforms, inputs, outputs);
}
