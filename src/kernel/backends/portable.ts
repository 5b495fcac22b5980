/** The back ends that need nothing of the system. A browser chooses between these alone. */
import type { Routine } from '../ir/ir.ts';
import { flatten } from '../passes/replay.ts';
import type { Backend, Signature } from './backend.ts';
import { referenceKernel } from './reference.ts';
import { WASM } from './wasm/kernel.ts';

export const JAVASCRIPT: Backend<[Routine, Signature]> = {
  name: 'javascript',
  emit(routine, signature) {
    const { name, parameters, body, results } = flatten(routine);
    return [{ name, parameters, body, results }, signature];
  },
  load: (code) => referenceKernel(...code),
};

/** Tries the smallest kernel, and throws if it fails. A page's policy can forbid it, and old engines lack SIMD. */
export function openWasm(): Backend {
  const body = [{ op: 'parameter', type: 'f32', args: [], immediate: 0 }] as const;
  WASM.load(WASM.emit({ name: 'probe', parameters: ['f32'], body, results: [0] }, { inputs: [1], outputs: [1] }));
  return WASM;
}

export function chooseBackend(): Backend {
  try {
    return openWasm();
  } catch (error) {
    console.warn(
      `Terrella cannot compile WebAssembly here (${String(error)}), so it gives the same results far more slowly. ` +
        "In a page, add 'wasm-unsafe-eval' to script-src.",
    );
    return JAVASCRIPT;
  }
}
