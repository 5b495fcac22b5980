/** Turns radiance along rays into an image, with adaptive antialiasing and bloom. */
import { exp, log } from '../../math/portable.ts';
import { srgbByteEncoder } from '../../math/srgb.ts';
import { clamp } from '../../math/vector.ts';
import type { Image } from '../image.ts';

/** Maps image positions, as x, y pairs in pixels, to linear red, green and blue for each. */
export type Radiance = (positions: Float32Array) => Float32Array;

/** How many pixels are traced at once, which bounds the memory that a large picture takes. */
const BATCH = 1 << 15;
/** A pixel that differs from a neighbour by this fraction of their light is supersampled, at these offsets. */
const CONTRAST = 0.2;
const OFFSETS = [0.15, 0.35, 0.75, 0.2, 0.6, 0.9];

function addRays(light: Float32Array, width: number, pixels: number[], offsets: number[], radiance: Radiance): void {
  const each = offsets.length / 2;
  for (let start = 0; start < pixels.length; start += BATCH) {
    const some = pixels.slice(start, start + BATCH);
    const positions = new Float32Array(offsets.length * some.length);
    for (let at = 0; at < positions.length; at++) {
      const pixel = some[(at / offsets.length) | 0];
      positions[at] = offsets[at % offsets.length] + (at & 1 ? Math.floor(pixel / width) : pixel % width);
    }
    const found = radiance(positions);
    for (let at = 0; at < found.length; at++) light[3 * some[(at / 3 / each) | 0] + (at % 3)] += found[at];
  }
}

function edgesOf(light: Float32Array, width: number): number[] {
  const level = (pixel: number): number => light[3 * pixel] + light[3 * pixel + 1] + light[3 * pixel + 2] + 0.06;
  const edges: number[] = [];
  const count = light.length / 3;
  for (let pixel = 0; pixel < count; pixel++) {
    const own = level(pixel);
    const differs = (other: number): boolean =>
      other >= 0 && other < count && Math.abs(level(other) - own) > CONTRAST * (level(other) + own);
    if (differs(pixel - 1) || differs(pixel + 1) || differs(pixel - width) || differs(pixel + width)) edges.push(pixel);
  }
  return edges;
}

/** Bloom: blurs the light above white with an exponential filter, run both ways along rows and then columns. */
function addBloom(light: Float32Array, width: number, height: number): void {
  const glow = light.map((value) => Math.min(Math.max(value - 0.8, 0), 3));
  const keep = 1 - 1 / (1 + height / 40);
  const smear = (start: number, step: number, count: number): void => {
    for (let done = 0, at = start, held = 0; done < count; done++, at += step)
      glow[at] = held = keep * held + (1 - keep) * glow[at];
  };
  for (let channel = 0; channel < 3; channel++) {
    for (let row = 0; row < height; row++) {
      smear(3 * row * width + channel, 3, width);
      smear(3 * (row * width + width - 1) + channel, -3, width);
    }
    for (let column = 0; column < width; column++) {
      smear(3 * column + channel, 3 * width, height);
      smear(3 * ((height - 1) * width + column) + channel, -3 * width, height);
    }
  }
  for (let at = 0; at < light.length; at++) light[at] += 0.7 * glow[at];
}

/** Auto-exposure: scales the light towards a geometric mean of `key`. */
function autoExpose(light: Float32Array, key: number): void {
  const STRIDE = 31;
  let sum = 0;
  for (let at = 0; at < light.length; at += STRIDE) sum += log(Math.max(light[at], 0.004));
  const gain = clamp(key / exp(sum / Math.ceil(light.length / STRIDE)), 0.25, 2.5);
  for (let at = 0; at < light.length; at++) light[at] *= gain;
}

export function expose(width: number, height: number, radiance: Radiance, key?: number): Image {
  const light = new Float32Array(3 * width * height);
  addRays(light, width, [...Array(width * height).keys()], [0.5, 0.5], radiance);
  const edges = edgesOf(light, width);
  addRays(light, width, edges, OFFSETS, radiance);
  for (const pixel of edges) for (let at = 3 * pixel; at < 3 * pixel + 3; at++) light[at] /= 1 + OFFSETS.length / 2;
  if (key) autoExpose(light, key);
  addBloom(light, width, height);

  const toByte = srgbByteEncoder();
  const data = new Uint8Array(light.length);
  for (let at = 0; at < data.length; at++) data[at] = toByte(light[at] / Math.sqrt(1 + light[at] * light[at]));
  return { width, height, data };
}
