/** The map: a scene from above, on a 2D canvas. */
import type { Vector3 } from '../../contract/values.ts';
import type { Camera, Visualiser } from '../../contract/world.ts';
import { addScaled, type Box } from '../../math/vector.ts';
import type { Pointer } from '../surface/session.ts';
import { Library } from '../world/library.ts';
import {
  BACKGROUND,
  cornersOf,
  GLOW,
  PATH,
  pixelRatio,
  type Mark,
  type Moment,
  type Picture,
  type Posed,
  type Projection,
  type Setting,
} from '../world/projection.ts';
import { Layer } from './layer.ts';
import { SPRITES, type Sprite } from './sprite.ts';

const ORIGIN: Vector3 = [0, 0, 0];
/** Fields are sampled over this multiple of the view, since the camera keeps moving during sampling. */
const MARGIN = 1.1;
/** In CSS pixels. A dashed circle any larger has more dashes than a canvas will lay out in time. */
const LARGEST_DASHED = 20_000;

export class MapProjection implements Projection {
  readonly #setting: Setting;
  readonly #context: CanvasRenderingContext2D;
  readonly #library: Library<Sprite>;
  readonly #layers = new Map<Visualiser, Layer>();
  #camera?: Camera;
  /** Where the followed row was last seen, and how far the user has dragged the map from there. */
  #anchor = ORIGIN;
  #pan = ORIGIN;
  /** CSS pixels to a unit. */
  #scale = 1;
  #size = { width: 0, height: 0 };

  constructor(setting: Setting) {
    this.#setting = setting;
    this.#context = setting.canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    this.#library = new Library(setting.session.client, SPRITES);
  }

  draw(moment: Moment): Picture {
    const { width, height, camera, followed } = (this.#size = moment);
    if (camera !== this.#camera) [this.#camera, this.#pan] = [camera, ORIGIN];
    this.#anchor = followed?.position ?? (camera.follow === undefined ? ORIGIN : this.#anchor);
    this.#scale = Math.min(width, height) / 2 / moment.distance;

    const [{ canvas, view }, context, ratio] = [this.#setting, this.#context, pixelRatio()];
    const size = { width: Math.round(width * ratio), height: Math.round(height * ratio) };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.fillStyle = view.background ?? BACKGROUND;
    context.fillRect(0, 0, width + 1, height + 1);
    const lacksBackdrop = !this.#drawBackdrop(moment.backdrop);
    const isSurveying = this.#drawFields(moment);

    const rows = [...moment.rows.values()].sort((a, b) => b.radius - a.radius);
    for (const posed of rows) if (posed.row.path) this.#drawPath(posed);
    const marks = rows.flatMap((posed) => this.#drawRow(posed) ?? []);
    const isBusy = isSurveying || this.#library.isBusy;
    return { marks, target: this.#target, isBusy, isPanned: this.#pan !== ORIGIN, lacksBackdrop };
  }

  pointerAt(x: number, y: number): Pointer {
    const [[across, , along], { width, height }] = [this.#target, this.#size];
    const position = [across + (x - width / 2) / this.#scale, 0, along + (y - height / 2) / this.#scale] as const;
    return { position, direction: [0, -1, 0] };
  }

  drag(right: number, down: number): void {
    this.#pan = addScaled(this.#pan, [right, 0, down], -1 / this.#scale);
  }

  recentre(): void {
    this.#pan = ORIGIN;
  }

  dispose(): void {
    this.#library.dispose();
  }

  get #target(): Vector3 {
    return addScaled(this.#anchor, this.#pan, 1);
  }

  #project(point: Vector3): [x: number, y: number] {
    const [[x, , z], { width, height }] = [addScaled(point, this.#target, -1), this.#size];
    return [width / 2 + x * this.#scale, height / 2 + z * this.#scale];
  }

  /** Returns false if it is missing. */
  #drawBackdrop(key: string | undefined): boolean {
    const [sprite, { width, height }] = [key && this.#library.get(key), this.#size];
    if (typeof sprite === 'object') this.#stamp(sprite, width / 2, height / 2, Math.max(width, height) / 2, 0);
    return sprite !== 'missing';
  }

  /** Returns whether any field has yet to be sampled. */
  #drawFields(moment: Moment): boolean {
    const [context, scale, target] = [this.#context, this.#scale, this.#target];
    const half: Vector3 = [moment.width / 2 / scale, 0, moment.height / 2 / scale];
    const region: Box = { min: addScaled(target, half, -MARGIN), max: addScaled(target, half, MARGIN) };
    let isBusy = false;
    context.save();
    context.transform(scale, 0, 0, scale, ...this.#project(ORIGIN));
    for (const [visualiser, reading] of moment.readings) {
      if (visualiser.type === 'probe') continue;
      const layer = this.#layers.get(visualiser) ?? new Layer(visualiser, this.#setting.surveyor);
      this.#layers.set(visualiser, layer);
      layer.draw(context, reading, region, 1 / scale, moment);
      isBusy ||= layer.survey.isBusy;
    }
    context.restore();
    return isBusy;
  }

  #drawPath(posed: Posed): void {
    const [context, { row, position }] = [this.#context, posed];
    const { circle, dashed, opacity = PATH.opacity } = row.path ?? {};
    const radius = Math.max(circle ?? 0, 0) * this.#scale;
    context.save();
    context.beginPath();
    for (const corner of cornersOf(posed)) context.lineTo(...this.#project(addScaled(position, corner, 1)));
    if (radius > 0) {
      const [x, y] = this.#project(position);
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    context.setLineDash(dashed && radius < LARGEST_DASHED ? [5, 6] : []);
    Object.assign(context, { strokeStyle: row.color ?? PATH.color, globalAlpha: opacity, lineWidth: 1.25 }).stroke();
    context.restore();
  }

  #drawRow({ row, position, radius, heading }: Posed): Mark | undefined {
    const [[x, y], { width, height }] = [this.#project(position), this.#size];
    const pixels = Math.max(radius * this.#scale, row.leastPixels ?? 0);
    const sprite = row.asset === undefined ? undefined : this.#library.get(row.asset);
    const reach = pixels * Math.max(typeof sprite === 'object' ? sprite.reach : 1, row.light ? GLOW.reach : 0);
    if (x + reach < 0 || y + reach < 0 || x - reach > width || y - reach > height) return undefined;
    if (row.light) this.#drawGlow(row.light.color, x, y, pixels * GLOW.reach);
    if (typeof sprite === 'object') this.#stamp(sprite, x, y, pixels, heading);
    return { row, x, y, pixels, isMissing: sprite === 'missing' };
  }

  #drawGlow(color: string, x: number, y: number, radius: number): void {
    const context = this.#context;
    const gradient = context.createRadialGradient(x, y, 0, x, y, radius);
    for (let stop = 0; stop <= 8; stop++) {
      const alpha = Math.round(160 * GLOW.at(stop / 8));
      gradient.addColorStop(stop / 8, color + alpha.toString(16).padStart(2, '0'));
    }
    context.save();
    Object.assign(context, { fillStyle: gradient, globalCompositeOperation: 'lighter' });
    context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
    context.restore();
  }

  #stamp(sprite: Sprite, x: number, y: number, pixels: number, heading: number): void {
    const context = this.#context;
    context.save();
    context.transform(pixels, 0, 0, pixels, x, y);
    context.rotate(heading);
    sprite.draw(context, pixels * pixelRatio());
    context.restore();
  }
}
