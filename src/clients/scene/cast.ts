/** Keeps a figure for every row: creates it, positions it, chooses its LOD and projects it to the screen. */
import { Ray, Sphere, Vector3, type Object3D, type WebGLRenderer } from 'three';
import type { Pool } from '../../pool/pool.ts';
import { BodySystem } from '../../three/bodies/body-system.ts';
import type { Library } from '../world/library.ts';
import { pixelRatio, type Mark, type Moment } from '../world/projection.ts';
import { Figure } from './figure.ts';
import type { Model } from './models.ts';
import type { Rig } from './rig.ts';

/** The triangle budget of one whole body. It leaves room for several bodies and for a focus. */
const MOST_TRIANGLES = 300_000;
/** The fraction of a body's radius that is a safe occluder, whatever its relief. */
const CORE = 0.85;
/** In CSS pixels: a body that looks smaller hides no label. */
const LEAST_OCCLUDER = 16;

export class Cast {
  readonly figures = new Map<number, Figure>();
  readonly #parent: Object3D;
  readonly #library: Library<Model>;
  readonly #bodies: BodySystem;
  #focused = new Set<Figure>();

  constructor(parent: Object3D, library: Library<Model>, renderer: WebGLRenderer, pool: Pool) {
    this.#parent = parent;
    this.#library = library;
    const onError = (error: unknown, key: string): void => {
      console.warn(`Row ${key} cannot be meshed:`, error);
      this.figures.get(Number(key))?.fail();
    };
    const quality = { maxTriangles: MOST_TRIANGLES, cellPixels: 3 * pixelRatio() };
    this.#bodies = new BodySystem({ renderer, pool, onError, ...quality });
  }

  get isBusy(): boolean {
    return this.#bodies.stats().pending > 0;
  }

  /** Puts each figure where its row is, at its true size. */
  place({ rows }: Moment): void {
    for (const [id, figure] of this.figures) {
      if (rows.has(id)) continue;
      figure.dispose();
      this.figures.delete(id);
    }
    for (const [id, posed] of rows) {
      const figure = this.figures.get(id) ?? new Figure(posed, this.#parent, this.#bodies);
      this.figures.set(id, Object.assign(figure, { posed }));
      figure.wear(posed.row.asset === undefined ? undefined : this.#library.get(posed.row.asset));
    }
    const placed = new Set<Figure>();
    const put = (figure: Figure): void => {
      if (placed.has(figure)) return;
      placed.add(figure);
      const { on } = figure.posed.row;
      figure.ground = on && on.row !== figure.posed.row.id ? this.figures.get(on.row) : undefined;
      if (figure.ground) put(figure.ground);
      figure.place();
    };
    this.figures.forEach(put);
  }

  /** Sizes and meshes the figures for the camera. Returns those in view, except the one that the camera is inside. */
  show(rig: Rig, moment: Moment, fog = Infinity): Mark[] {
    const [{ camera, focalLength }, { width, height }] = [rig, moment];
    const [marks, occluders, point] = [new Map<Figure, Mark>(), [] as Figure[], new Vector3()];
    for (const figure of this.figures.values()) {
      const [{ object, isMissing }, { row, radius }] = [figure, figure.posed];
      const depth = -point.copy(object.position).applyMatrix4(camera.matrixWorldInverse).z;
      const pixels = Math.max((radius * focalLength) / depth, row.leastPixels ?? 0);
      object.visible = figure !== rig.inside;
      figure.showPath(rig.reach / focalLength);
      if (depth <= 0 || !object.visible) continue;
      object.scale.setScalar((pixels * depth) / focalLength || Number.EPSILON);
      if (figure.isSolid && pixels > LEAST_OCCLUDER) occluders.push(figure);
      const [x, y] = [width / 2 + (point.x * focalLength) / depth, height / 2 - (point.y * focalLength) / depth];
      const isInView = x > -pixels && x < width + pixels && y > -pixels && y < height + pixels && depth < fog;
      if (isInView && figure !== rig.followed?.ground) marks.set(figure, { row, x, y, pixels, isMissing });
    }
    this.#focus(moment);
    this.#bodies.update(camera);
    return [...marks].filter(([figure]) => !isHidden(figure, occluders, camera.position)).map(([, mark]) => mark);
  }

  dispose(): void {
    for (const figure of this.figures.values()) figure.dispose();
    this.#bodies.dispose();
  }

  #focus({ details }: Moment): void {
    const old = this.#focused;
    this.#focused = new Set();
    for (const [id, radius] of details) {
      const { ground, object } = this.figures.get(id) ?? {};
      if (ground?.key === undefined || !object) continue;
      const direction = object.position.clone().sub(ground.object.position);
      // A wide focus takes smaller patches, or it would have millions of triangles.
      const patch = radius > 0.6 ? 4 : radius > 0.25 ? 8 : 16;
      this.#bodies.setFocus(ground.key, { direction, radius, patch });
      this.#focused.add(ground);
    }
    for (const figure of old) {
      if (figure.key !== undefined && !this.#focused.has(figure)) this.#bodies.setFocus(figure.key);
    }
  }
}

function isHidden(figure: Figure, occluders: readonly Figure[], eye: Vector3): boolean {
  if (occluders.length === 0) return false;
  const { position } = figure.object;
  const [ray, hit] = [new Ray(eye, position.clone().sub(eye).normalize()), new Vector3()];
  return occluders.some((other) => {
    const core = new Sphere(other.object.position, CORE * other.posed.radius);
    return other !== figure && ray.intersectSphere(core, hit) && eye.distanceTo(hit) < eye.distanceTo(position);
  });
}
