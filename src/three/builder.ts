/** Turns an order into a drawing. */
import { Box3, type Object3D } from 'three';
import type { Pool } from '../pool/pool.ts';
import { Batches, isBatchable } from './batches.ts';
import { toGeometry, trianglesIn } from './geometry.ts';
import { lonePart, type Part } from './part.ts';
import type { Drawing, Order } from './tracked.ts';

export class Builder {
  readonly #pool: Pool;
  readonly #batches = new Batches();

  constructor(pool: Pool) {
    this.#pool = pool;
  }

  async build(order: Order, object: Object3D, isCrowded: boolean, signal: AbortSignal): Promise<Drawing> {
    const { subject, level, focus } = order;
    const meshes = await Promise.all(
      subject.layers.map(({ field }) => this.#pool.submitLong('pieces', field, { ...level, focus }, { signal })),
    );
    const parts: Part[] = [];
    const box = new Box3();
    let triangles = 0;
    subject.layers.forEach((layer, place) => {
      for (const piece of meshes[place]) {
        const geometry = toGeometry(piece, piece.box);
        const isBatched = isCrowded && meshes[place].length === 1 && isBatchable(geometry, layer.material);
        parts.push(isBatched ? this.#batches.partFor(geometry, layer, object) : lonePart(geometry, layer, object));
        triangles += trianglesIn(geometry);
        if (geometry.boundingBox) box.union(geometry.boundingBox);
      }
    });
    return { parts, triangles, box, isOnGpu: false };
  }
}
