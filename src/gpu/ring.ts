/** A ring of readback buffers. One that is in flight is not reused until it has been read. */
import { BUFFER, MAP_READ } from './buffers.ts';

export const RING_BUFFERS = 3;

export class Ring {
  /** The buffer that shaders write to. The queue runs in order, so one serves every submission. */
  readonly results: GPUBuffer;
  readonly #all: readonly GPUBuffer[];
  readonly #free: GPUBuffer[];

  constructor(device: GPUDevice, size: number) {
    this.results = device.createBuffer({ size, usage: BUFFER.storage | BUFFER.copySource });
    this.#all = Array.from({ length: RING_BUFFERS }, () =>
      device.createBuffer({ size, usage: BUFFER.mapRead | BUFFER.copyTarget }),
    );
    this.#free = [...this.#all];
  }

  get hasRoom(): boolean {
    return this.#free.length > 0;
  }

  /**
   * Lends a buffer for `submit` to fill, and passes its first `length` floats to `read`. They are valid only during
   * that call.
   */
  async carry(
    length: number,
    submit: (readback: GPUBuffer) => void,
    read: (floats: Float32Array) => void,
  ): Promise<void> {
    const buffer = this.#free.shift() as GPUBuffer;
    submit(buffer);
    await buffer.mapAsync(MAP_READ, 0, 4 * length);
    read(new Float32Array(buffer.getMappedRange(0, 4 * length)));
    buffer.unmap();
    this.#free.push(buffer);
  }

  dispose(): void {
    for (const buffer of [this.results, ...this.#all]) buffer.destroy();
  }
}
