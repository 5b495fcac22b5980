/** Mountain ranges, which rise only from high ground and so leave wide lowlands around them. */
import { abs, complement, smoothstep, sqrt, square } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import type { Vec3 } from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { drawNoise, NOISE, noiseAt } from '../../noise/octaves.ts';
import type { PlanetValues } from '../parameters.ts';
import { NOISE_SLOPE } from './change.ts';

export const MOUNTAINS = { noise: NOISE, frequency: 'f32', height: 'f32' } as const;

/** To that of the broadest hills. */
const FREQUENCY_RATIO = 1.3;

export function packMountains({ seed, relief }: PlanetValues): Packed<typeof MOUNTAINS> {
  const noise = drawNoise(new Random(seed, 'mountains'));
  return { noise, frequency: FREQUENCY_RATIO * relief.frequency, height: relief.mountains };
}

/** `hills` is the relief over its amplitude. The `rounded` form has a continuous slope, to steer erosion. */
export function mountains(
  direction: Vec3,
  hills: Scalar,
  { noise, frequency, height }: Uniforms<typeof MOUNTAINS>,
  form: 'sharp' | 'rounded',
): Scalar {
  const across = noiseAt(direction.mul(frequency), noise);
  const crest = complement(form === 'sharp' ? abs(across) : sqrt(square(across).add(0.01)));
  return square(crest)
    .mul(crest)
    .mul(smoothstep(-0.05, 0.55, hills))
    .mul(height);
}

/**
 * Given the change of `hills`. The crest's cube is three times as steep as its noise, and the step 2.5 times as
 * `hills`.
 */
export function mountainsChange({ relief }: PlanetValues): (angle: number, hills: number) => number {
  const slope = 3 * NOISE_SLOPE * FREQUENCY_RATIO * relief.frequency;
  return (angle, hills) => relief.mountains * Math.min(slope * angle + 2.5 * hills, 1);
}
