/** A skybox: an asset that surrounds the camera and is infinitely far away. */
import { AmbientLight, Box3, PerspectiveCamera, Scene, type Object3D, type WebGLRenderer } from 'three';
import type { Holding } from '../world/library.ts';
import type { Model } from './models.ts';

export class Backdrop {
  /** An ambient light of π shows a lit material in its base colour. */
  readonly #scene = new Scene().add(new AmbientLight('white', Math.PI));
  readonly #camera = new PerspectiveCamera();
  #model?: Holding<Model>;
  #object?: Object3D;

  /** Returns false if it is missing. A definition is a solid, which cannot be seen from within. */
  draw(renderer: WebGLRenderer, { quaternion, fov, aspect }: PerspectiveCamera, model?: Holding<Model>): boolean {
    const camera = this.#camera;
    if (model !== this.#model) {
      this.#model = model;
      this.#object?.removeFromParent();
      this.#object = typeof model === 'object' && 'scene' in model ? model.scene.clone() : undefined;
      if (this.#object) {
        const { min, max } = new Box3().setFromObject(this.#object);
        camera.far = 2 * (min.length() + max.length());
        camera.near = camera.far / 1000;
        this.#scene.add(this.#object);
      }
    }
    if (!this.#object) return model === undefined || model === 'loading';
    camera.quaternion.copy(quaternion);
    Object.assign(camera, { fov, aspect }).updateProjectionMatrix();
    renderer.render(this.#scene, camera);
    renderer.clearDepth();
    return true;
  }
}
