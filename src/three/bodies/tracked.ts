/** One body of a system: what it shows, what is being built for it, and what the view calls for. */
import { Box3, Group, Sphere, Vector3, type Object3D } from 'three';
import type { Field } from '../../field/field.ts';
import { radialGlobe } from '../../field/node.ts';
import type { Body } from '../../mesh/body/request.ts';
import { levelFor, type Level, type Sight } from '../../mesh/body/level.ts';
import type { Focus } from '../../mesh/body/options.ts';
import type { Look, Part } from '../part.ts';
import type { Eye } from './eye.ts';

/** What a build draws: a body's ground first, and then any sea. */
export interface Layer extends Look {
  readonly field: Field;
  readonly creases: boolean;
}

export interface Subject {
  readonly body: Body;
  readonly layers: readonly Layer[];
}

export interface Order {
  readonly subject: Subject;
  readonly level: Level;
  readonly focus?: Focus;
}

export interface Drawing {
  readonly parts: readonly Part[];
  readonly triangles: number;
  /** A mesh that lives on the GPU has none. */
  readonly box?: Box3;
  readonly isOnGpu: boolean;
}

export interface Build {
  readonly order: Order;
  readonly controller: AbortController;
  drawing?: Drawing;
  /** How many of its parts have been uploaded. */
  uploaded: number;
}

/** No first mesh is finer than this, so that something shows at once. */
const FIRST_LOOK: Level = Object.freeze({ grid: 32, patch: 1 });
/** A change of apparent size that is worth choosing the level again for. */
const NOTICEABLE = 0.005;

const fineness = ({ grid, patch }: Level): number => grid * patch;

export const isCoarse = (level: Level): boolean => fineness(level) <= fineness(FIRST_LOOK);

export class Tracked {
  readonly key: string;
  readonly object = new Group();
  subject: Subject;
  focus?: Focus;
  shown?: { readonly order: Order; readonly drawing: Drawing };
  build?: Build;
  failure?: { readonly error: unknown };
  /** Its radius in pixels, as last seen. */
  pixels = 0;
  isInView = false;
  /** Around the subject's first mesh. */
  box?: Box3;
  readonly #ball = new Sphere(new Vector3(), 1);
  #level?: Level;
  #chosenAt = NaN;
  #standIn?: { readonly object: Object3D; readonly wasVisible: boolean };
  #waiters: { resolve(isShown: boolean): void; reject(error: unknown): void }[] = [];

  constructor(key: string, subject: Subject) {
    this.key = this.object.name = key;
    this.subject = subject;
  }

  /** The old mesh stays until one of the new subject is ready. */
  replace(subject: Subject): void {
    this.cancel();
    this.subject = subject;
    this.failure = this.box = undefined;
  }

  setStandIn(object: Object3D | undefined): void {
    const old = this.#standIn;
    if (old) old.object.visible = old.wasVisible;
    if (old?.object.parent === this.object) old.object.removeFromParent();
    this.#standIn = object && { object, wasVisible: object.visible };
    if (!object) return;
    if (!object.parent) this.object.add(object);
    object.visible = !this.shown;
  }

  see(eye: Eye, quality: Pick<Sight, 'cellPixels' | 'maxTriangles'>): void {
    this.object.updateWorldMatrix(true, false);
    const { distance, focalLength, isInView } = eye.see(this.#ball, this.object.matrixWorld);
    const { radius } = this.#ball;
    this.isInView = isInView;
    this.pixels = (focalLength * radius) / distance;
    const closeness = focalLength / Math.max(distance / radius - 1, 1e-9);
    if (!(Math.abs(closeness / this.#chosenAt - 1) < NOTICEABLE)) {
      this.#level = levelFor({ ...quality, radius, distance, focalLength, previous: this.#level });
      this.#chosenAt = closeness;
    }
    if (this.build && !this.#isProgress(this.build.order)) this.cancel();
  }

  /** What to build next, if anything. */
  get wanted(): Order | undefined {
    const [level, shown] = [this.#level, this.shown?.order];
    const { subject, focus } = this;
    if (!level || this.failure) return undefined;
    if (shown?.subject !== subject) {
      return { subject, level: isCoarse(level) ? level : FIRST_LOOK };
    }
    return fineness(shown.level) === fineness(level) && shown.focus === focus ? undefined : { subject, level, focus };
  }

  /** Changes what shows, all within one call. */
  swap(order: Order, drawing: Drawing): void {
    const isFirst = this.shown?.order.subject !== order.subject;
    this.hide();
    for (const part of drawing.parts) part.show?.();
    this.shown = { order, drawing };
    this.build = undefined;
    if (this.#standIn) this.#standIn.object.visible = false;
    if (!isFirst || !drawing.box || drawing.box.isEmpty()) return;
    this.box = drawing.box;
    this.#ball.radius = Math.max(...drawing.box.getSize(new Vector3()).toArray()) / 2;
    const globe = radialGlobe(order.subject.layers[0].field);
    if (globe) this.#ball.center.set(...globe.center);
    else drawing.box.getCenter(this.#ball.center);
  }

  hide(): void {
    for (const part of this.shown?.drawing.parts ?? []) part.dispose?.();
    this.shown = undefined;
    if (this.#standIn) this.#standIn.object.visible = true;
  }

  cancel(): void {
    this.build?.controller.abort();
    for (const part of this.build?.drawing?.parts ?? []) part.dispose?.();
    this.build = undefined;
  }

  fail(error: unknown): void {
    this.cancel();
    this.failure = { error };
    for (const waiter of this.#waiters.splice(0)) waiter.reject(error);
  }

  ready(): Promise<boolean> {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure.error;
      this.#waiters.push({ resolve, reject });
    });
  }

  settle(isShown: boolean): void {
    if (this.#waiters.length > 0) for (const waiter of this.#waiters.splice(0)) waiter.resolve(isShown);
  }

  dispose(): void {
    this.cancel();
    this.hide();
    this.setStandIn(undefined);
    this.object.removeFromParent();
    this.settle(false);
  }

  /** A build that is a step towards the goal goes on, or a camera that never rests would never see one finish. */
  #isProgress({ subject, level, focus }: Order): boolean {
    const shown = this.shown?.order;
    if (shown?.subject !== subject || !this.#level) return true;
    if (focus !== this.focus || !this.wanted) return false;
    const [from, by, to] = [shown.level, level, this.#level].map(fineness);
    return Math.min(from, to) <= by && by <= Math.max(from, to);
  }
}
