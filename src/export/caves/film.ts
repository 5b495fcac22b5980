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

function positionsOf(pixels: Int32Array, width: number, offsets: readonly number[]): Float32Array {
  const positions = new Float32Array(offsets.length * pixels.length);
  for (let at = 0, end = 0; at < pixels.length; at++) {
    for (let offset = 0; offset < offsets.length; offset += 2) {
      positions[end++] = offsets[offset] + (pixels[at] % width);
      positions[end++] = offsets[offset + 1] + Math.floor(pixels[at] / width);
    }
  }
  return positions;
}

/** Adds the light of `each` rays to every one of some pixels. */
function accumulate(light: Float32Array, pixels: Int32Array, found: Float32Array, each: number): void {
  for (let at = 0, from = 0; at < pixels.length; at++) {
    for (let ray = 0; ray < each; ray++)
      for (let channel = 0; channel < 3; channel++) light[3 * pixels[at] + channel] += found[from++];
  }
}

function addRays(light: Float32Array, width: number, pixels: Int32Array, offsets: number[], radiance: Radiance): void {
  for (let start = 0; start < pixels.length; start += BATCH) {
    const some = pixels.subarray(start, start + BATCH);
    accumulate(light, some, radiance(positionsOf(some, width, offsets)), offsets.length / 2);
  }
}

function everyPixel(count: number): Int32Array {
  const pixels = new Int32Array(count);
  for (let pixel = 0; pixel < count; pixel++) pixels[pixel] = pixel;
  return pixels;
}

const levelOf = (light: Float32Array, pixel: number): number =>
  light[3 * pixel] + light[3 * pixel + 1] + light[3 * pixel + 2] + 0.06;
const differ = (a: number, b: number): boolean => Math.abs(a - b) > CONTRAST * (a + b);

function edgesOf(light: Float32Array, width: number): Int32Array {
  const count = light.length / 3;
  const [isEdge, edges] = [new Uint8Array(count), new Int32Array(count)];
  let end = 0;
  for (let pixel = 0; pixel < count; pixel++) {
    const own = levelOf(light, pixel);
    if (pixel + 1 < count && differ(own, levelOf(light, pixel + 1))) isEdge[pixel] = isEdge[pixel + 1] = 1;
    if (pixel + width < count && differ(own, levelOf(light, pixel + width))) isEdge[pixel] = isEdge[pixel + width] = 1;
    if (isEdge[pixel]) edges[end++] = pixel;
  }
  return edges.subarray(0, end);
}

function average(light: Float32Array, pixels: Int32Array, rays: number): void {
  for (let at = 0; at < pixels.length; at++)
    for (let channel = 0; channel < 3; channel++) light[3 * pixels[at] + channel] /= rays;
}

/** Runs an exponential filter along some lines that start side by side, so that memory is read in order. */
function smear(glow: Float32Array, held: Float64Array, start: number, step: number, count: number, keep: number): void {
  held.fill(0);
  for (let done = 0, at = start; done < count; done++, at += step) {
    for (let line = 0; line < held.length; line++)
      glow[at + line] = held[line] = keep * held[line] + (1 - keep) * glow[at + line];
  }
}

function glowOf(light: Float32Array): Float32Array {
  const glow = new Float32Array(light.length);
  for (let at = 0; at < light.length; at++) if (light[at] > 0.8) glow[at] = Math.min(light[at] - 0.8, 3);
  return glow;
}

/** Bloom: the light above white, blurred with an exponential filter, run both ways along rows and then columns. */
function bloomOf(light: Float32Array, width: number, height: number): Float32Array {
  const glow = glowOf(light);
  const keep = 1 - 1 / (1 + height / 40);
  const [pixel, row] = [new Float64Array(3), new Float64Array(3 * width)];
  for (let start = 0; start < glow.length; start += row.length) {
    smear(glow, pixel, start, 3, width, keep);
    smear(glow, pixel, start + row.length - 3, -3, width, keep);
  }
  smear(glow, row, 0, row.length, height, keep);
  smear(glow, row, glow.length - row.length, -row.length, height, keep);
  return glow;
}

/** Tone mapping. */
function develop(light: Float32Array, bloom: Float32Array): Uint8Array {
  const toByte = srgbByteEncoder();
  const data = new Uint8Array(light.length);
  for (let at = 0; at < data.length; at++) {
    const value = Math.fround(light[at] + 0.7 * bloom[at]);
    data[at] = toByte(value / Math.sqrt(1 + value * value));
  }
  return data;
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
  addRays(light, width, everyPixel(width * height), [0.5, 0.5], radiance);
  const edges = edgesOf(light, width);
  addRays(light, width, edges, OFFSETS, radiance);
  average(light, edges, 1 + OFFSETS.length / 2);
  if (key) autoExpose(light, key);
  return { width, height, data: develop(light, bloomOf(light, width, height)) };
}
