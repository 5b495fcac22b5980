/** How large things look to a camera. */
import { Frustum, Matrix4, Sphere, Vector2, Vector3, type Camera } from 'three';
import type { Renderer } from '../arguments.ts';

/** In a body's own units. */
export interface Appearance {
  readonly distance: number;
  /** In pixels. */
  readonly focalLength: number;
  readonly isInView: boolean;
}

/** An orthographic camera is a perspective one from this many radii away. */
const FAR_AWAY = 1e6;

const [size, matrix, placed] = [new Vector2(), new Matrix4(), new Sphere()];

export class Eye {
  readonly #position = new Vector3();
  readonly #frustum = new Frustum();
  /** The pixels in a unit, at a unit's distance if there is perspective. */
  readonly #zoom: number;
  readonly #isOrthographic: boolean;

  constructor(camera: Camera, renderer: Renderer) {
    camera.updateWorldMatrix(true, false);
    const { projectionMatrix, matrixWorld, matrixWorldInverse, coordinateSystem, reversedDepth } = camera;
    this.#position.setFromMatrixPosition(matrixWorld);
    matrix.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.#frustum.setFromProjectionMatrix(matrix, coordinateSystem, reversedDepth);
    renderer.getDrawingBufferSize(size);
    this.#zoom = (Math.abs(projectionMatrix.elements[5]) * Math.max(size.y, 1)) / 2;
    this.#isOrthographic = projectionMatrix.elements[15] === 1;
  }

  see(ball: Sphere, matrixWorld: Matrix4): Appearance {
    placed.copy(ball).applyMatrix4(matrixWorld);
    const scale = Math.max(placed.radius / ball.radius, Number.MIN_VALUE);
    const isInView = this.#frustum.intersectsSphere(placed);
    if (this.#isOrthographic) {
      const distance = FAR_AWAY * ball.radius;
      return { distance, focalLength: this.#zoom * scale * distance, isInView };
    }
    return { distance: this.#position.distanceTo(placed.center) / scale, focalLength: this.#zoom, isInView };
  }
}
