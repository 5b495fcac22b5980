/** `terrella/gpu`: sampling and building on WebGPU, in browsers and in Node. */
export type { Adapter } from '../gpu/device.ts';
export { createGpu, type Gpu } from '../gpu/gpu.ts';
export type { GridRequest } from '../gpu/grids.ts';
export type { GpuOptions } from '../gpu/options.ts';
