/** WebGPU outside a page: the runtime's own, or Dawn from the optional `webgpu` package. */

/** Imported through a variable, so that neither the compiler nor a bundler needs the package. */
const PACKAGE = 'webgpu';

/** Held here because Node aborts if it is garbage-collected while a device lives. */
let dawn: GPU | undefined;

export async function findWebGpu(): Promise<GPU | undefined> {
  const own = (globalThis.navigator as Partial<Navigator> | undefined)?.gpu;
  if (own) return own;
  try {
    const { create } = (await import(PACKAGE)) as { create: (flags: string[]) => GPU };
    return (dawn ??= create([]));
  } catch (error) {
    // A package that is there but cannot load is like a machine with no adapter.
    if ((error as { code?: string }).code !== 'ERR_MODULE_NOT_FOUND') return undefined;
    throw new Error('using the GPU from Node needs an optional package; run: npm install webgpu', { cause: error });
  }
}
