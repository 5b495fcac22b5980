/** Fractal sums of noise octaves, band-limited to the caller's sample spacing. */
import { abs, complement } from '../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../kernel/language/uniforms.ts';
import type { Scalar } from '../kernel/language/values.ts';
import type { Vec3 } from '../kernel/language/vec3.ts';
import type { Random } from '../math/random.ts';
import { clamp } from '../math/vector.ts';
import { SIMPLEX, simplexNoise, type Dimensions } from './simplex.ts';

export const MAX_OCTAVES = 16;

/**
 * How much of a frequency survives at a sample spacing: all of it up to half the Nyquist limit, fading
 * to none at the limit. A footprint of zero keeps everything.
 */
export function bandWeight(frequency: number, footprint: number): number {
  return clamp(1 / (2 * frequency * footprint) - 1, 0, 1);
}

/** One noise instance, offset so that no two instances are both zero at the same lattice point. */
export const NOISE = { salt: 'i32', shift: 'vec3' } as const;

export function drawNoise(random: Random): Packed<typeof NOISE> {
  return { salt: random.word(), shift: [random.between(0, 1), random.between(0, 1), random.between(0, 1)] };
}

export function noiseAt(point: Vec3, { salt, shift }: Uniforms<typeof NOISE>, dimensions: Dimensions = 3): Scalar {
  return simplexNoise(point.add(shift), salt, dimensions);
}

export const OCTAVES = { mean: 'f32', kept: [{ noise: NOISE, frequency: 'f32', weight: 'f32' }] } as const;

/** How each kind of sum transforms an octave, and the mean of the result. */
const FOLDS = {
  fbm: { fold: (noise: Scalar): Scalar => noise, mean: (): number => 0 },
  billow: { fold: abs, mean: (magnitude: number): number => magnitude },
  ridged: {
    fold: (noise: Scalar): Scalar => complement(abs(noise)),
    mean: (magnitude: number): number => 1 - magnitude,
  },
};

export type Fold = keyof typeof FOLDS;

export interface OctaveSettings {
  readonly frequency: number;
  readonly octaves: number;
  readonly lacunarity: number;
  readonly gain: number;
  readonly fold?: Fold;
  readonly dimensions?: Dimensions;
}

/** The octaves worth evaluating at a footprint. Whatever is faded or dropped is replaced by its mean. */
export function packOctaves(random: Random, settings: OctaveSettings, footprint: number): Packed<typeof OCTAVES> {
  const { octaves, lacunarity, gain, fold = 'fbm', dimensions = 3 } = settings;
  const kept = [];
  let lost = 0;
  for (let octave = 0, { frequency } = settings, amplitude = 1; octave < octaves; octave++) {
    const weight = amplitude * bandWeight(frequency, footprint);
    const noise = drawNoise(random);
    if (weight > 0) kept.push({ noise, frequency, weight });
    lost += amplitude - weight;
    frequency *= lacunarity;
    amplitude *= gain;
  }
  return { mean: lost * FOLDS[fold].mean(SIMPLEX[dimensions].meanMagnitude), kept };
}

export function sumOctaves(
  point: Vec3,
  { mean, kept }: Uniforms<typeof OCTAVES>,
  fold: Fold = 'fbm',
  dimensions: Dimensions = 3,
): Scalar {
  return kept.fold(mean, (sum, { noise, frequency, weight }) =>
    sum.add(FOLDS[fold].fold(noiseAt(point.mul(frequency), noise, dimensions)).mul(weight)),
  );
}
