import { BufferAttribute, Object3D, type BufferGeometry } from 'three';

/** Takes an object out of its scene for good, and frees its geometry and what a renderer keeps for it. */
export function release(object: Object3D & { readonly geometry: BufferGeometry }): void {
  const { geometry } = object;
  object.removeFromParent();
  // Before three.js 0.186, only a few kinds of object have this.
  (object as { dispose?: () => void }).dispose?.();
  geometry.dispose();
  if ('dispose' in Object3D.prototype) return;
  // There, WebGPURenderer holds whatever it has drawn for as long as the material lives, so let go of the arrays.
  for (const attribute of [geometry.index, ...Object.values(geometry.attributes)]) {
    if (attribute instanceof BufferAttribute) attribute.array = attribute.array.slice(0, 0);
  }
}
