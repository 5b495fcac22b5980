/** Colours one layer of samples, for a tint, a slice or a shaded height. */
import type { Visualiser } from '../../contract/world.ts';
import { parseHexColor } from '../../math/srgb.ts';
import { clamp, normalized } from '../../math/vector.ts';
import { scalarsOf, type Samples } from './lattice.ts';

export type Painted = Extract<Visualiser, { type: 'tint' | 'slice' | 'height' }>;
type Ramp = NonNullable<Painted['ramp']>;

const WHITENING: Ramp = [
  [0, '#ffffff00'],
  [1, '#ffffffff'],
];
/** Toward the light, which is over the top left of a map. */
const LIGHT = normalized([-1, 1.4, -1]);
const AMBIENT = 0.35;

function paintRamp(scalars: Float32Array, ramp: Ramp, pixels: Uint8ClampedArray): void {
  const stops = ramp.map(([value]) => value);
  const colors = new Float32Array(ramp.flatMap(([, color]) => parseHexColor(color))).map((channel) => 255 * channel);
  for (let point = 0; point < scalars.length; point++) {
    const value = scalars[point];
    let upper = 0;
    while (upper < stops.length - 1 && stops[upper] < value) upper++;
    const lower = Math.max(upper - 1, 0);
    const share = stops[upper] > stops[lower] ? clamp((value - stops[lower]) / (stops[upper] - stops[lower]), 0, 1) : 1;
    for (let c = 0; c < 4; c++)
      pixels[4 * point + c] = (1 - share) * colors[4 * lower + c] + share * colors[4 * upper + c];
  }
}

/** Hillshading, with the samples as a heightfield. Flat ground keeps its colour. */
function shade(
  heights: Float32Array,
  { size: [across, , along], step }: Samples,
  scale: number,
  pixels: Uint8ClampedArray,
): void {
  for (let k = 0; k < along; k++) {
    const [north, south] = [Math.max(k - 1, 0), Math.min(k + 1, along - 1)];
    for (let i = 0; i < across; i++) {
      const west = Math.max(i - 1, 0);
      const east = Math.min(i + 1, across - 1);
      const x = (scale * (heights[k * across + west] - heights[k * across + east])) / ((east - west) * step);
      const z = (scale * (heights[north * across + i] - heights[south * across + i])) / ((south - north) * step);
      const facing = (x * LIGHT[0] + LIGHT[1] + z * LIGHT[2]) / Math.sqrt(x * x + 1 + z * z);
      const light = AMBIENT + ((1 - AMBIENT) * Math.max(facing, 0)) / LIGHT[1];
      for (let c = 0; c < 3; c++) pixels[4 * (k * across + i) + c] *= light;
    }
  }
}

/** Bytes of sRGB and alpha, a pixel for each point. */
export function paint(samples: Samples, visualiser: Painted): Uint8ClampedArray<ArrayBuffer> {
  const { values, width } = samples;
  const pixels = new Uint8ClampedArray((4 * values.length) / width);
  if (width === 4 && !visualiser.ramp) {
    for (let at = 0; at < values.length; at++) pixels[at] = 255 * values[at];
    return pixels;
  }
  const scalars = scalarsOf(samples);
  paintRamp(scalars, visualiser.ramp ?? WHITENING, pixels);
  if (visualiser.type === 'height') shade(scalars, samples, visualiser.scale, pixels);
  return pixels;
}
