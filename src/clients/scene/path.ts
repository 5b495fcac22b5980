/** A row's path, as line segments. */
import { BufferGeometry, LineDashedMaterial, LineSegments, Vector3, type Object3D } from 'three';
import { cos, sin } from '../../math/portable.ts';
import { cornersOf, PATH, type Posed } from '../world/projection.ts';

const SIDES = 360;
const CIRCLE = Array.from({ length: SIDES + 1 }, (_, side) => {
  const angle = (2 * Math.PI * side) / SIDES;
  return new Vector3(cos(angle), 0, sin(angle));
});
/** In CSS pixels. */
const DASH = 6;

const segmentsThrough = (corners: readonly Vector3[]): Vector3[] =>
  corners.slice(1).flatMap((corner, index) => [corners[index], corner]);

export class Path {
  readonly #parent: Object3D;
  #lines?: LineSegments<BufferGeometry, LineDashedMaterial>;
  #shape = '';

  constructor(parent: Object3D) {
    this.#parent = parent;
  }

  show(posed: Posed, position: Vector3, pixel: number): void {
    const { path, color = PATH.color } = posed.row;
    if (!path) return this.dispose();
    this.#lines ??= new LineSegments(
      new BufferGeometry(),
      new LineDashedMaterial({ transparent: true, depthWrite: false, toneMapped: false }),
    );
    const [lines, corners, { circle, dashed, opacity = PATH.opacity }] = [this.#lines, cornersOf(posed), path];
    const shape = `${circle} ${corners.join()}`;
    if (shape !== this.#shape || !lines.parent) {
      const ring = circle ? CIRCLE.map((corner) => corner.clone().multiplyScalar(circle)) : [];
      const ends = [corners.map((corner) => new Vector3(...corner)), ring].flatMap(segmentsThrough);
      lines.geometry.dispose();
      lines.geometry = new BufferGeometry().setFromPoints(ends);
      this.#parent.add(lines.computeLineDistances());
      this.#shape = shape;
    }
    lines.position.copy(position);
    lines.material.color.set(color);
    Object.assign(lines.material, { opacity, dashSize: DASH * pixel, gapSize: dashed ? DASH * pixel : 0 });
  }

  dispose(): void {
    this.#lines?.removeFromParent().geometry.dispose();
    this.#lines?.material.dispose();
    this.#lines = undefined;
  }
}
