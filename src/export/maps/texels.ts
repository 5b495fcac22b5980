/** Reads the ground at every texel of an image, a band of rows at a time. */
import type { Field } from '../../field/field.ts';
import type { Globe } from '../../field/node.ts';
import { within, type Evaluation, type Span, type Work } from '../../field/program/work.ts';
import { OUTERMOST } from '../../field/surface/outermost.ts';
import { SURFACE } from '../../field/surface/radial.ts';
import { addScaled, scaled } from '../../math/vector.ts';
import { boxOfPoints, furthestFrom } from '../../mesh/triples.ts';
import type { Image } from '../image.ts';

/** The texels in one evaluation, which takes 52 bytes for each. */
const BAND = 1 << 18;

export interface Ground {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
}

export type Ball = readonly [x: number, y: number, z: number, radius: number];

/** How far past a mesh's furthest vertex the search for the ground starts, as a factor. */
const HEADROOM = 1.1;

/** Around a body's mesh. It is centred on its globe, unless a warp has carried the body away from there. */
export function ballAround({ center }: Globe, positions: Float32Array): Ball {
  const { min, max } = boxOfPoints(positions);
  const isWithin = center.every((part, axis) => min[axis] <= part && part <= max[axis]);
  const middle = isWithin ? center : scaled(addScaled(min, max, 1), 0.5);
  return [...middle, HEADROOM * furthestFrom(middle, positions)];
}

export interface Scan {
  readonly width: number;
  readonly height: number;
  /** In radians between texels. */
  readonly footprint: number;
  /** For a body that is not radial: the centre to look towards, and how far from it to start. */
  readonly ball?: Ball;
  /** Writes the direction of a texel, of any length, at `at` in `directions`. */
  readonly aim: (column: number, row: number, directions: Float32Array, at: number) => void;
  /** Takes what was found there, from `at` in each array. */
  readonly take: (column: number, row: number, ground: Ground, at: number) => void;
}

/** The kernel that finds the ground in some directions, and its inputs. */
function groundKernel(directions: Float32Array, ball?: Ball): Pick<Evaluation, 'spec' | 'inputs'> {
  if (!ball) return { spec: SURFACE, inputs: [directions] };
  const balls = new Float32Array((4 * directions.length) / 3);
  for (let at = 0; at < balls.length; at += 4) balls.set(ball, at);
  return { spec: OUTERMOST, inputs: [directions, balls] };
}

/** The field must have a globe, from whose centre directions and positions are measured. */
export function* scanWork(field: Field, { width, height, ball, aim, take, ...scan }: Scan, span: Span): Work<void> {
  const globe = field.traits.globe as Globe;
  const footprint = scan.footprint * globe.radii[0];
  const rows = Math.floor(BAND / width);
  for (let top = 0; top < height; top += rows) {
    const bottom = Math.min(top + rows, height);
    const directions = new Float32Array(3 * width * (bottom - top));
    for (let row = top, at = 0; row < bottom; row++) {
      for (let column = 0; column < width; column++, at += 3) aim(column, row, directions, at);
    }
    const part = within(span, top / height, bottom / height);
    const [positions, normals, colors] = yield {
      field,
      ...groundKernel(directions, globe.isRadial ? undefined : ball),
      footprint,
      span: part,
    };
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
