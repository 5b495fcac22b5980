/** A body's mesh is drawn as parts, which are uploaded over some frames and then shown in one. */
import { Mesh, type BufferGeometry, type Material, type Object3D } from 'three';
import type { Vector3 } from '../math/vector.ts';
import { bytesIn } from './geometry.ts';
import { release } from './release.ts';

export interface Look {
  readonly material: Material;
  readonly shadows: boolean;
}

export interface Part {
  /** Has the next render upload it, and draw none of it. Returns the bytes that this costs. */
  upload(): number;
  show?(): void;
  /** For a part that is not a child of its body, to take up the body's transform and visibility in every frame. */
  follow?(): void;
  dispose?(): void;
}

export function toMesh(geometry: BufferGeometry, { material, shadows }: Look, parent: Object3D): Mesh {
  const mesh = new Mesh(geometry, material);
  mesh.castShadow = mesh.receiveShadow = shadows;
  mesh.layers = parent.layers;
  return mesh;
}

/** A part with a draw call of its own. It owns the geometry. */
export function lonePart(
  geometry: BufferGeometry,
  look: Look,
  parent: Object3D,
  { bytes = bytesIn(geometry), position = [0, 0, 0] }: { bytes?: number; position?: Vector3 } = {},
): Part {
  const mesh = toMesh(geometry, look, parent);
  mesh.position.set(...position);
  return {
    upload(): number {
      // Both renderers upload only what they are about to draw, so it is drawn, with no triangles.
      geometry.setDrawRange(0, 0);
      mesh.frustumCulled = false;
      parent.add(mesh);
      return bytes;
    },
    show(): void {
      geometry.setDrawRange(0, Infinity);
      mesh.frustumCulled = true;
    },
    dispose: () => release(mesh),
  };
}
