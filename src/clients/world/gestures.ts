/** Mouse, pen and touch on a canvas. Positions are in CSS pixels from its top left. */
import { exp } from '../../math/portable.ts';
import { followsButton } from '../surface/button.ts';
import { capturePointer } from '../surface/dom.ts';

export type ScreenPosition = readonly [x: number, y: number];

export interface GestureListener {
  drag(right: number, down: number): void;
  /** Multiplies the camera's distance. */
  zoom(factor: number): void;
  click(position: ScreenPosition, isAlternate: boolean): void;
  /** Whether a click should request pointer lock, for mouse look. */
  wantsLock(): boolean;
}

/** In pixels, and in milliseconds. */
const [SLOP, LONG_PRESS] = [5, 500];

const apart = ([ax, ay]: ScreenPosition, [bx, by]: ScreenPosition): number =>
  Math.sqrt((ax - bx) * (ax - bx) + (ay - by) * (ay - by));
const positionOf = ({ offsetX, offsetY }: MouseEvent): ScreenPosition => [offsetX, offsetY];

export class Gestures {
  readonly #canvas: HTMLCanvasElement;
  readonly #listener: GestureListener;
  readonly #pointers = new Map<number, ScreenPosition>();
  #hover?: ScreenPosition;
  /** Where a press began, for as long as it may still be a click. */
  #start?: ScreenPosition;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(canvas: HTMLCanvasElement, listener: GestureListener) {
    this.#canvas = canvas;
    this.#listener = listener;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.onpointerleave = () => (this.#hover = undefined);
    canvas.oncontextmenu = (event) => event.preventDefault();
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      listener.zoom(exp(event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 0.0015 : 0.05)));
    };
    canvas.addEventListener('wheel', onWheel, { passive: false });
  }

  get isLocked(): boolean {
    return document.pointerLockElement === this.#canvas;
  }

  /** Where the pointer is, if it is over the canvas. */
  get position(): ScreenPosition | undefined {
    return this.isLocked ? [this.#canvas.clientWidth / 2, this.#canvas.clientHeight / 2] : this.#hover;
  }

  unlock(): void {
    if (this.isLocked) document.exitPointerLock();
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.unlock();
  }

  #press(event: PointerEvent): void {
    // A pointer that was down as the lock began never says that it has come up.
    if (event.isPrimary) this.#pointers.clear();
    if (this.isLocked) return this.#listener.click(this.position ?? [0, 0], event.button === 2);
    if (followsButton(event) || !capturePointer(this.#canvas, event)) return;
    const position = positionOf(event);
    this.#pointers.set(event.pointerId, position);
    this.#start = this.#pointers.size === 1 ? position : undefined;
    if (event.pointerType === 'mouse') return;
    this.#timer = setTimeout(() => {
      if (this.#start !== position) return;
      this.#start = undefined;
      this.#listener.click(position, true);
    }, LONG_PRESS);
  }

  #move(event: PointerEvent): void {
    if (this.isLocked) return this.#listener.drag(event.movementX, event.movementY);
    const [position, last] = [(this.#hover = positionOf(event)), this.#pointers.get(event.pointerId)];
    if (!last || (this.#start && apart(position, this.#start) < SLOP)) return;
    this.#start = undefined;
    this.#pointers.set(event.pointerId, position);
    const other = [...this.#pointers.values()].find((held) => held !== position);
    if (other) this.#listener.zoom((apart(last, other) + 1) / (apart(position, other) + 1));
    else this.#listener.drag(position[0] - last[0], position[1] - last[1]);
  }

  #release({ pointerId, type, button, pointerType }: PointerEvent): void {
    const start = this.#start;
    this.#start = undefined;
    this.#pointers.delete(pointerId);
    if (!start || type === 'pointercancel' || button === 1) return;
    const click = (): void => this.#listener.click(start, button === 2);
    if (pointerType !== 'mouse' || button !== 0 || !this.#listener.wantsLock()) return click();
    // If the browser refuses pointer lock, treat this as an ordinary click.
    Promise.resolve(this.#canvas.requestPointerLock()).catch(click);
  }
}
