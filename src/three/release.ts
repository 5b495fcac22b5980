import type { Object3D } from 'three';

/**
 * Takes an object out of its scene, and frees what a renderer keeps for it. Its geometry and material are left alone.
 * Older releases of three.js have no `Object3D.dispose`, and free all of that with the material.
 */
export function release(object: Object3D): void {
  object.removeFromParent();
  (object as { dispose?: () => void }).dispose?.();
}
