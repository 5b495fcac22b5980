/** Allocates texture atlases (shelves) for patch points. Bodies of one level share directions, indices and textures. */
import type { Layout } from '../mesh/body/layout.ts';
import { TEXTURE, upload } from './buffers.ts';
import { POINTS_PER_ROW, TEXELS_PER_POINT } from './patch-shaders.ts';

/** A texture that holds bodies of one level. */
export interface Shelf {
  /** Of format rgba32float. patch-shaders.ts has its layout. */
  readonly texture: GPUTexture;
  /** Three point indices for each triangle. Every shelf of the level shares this array. */
  readonly indices: Uint32Array;
  /** How many points each body has. */
  readonly pointCount: number;
  /** The most bodies that it can hold. */
  readonly capacity: number;
}

/** A level's first shelf is small, and each further one doubles the level's capacity, up to 25 MB a shelf. */
const SHELF_ROWS = { least: 128, most: 2048 };

export function rowsFor(pointCount: number): number {
  return Math.ceil(pointCount / POINTS_PER_ROW);
}

export class Level {
  readonly directions: GPUBuffer;
  /** The patch sizes that occur among its points. */
  readonly sizes: readonly number[];
  readonly #device: GPUDevice;
  readonly #indices: Uint32Array;
  readonly #pointCount: number;
  readonly #isShared: boolean;
  /** For each shelf, the first row of each free slot. */
  readonly #free = new Map<Shelf, number[]>();

  /** A level that is not shared is expected to hold one body. */
  constructor(device: GPUDevice, { directions, sizes, indices }: Layout, isShared: boolean) {
    this.directions = upload(device, [directions]);
    this.sizes = sizes;
    this.#device = device;
    this.#indices = indices;
    this.#pointCount = directions.length / 4;
    this.#isShared = isShared;
  }

  get isEmpty(): boolean {
    return this.#free.size === 0;
  }

  take(): { shelf: Shelf; row: number } {
    let capacity = 0;
    for (const [shelf, rows] of this.#free) {
      const row = rows.pop();
      if (row !== undefined) return { shelf, row };
      capacity += shelf.capacity;
    }
    this.#addShelf(capacity);
    return this.take();
  }

  /** Frees a slot, and destroys the shelf once it is empty. */
  release(shelf: Shelf, row: number): void {
    if (this.#free.get(shelf)?.push(row) !== shelf.capacity) return;
    shelf.texture.destroy();
    this.#free.delete(shelf);
  }

  dispose(): void {
    for (const { texture } of this.#free.keys()) texture.destroy();
    this.#free.clear();
    this.directions.destroy();
  }

  #addShelf(held: number): void {
    const rows = rowsFor(this.#pointCount);
    const wanted = Math.min(Math.max(held * rows, this.#isShared ? SHELF_ROWS.least : 0), SHELF_ROWS.most);
    const capacity = Math.max(1, Math.floor(wanted / rows));
    const texture = this.#device.createTexture({
      size: [TEXELS_PER_POINT * POINTS_PER_ROW, capacity * rows],
      format: 'rgba32float',
      usage: TEXTURE.storage | TEXTURE.sampled | TEXTURE.copySource,
    });
    this.#free.set(
      { texture, indices: this.#indices, pointCount: this.#pointCount, capacity },
      Array.from({ length: capacity }, (_, index) => (capacity - 1 - index) * rows),
    );
  }
}
