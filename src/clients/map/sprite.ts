/** An SVG asset, drawn through bitmaps of about the size that it has on screen. */
import { make } from '../surface/dom.ts';
import type { Decoder } from '../world/library.ts';

/** In pixels. Anything larger is drawn from the SVG itself. */
const [SMALLEST, LARGEST] = [8, 2048];
const FORMAT = 'image/svg+xml';

export class Sprite {
  /** The view box, in radii. */
  readonly box: readonly [x: number, y: number, width: number, height: number];
  /** How far it extends from its centre, in radii. */
  readonly reach: number;
  readonly #image: HTMLImageElement;
  readonly #bitmaps = new Map<number, HTMLCanvasElement>();

  constructor(image: HTMLImageElement, { x, y, width, height }: DOMRect) {
    this.#image = image;
    this.box = [x, y, width, height];
    this.reach = Math.SQRT2 * Math.max(-x, -y, x + width, y + height);
  }

  /** One unit of the context is the sprite's radius, which spans `pixels` device pixels. */
  draw(context: CanvasRenderingContext2D, pixels: number): void {
    const wanted = pixels * Math.max(this.box[2], this.box[3]);
    let size = SMALLEST;
    while (size < wanted) size *= 2;
    context.drawImage(size > LARGEST ? this.#image : this.#bitmapOf(size), ...this.box);
  }

  #bitmapOf(size: number): HTMLCanvasElement {
    let bitmap = this.#bitmaps.get(size);
    if (!bitmap) {
      this.#bitmaps.set(size, (bitmap = Object.assign(make('canvas'), { width: size, height: size })));
      bitmap.getContext('2d')?.drawImage(this.#image, 0, 0, size, size);
    }
    return bitmap;
  }
}

/** As an image, an SVG can run no script and fetch nothing. */
export const SPRITES: Decoder<Sprite> = {
  formats: [FORMAT],
  async decode(bytes) {
    const root = new DOMParser().parseFromString(new TextDecoder().decode(bytes), FORMAT).documentElement;
    const box = root instanceof SVGSVGElement ? root.viewBox.baseVal : undefined;
    if (!box?.width || !box.height) throw new Error('it is not an SVG with a view box');
    // Some browsers draw no SVG that lacks a size.
    root.setAttribute('width', '512');
    root.setAttribute('height', '512');
    root.setAttribute('preserveAspectRatio', 'none');
    const image = new Image();
    image.src = `data:${FORMAT},${encodeURIComponent(new XMLSerializer().serializeToString(root))}`;
    await image.decode();
    return new Sprite(image, box);
  },
};
