import { findWebGpu } from '#webgpu';

export interface Adapter {
  readonly name: string;
  /** Whether it is an emulation, which is slower than Terrella's own CPU path. */
  readonly isSoftware: boolean;
}

/** A new device, or the reason why there is none. */
export async function requestDevice(): Promise<GPUDevice | string> {
  const webGpu = await findWebGpu();
  if (!webGpu) return 'there is no WebGPU here';
  try {
    const adapter = await webGpu.requestAdapter({ powerPreference: 'high-performance' });
    return (await adapter?.requestDevice()) ?? 'there is no WebGPU adapter';
  } catch (error) {
    return `the adapter gave no device: ${String(error)}`;
  }
}

/** A browser may hide any of these fields, and an older one has none of them. */
export function describeAdapter({ adapterInfo }: Partial<GPUDevice>): Adapter {
  const { vendor, architecture, device, description, isFallbackAdapter } = adapterInfo ?? {};
  const name = [vendor, architecture, description || device].filter(Boolean).join(', ') || 'an unnamed adapter';
  return { name, isSoftware: !!isFallbackAdapter || /swiftshader|llvmpipe|software|basic render/i.test(name) };
}
