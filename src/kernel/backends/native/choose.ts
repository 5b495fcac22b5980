/** Chooses a back end in Node: the one that `TERRELLA_BACKEND` names, or else the fastest that can run. */
import { describe, InputError } from '../../../input/error.ts';
import type { Backend, BackendName } from '../backend.ts';
import { chooseBackend as choosePortable, JAVASCRIPT, openWasm } from '../portable.ts';
import { AVX2_SET } from '../x86/avx2.ts';
import { AVX512_SET } from '../x86/avx512.ts';
import type { InstructionSet } from '../x86/instruction-set.ts';
import { nativeBackend } from './kernel.ts';
import { processorHas, type Extension } from './processor.ts';

function openNative(name: Extension, set: InstructionSet): Backend {
  if (!processorHas(name))
    throw new Error('this processor lacks those instructions, or the system has them turned off');
  return nativeBackend(name, set);
}

/** Each gives its back end, or throws an error that says why it cannot run here. */
export const BACKENDS: Readonly<Record<BackendName, () => Backend>> = {
  avx512: () => openNative('avx512', AVX512_SET),
  avx2: () => openNative('avx2', AVX2_SET),
  wasm: openWasm,
  javascript: () => JAVASCRIPT,
};

function openNamed(name: string): Backend {
  if (!Object.hasOwn(BACKENDS, name))
    throw new InputError(
      `TERRELLA_BACKEND is ${describe(name)}; it must be one of ${Object.keys(BACKENDS).join(', ')}`,
    );
  try {
    return BACKENDS[name as BackendName]();
  } catch (error) {
    throw new InputError(`TERRELLA_BACKEND asks for ${name}, which cannot run here: ${(error as Error).message}`);
  }
}

export function chooseBackend(): Backend {
  const name = process.env.TERRELLA_BACKEND?.trim();
  if (name) return openNamed(name);
  for (const open of [BACKENDS.avx512, BACKENDS.avx2]) {
    try {
      return open();
    } catch {
      // The next gives the same results. Naming this one is how a user learns why it was passed over.
    }
  }
  return choosePortable();
}
