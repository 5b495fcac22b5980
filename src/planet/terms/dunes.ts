/** Wind-blown ground: giant crests that bend the outline, and rippled sand in the basins between them. */
import { when } from '../../kernel/language/control.ts';
import { abs, complement, smoothstep, sqrt, square } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import { transform, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { quaternionRotation } from '../../math/vector.ts';
import { bandWeight, drawNoise, NOISE, noiseAt } from '../../noise/octaves.ts';
import type { PlanetValues } from '../parameters.ts';
import { layered, limited, NOISE_SLOPE, type Change } from './change.ts';

export const DUNES = {
  crests: { noise: NOISE, frequency: 'f32', height: 'f32' },
  sandLevel: 'f32',
  wind: 'mat3',
  meander: NOISE,
  rippleHeight: 'f32',
  rippleMean: 'f32',
  ripples: [{ noise: NOISE, frequency: 'f32', weight: 'f32' }],
} as const;

/** The share of the ripples' height in each of their octaves. */
const RIPPLE_SHARES = [1, 0.3];
const RIPPLE_TOTAL = 1.3;

/** The mean of `crest`, to which ripples fade. */
const MEAN_CREST = 0.52;

export function packDunes({ seed, dunes }: PlanetValues, footprint: number): Packed<typeof DUNES> {
  const random = new Random(seed, 'dunes');
  const crests = { noise: drawNoise(random), frequency: dunes.frequency, height: dunes.height };
  const [wind, meander] = [quaternionRotation(random.unitVector(4)), drawNoise(random)];
  const ripples = RIPPLE_SHARES.map((share, octave) => {
    const frequency = dunes.rippleFrequency * (1 << octave);
    return { noise: drawNoise(random), frequency, weight: share * bandWeight(2 * frequency, footprint) };
  }).filter(({ weight }) => weight > 0);
  const rippleMean = MEAN_CREST * ripples.reduce((lost, { weight }) => lost - weight, RIPPLE_TOTAL);
  return { crests, sandLevel: dunes.sandLevel, wind, meander, rippleHeight: dunes.rippleHeight, rippleMean, ripples };
}

const crest = (magnitude: Scalar): Scalar => square(complement(magnitude));

/** The giant crests. They are kept at any footprint. Their `rounded` form has a continuous slope, to steer erosion. */
export function giantCrests(direction: Vec3, { crests }: Uniforms<typeof DUNES>, form: 'sharp' | 'rounded'): Scalar {
  const noise = noiseAt(direction.mul(crests.frequency), crests.noise);
  const magnitude = form === 'sharp' ? abs(noise) : sqrt(square(noise).add(0.09));
  return crest(magnitude).sub(0.45).mul(crests.height);
}

/** The sand that lies on ground of height `bedrock`. */
export function drift(
  direction: Vec3,
  bedrock: Scalar,
  dunes: Uniforms<typeof DUNES>,
): { height: Scalar; masks: { sand: Scalar; dune: Scalar } } {
  const sand = smoothstep(0, -0.03, bedrock.sub(dunes.sandLevel));
  const ripples = when(sand.gt(0), scalar(0), () => {
    const meander = noiseAt(direction.mul(3), dunes.meander).mul(0.05);
    const downwind = transform(dunes.wind, direction)
      .mul(vec3(1, 0.25, 0.25))
      .add(vec3(meander, 0, 0));
    return dunes.ripples.fold(dunes.rippleMean, (sum, { noise, frequency, weight }) =>
      sum.add(crest(abs(noiseAt(downwind.mul(frequency), noise))).mul(weight)),
    );
  }).mul(sand);
  return { height: ripples.mul(dunes.rippleHeight), masks: { sand, dune: ripples.mul(1 / RIPPLE_TOTAL) } };
}

export function giantCrestsChange({ dunes }: PlanetValues): Change {
  return limited(2 * NOISE_SLOPE * dunes.frequency * dunes.height, dunes.height);
}

/** The sand thins out over 0.03 of the bedrock's height, at most this many times as steeply. */
export const SAND_SLOPE = 50;

/** What sand adds to the change of `bedrock`. It thins as that rises, so only what outweighs the rise counts. */
export function driftChange({ dunes }: PlanetValues): (angle: number, bedrock: number) => number {
  const meandering = 1 + 0.05 * 3 * NOISE_SLOPE;
  const slope = 2 * NOISE_SLOPE * meandering * dunes.rippleFrequency;
  const ripples = layered(slope, 1, RIPPLE_SHARES.length, 2, RIPPLE_SHARES[1]);
  const deepest = RIPPLE_TOTAL * dunes.rippleHeight;
  const thinning = Math.max(0, SAND_SLOPE * deepest - 1);
  return (angle, bedrock) => Math.min(dunes.rippleHeight * ripples(angle) + thinning * bedrock, deepest);
}
