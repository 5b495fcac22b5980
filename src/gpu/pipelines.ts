/** Compute pipelines, compiled in the background and cached by the graph's shape, so a new seed compiles nothing. */
import type { KernelSpec, Program } from '../field/program/program.ts';
import { printKernel } from '../kernel/backends/storage-kernel.ts';
import type { Printed } from '../kernel/backends/text-emitter.ts';

/** The workgroup size, which is within the limits of every device. */
export const WORKGROUP = 64;

export interface Compilation {
  readonly done: Promise<GPUComputePipeline>;
  /** Set once `done` has resolved. */
  pipeline?: GPUComputePipeline;
}

/** Writes a whole shader, whose entry point is `main`. */
export type ShaderWriter = (kernel: Printed, spec: KernelSpec) => string;

/** The size of the LRU cache of pipelines, in graph shapes. */
const CACHED_SHAPES = 256;
const caches = new WeakMap<GPUDevice, Map<string, Map<ShaderWriter, Map<KernelSpec, Compilation>>>>();

function compile(device: GPUDevice, code: string): Compilation {
  const module = device.createShaderModule({ code });
  const done = device.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint: 'main' } });
  const compilation: Compilation = { done: done.then((pipeline) => (compilation.pipeline = pipeline)) };
  return compilation;
}

/** Pipelines are cached for each device, and freed with it. `kernel` is printed from `spec` unless given. */
export function pipelineFor(
  device: GPUDevice,
  write: ShaderWriter,
  program: Program,
  spec: KernelSpec,
  kernel?: Printed,
): Compilation {
  const shapes = caches.get(device) ?? new Map<string, Map<ShaderWriter, Map<KernelSpec, Compilation>>>();
  const writers = shapes.get(program.shape) ?? new Map<ShaderWriter, Map<KernelSpec, Compilation>>();
  const compilations = writers.get(write) ?? new Map<KernelSpec, Compilation>();
  const compilation =
    compilations.get(spec) ?? compile(device, write(kernel ?? printKernel(spec.routine(program)), spec));
  shapes.delete(program.shape);
  caches.set(device, shapes.set(program.shape, writers.set(write, compilations.set(spec, compilation))));
  if (shapes.size > CACHED_SHAPES) shapes.delete(shapes.keys().next().value as string);
  return compilation;
}
