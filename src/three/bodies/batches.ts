/**
 * Draws small bodies many to a call. A page is one `BatchedMesh` at the root of a scene, cut into equal slots, so that
 * a freed slot fits the next body of its size and nothing is ever moved.
 */
import { BatchedMesh, Matrix4, type BufferGeometry, type Material, type Object3D } from 'three';
import { bytesIn } from '../geometry.ts';
import { lonePart, type Look, type Part } from '../part.ts';
import { release } from '../release.ts';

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

/** Nothing for a body outside any scene, nor for a mirrored one, which a batch would draw inside out. */
function sceneOf(body: Object3D): Object3D | undefined {
  let root = body;
  while (root.parent) root = root.parent;
  return 'isScene' in root && body.matrixWorld.determinant() >= 0 ? root : undefined;
}

function isVisible(object: Object3D | null): boolean {
  return !object || (object.visible && isVisible(object.parent));
}

export class Batches {
  readonly #pages = new Map<string, Page[]>();

  /** A body that no page could draw is a mesh of its own until one can. */
  partFor(geometry: BufferGeometry, look: Look, body: Object3D): Part {
    let seat: Seat | undefined;
    let lone: Part | undefined;
    const dispose = (): void => {
      if (seat) this.#release(seat);
      lone?.dispose?.();
      seat = lone = undefined;
    };
    const upload = (): number => {
      const scene = sceneOf(body);
      if (scene) return (seat = this.#seat(geometry, look, body, scene)).bytes;
      return (lone = lonePart(geometry.clone(), look, body)).upload();
    };
    const follow = (): void => {
      const [scene, page] = [sceneOf(body), seat?.page.mesh];
      if (page?.parent !== scene || (page && page.layers.mask !== body.layers.mask)) {
        dispose();
        upload();
      }
      lone?.show?.();
      if (!seat || !scene) return;
      seat.page.mesh.setVisibleAt(seat.slot, isVisible(body));
      seat.page.mesh.setMatrixAt(seat.slot, matrix.copy(scene.matrixWorld).invert().multiply(body.matrixWorld));
    };
    return { upload, follow, dispose };
  }

  #seat(geometry: BufferGeometry, { material, shadows }: Look, body: Object3D, root: Object3D): Seat {
    const size = slotSize(geometry);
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
    release(page.mesh);
    const others = this.#pages.get(page.name)?.filter((other) => other !== page) ?? [];
    if (others.length > 0) this.#pages.set(page.name, others);
    else this.#pages.delete(page.name);
  }
}
