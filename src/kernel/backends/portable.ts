/** The back ends that need nothing of the system. A browser chooses between these alone. */
import type { Backend } from './backend.ts';
import { referenceKernel } from './reference.ts';
import { wasmKernel } from './wasm/kernel.ts';

export const JAVASCRIPT: Backend = { name: 'javascript', compile: referenceKernel };

/** Tries the smallest kernel, and throws if it fails. A page's policy can forbid it, and old engines lack SIMD. */
export function openWasm(): Backend {
  const body = [{ op: 'parameter', type: 'f32', args: [], immediate: 0 }] as const;
  wasmKernel({ name: 'probe', parameters: ['f32'], body, results: [0] }, { inputs: [1], outputs: [1] });
  return { name: 'wasm', compile: wasmKernel };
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
