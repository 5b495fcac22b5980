/** Reads the ground at every texel of an image, a band of rows at a time. */
import type { Field } from '../../field/field.ts';
import { SURFACE } from '../../field/nodes/radial.ts';
import { within, type Span, type Work } from '../../field/program/work.ts';
import type { Image } from '../image.ts';

/** The texels in one evaluation, which takes 52 bytes for each. */
const BAND = 1 << 18;

export interface Ground {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
}

export interface Scan {
  readonly width: number;
  readonly height: number;
  readonly footprint: number;
  /** Writes the direction of a texel, of any length, at `at` in `directions`. */
  readonly aim: (column: number, row: number, directions: Float32Array, at: number) => void;
  /** Takes what was found there, from `at` in each array. */
  readonly take: (column: number, row: number, ground: Ground, at: number) => void;
}

export function* scanWork(field: Field, { width, height, footprint, aim, take }: Scan, span: Span): Work<void> {
  const rows = Math.floor(BAND / width);
  for (let top = 0; top < height; top += rows) {
    const bottom = Math.min(top + rows, height);
    const directions = new Float32Array(3 * width * (bottom - top));
    for (let row = top, at = 0; row < bottom; row++) {
      for (let column = 0; column < width; column++, at += 3) aim(column, row, directions, at);
    }
    const part = within(span, top / height, bottom / height);
    const [positions, normals, colors] = yield { field, spec: SURFACE, footprint, inputs: [directions], span: part };
    const ground = { positions, normals, colors };
    for (let row = top, at = 0; row < bottom; row++) {
      for (let column = 0; column < width; column++, at += 3) take(column, row, ground, at);
    }
  }
}

export function blankImage(width: number, height: number): Image {
  return { width, height, data: new Uint8Array(3 * width * height) };
}

/** Stores a tangent-space normal of any length. Some engines keep only x and y, so z is never negative. */
export function putNormal({ data }: Image, at: number, x: number, y: number, z: number): void {
  const out = Math.max(z, 1e-9);
  const scale = 127.5 / Math.sqrt(x * x + y * y + out * out);
  data[at] = Math.round(127.5 + scale * x);
  data[at + 1] = Math.round(127.5 + scale * y);
  data[at + 2] = Math.round(127.5 + scale * out);
}
