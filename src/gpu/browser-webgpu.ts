/** A page has WebGPU only in a secure context, and not in every browser. */
export function findWebGpu(): Promise<GPU | undefined> {
  return Promise.resolve((navigator as Partial<Navigator>).gpu);
}
