/**
 * Fills planets on the device of a `WebGPURenderer`. The points are copied, on the device, into the vertex buffer of
 * a plain geometry, so every material, shadow and wireframe draws them as it would any other mesh.
 */
import { BufferAttribute, BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, type Object3D } from 'three';
import { radialGlobe } from '../../field/node.ts';
import { BUFFER, guarded } from '../../gpu/buffers.ts';
import { PatchFiller, type Patch, type Prepared } from '../../gpu/patch-filler.ts';
import { POINTS_PER_ROW, TEXELS_PER_POINT } from '../../gpu/patch-shaders.ts';
import { rowsFor } from '../../gpu/shelves.ts';
import type { Box } from '../../math/vector.ts';
import type { BuildOptions } from '../../mesh/body/options.ts';
import type { Renderer } from '../arguments.ts';
import { setBounds } from '../geometry.ts';
import { lonePart, type Part } from '../part.ts';
import type { Layer } from './tracked.ts';

/** three.js has no public way to give an attribute a buffer, but it uses one that it finds under `get`. */
export interface Backend {
  readonly device: GPUDevice;
  get(attribute: object): { buffer?: GPUBuffer };
}

const POINT_FLOATS = 4 * TEXELS_PER_POINT;
const ROW_BYTES = 4 * POINT_FLOATS * POINTS_PER_ROW;
/** Where each lies in a point, and its width. No crease is found on the GPU, and the normal's fourth float is zero. */
const ATTRIBUTES = { position: [0, 3], normal: [4, 3], crease: [7, 1], color: [8, 3] };

/** The planet that crosses it is still filled whole. */
const POINTS_PER_FRAME = 500_000;
const SLICE_INDICES = 1 << 18;

/** Nothing for WebGL, whether it was asked for or fallen back to, or before the renderer has started. */
export function backendOf(renderer: Renderer): Backend | undefined {
  const { backend } = renderer as { backend?: Backend & { readonly isWebGPUBackend?: boolean } };
  return backend?.isWebGPUBackend && backend.device ? backend : undefined;
}

interface Buffers {
  readonly vertices: GPUBuffer;
  readonly indices: GPUBuffer;
}

export class GpuMeshes {
  readonly #backend: Backend;
  readonly #filler: PatchFiller;
  readonly #onFailure: (reason: string) => void;
  readonly #waiting = new Map<Patch, (buffers?: Buffers) => void>();

  constructor(backend: Backend, onFailure: (reason: string) => void) {
    this.#backend = backend;
    this.#onFailure = onFailure;
    this.#filler = new PatchFiller(backend.device, onFailure);
  }

  /** Resolves after a later `fill`; or to nothing if the device cannot hold it, the signal aborts or this is disposed. */
  async partsFor(
    layer: Layer,
    options: BuildOptions,
    prepared: Prepared,
    box: Box,
    parent: Object3D,
    signal: AbortSignal,
  ): Promise<Part[] | undefined> {
    const { layout } = prepared;
    const points = layout.directions.length / 4;
    if (signal.aborted || rowsFor(points) * ROW_BYTES > this.#backend.device.limits.maxBufferSize) return undefined;
    const patch = this.#filler.add(layer.field, options, prepared);
    if (!patch) return undefined;
    const buffers = await new Promise<Buffers | undefined>((resolve) => {
      this.#waiting.set(patch, resolve);
      signal.addEventListener('abort', () => this.#finish(patch));
    });
    if (!buffers) return undefined;

    const geometry = this.#geometryOver(buffers, points, layout.indices);
    setBounds(geometry, box);
    // The device gives each point from the body's centre.
    const mesh = lonePart(geometry, layer, parent, { bytes: 0, position: radialGlobe(layer.field)?.center });
    const whole: Part = {
      ...mesh,
      dispose(): void {
        mesh.dispose?.();
        buffers.vertices.destroy();
        buffers.indices.destroy();
      },
    };
    return [...this.#slices(buffers.indices, layout.indices), whole];
  }

  /** One compute pass, for every waiting planet whose shader has compiled. */
  fill(): void {
    const { device } = this.#backend;
    const patches = this.#filler.fill(POINTS_PER_FRAME);
    if (patches.length === 0) return;
    void guarded(device, () => {
      const encoder = device.createCommandEncoder();
      const filled = patches.map(({ shelf: { texture, pointCount, indices }, row }) => {
        const rows = rowsFor(pointCount);
        const vertices = device.createBuffer({ size: rows * ROW_BYTES, usage: BUFFER.vertex | BUFFER.copyTarget });
        const target = { buffer: vertices, bytesPerRow: ROW_BYTES };
        encoder.copyTextureToBuffer({ texture, origin: [0, row] }, target, [texture.width, rows]);
        const usage = BUFFER.index | BUFFER.copyTarget;
        return { vertices, indices: device.createBuffer({ size: indices.byteLength, usage }) };
      });
      device.queue.submit([encoder.finish()]);
      patches.forEach((patch, index) => this.#finish(patch, filled[index]));
    }).then((error) => error && this.#onFailure(error.message));
  }

  dispose(): void {
    for (const patch of this.#waiting.keys()) this.#finish(patch);
    this.#filler.dispose();
  }

  #finish(patch: Patch, buffers?: Buffers): void {
    this.#waiting.get(patch)?.(buffers);
    this.#waiting.delete(patch);
    patch.dispose();
  }

  #geometryOver(buffers: Buffers, points: number, indices: Uint32Array): BufferGeometry {
    const vertices = Object.assign(new InterleavedBuffer(new Float32Array(0), POINT_FLOATS), { count: points });
    const index = new BufferAttribute(indices, 1);
    this.#backend.get(vertices).buffer = buffers.vertices;
    this.#backend.get(index).buffer = buffers.indices;
    const geometry = new BufferGeometry().setIndex(index);
    for (const [name, [offset, width]] of Object.entries(ATTRIBUTES)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(vertices, width, offset));
    }
    return geometry;
  }

  /** Parts that only upload. */
  #slices(buffer: GPUBuffer, indices: Uint32Array): Part[] {
    return Array.from({ length: Math.ceil(indices.length / SLICE_INDICES) }, (_, index) => ({
      upload: (): number => {
        const slice = indices.subarray(index * SLICE_INDICES, (index + 1) * SLICE_INDICES);
        this.#backend.device.queue.writeBuffer(buffer, 4 * index * SLICE_INDICES, slice);
        return slice.byteLength;
      },
    }));
  }
}
