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

export function compile(routine: Routine, signature: Signature): Kernel {
  return (chosen ??= chooseBackend()).compile(routine, signature);
}

/** A kernel that is traced and compiled when it is first run. */
export function lazyKernel(signature: Signature, write: () => Routine): Kernel {
  let kernel: Kernel | undefined;
  return (uniforms, inputs, outputs) => (kernel ??= compile(write(), signature))(uniforms, inputs, outputs);
}
