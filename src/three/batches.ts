/**
 * Draws small bodies many to a call. A page is one `BatchedMesh` at the root of a scene, cut into equal slots, so that
 * a freed slot fits the next body of its size and nothing is ever moved.
 */
import { BatchedMesh, Matrix4, type BufferGeometry, type Material, type Object3D } from 'three';
import { bytesIn } from './geometry.ts';
import type { Look, Part } from './part.ts';

/** Larger meshes are few, and would fill pages too fast. */
const MOST_VERTICES = 6144;
const PAGE_VERTICES = 131_072;
/** A closed surface has two triangles for each vertex. */
const INDICES_PER_VERTEX = 6;

interface Page {
  readonly name: string;
  readonly mesh: BatchedMesh;
  /** A slot is the id of both a geometry and its one instance. */
  readonly free: number[];
  used: number;
}

interface Seat {
  readonly page: Page;
  readonly slot: number;
  readonly bytes: number;
}

const matrix = new Matrix4();

/** In vertices: 96, 192, 384 and so on, which the coarsest levels nearly fill. */
function slotSize({ attributes, index }: BufferGeometry): number {
  const needed = Math.max(attributes.position.count, (index?.count ?? 0) / INDICES_PER_VERTEX);
  let size = 96;
  while (size < needed) size *= 2;
  return size;
}

/** A hand-written shader would not read the matrices of a batch. */
export function isBatchable(geometry: BufferGeometry, material: Material): boolean {
  return slotSize(geometry) <= MOST_VERTICES && !('isShaderMaterial' in material);
}

function rootOf(object: Object3D): Object3D {
  return object.parent ? rootOf(object.parent) : object;
}

function isVisible(object: Object3D | null): boolean {
  return !object || (object.visible && isVisible(object.parent));
}

export class Batches {
  readonly #pages = new Map<string, Page[]>();

  partFor(geometry: BufferGeometry, look: Look, body: Object3D): Part {
    let seat: Seat | undefined;
    let isShown = false;
    const follow = (): void => {
      if (!seat || !isShown) return;
      const root = rootOf(body);
      if (seat.page.mesh.parent !== root || seat.page.mesh.layers.mask !== body.layers.mask) {
        this.#release(seat);
        seat = this.#seat(geometry, look, body);
      }
      const { mesh } = seat.page;
      mesh.setVisibleAt(seat.slot, isVisible(body));
      mesh.setMatrixAt(seat.slot, matrix.copy(root.matrixWorld).invert().multiply(body.matrixWorld));
    };
    return {
      upload: () => (seat = this.#seat(geometry, look, body)).bytes,
      show: () => void (isShown = true),
      follow,
      dispose: (): void => {
        if (seat) this.#release(seat);
        seat = undefined;
      },
    };
  }

  #seat(geometry: BufferGeometry, { material, shadows }: Look, body: Object3D): Seat {
    const [size, root] = [slotSize(geometry), rootOf(body)];
    const name = [root.id, material.uuid, shadows, body.layers.mask, size].join();
    const pages = this.#pages.get(name) ?? [];
    this.#pages.set(name, pages);
    let page = pages.find(({ used, mesh }) => used < mesh.maxInstanceCount && mesh.parent === root);
    const isNew = !page;
    if (!page) {
      const slots = Math.floor(PAGE_VERTICES / size);
      const mesh = new BatchedMesh(slots, slots * size, slots * size * INDICES_PER_VERTEX, material);
      mesh.name = 'terrella batch';
      mesh.castShadow = mesh.receiveShadow = shadows;
      mesh.layers.mask = body.layers.mask;
      // Its bodies are culled one by one, and move too often for a sphere around them all.
      mesh.frustumCulled = false;
      mesh.sortObjects = material.transparent;
      root.add(mesh);
      pages.push((page = { name, mesh, free: [], used: 0 }));
    }

    const { mesh } = page;
    let slot = page.free.pop();
    if (slot === undefined) slot = mesh.addInstance(mesh.addGeometry(geometry, size, size * INDICES_PER_VERTEX));
    else mesh.setGeometryAt(slot, geometry);
    mesh.setVisibleAt(slot, false);
    page.used++;
    return { page, slot, bytes: bytesIn(mesh.geometry) / (isNew ? 1 : mesh.maxInstanceCount) };
  }

  #release({ page, slot }: Seat): void {
    page.mesh.setVisibleAt(slot, false);
    page.free.push(slot);
    if (--page.used > 0) return;
    page.mesh.removeFromParent();
    page.mesh.dispose();
    const others = this.#pages.get(page.name)?.filter((other) => other !== page) ?? [];
    if (others.length > 0) this.#pages.set(page.name, others);
    else this.#pages.delete(page.name);
  }
}
