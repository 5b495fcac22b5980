/**
 * Branching gullies: Rune Skovbo Johansen's erosion filter (2025), after Clay John and Felix Westin,
 * in 3D cells on the sphere's tangent plane. Each octave lays stripes down the slope, and turns that
 * slope towards the sides of its own gullies, so the next octave branches off them.
 */
import {
  abs,
  clamp,
  clamp01,
  complement,
  max,
  min,
  mix,
  select,
  smoothstep,
  sqrt,
  square,
} from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import { cross, length, normalize, reject, type Vec3 } from '../../kernel/language/vec3.ts';
import { withGradient } from '../../kernel/passes/derivative.ts';
import { Random } from '../../math/random.ts';
import { bandWeight, drawNoise, NOISE } from '../../noise/octaves.ts';
import { stripeNoise } from '../../noise/stripes.ts';
import type { PlanetValues } from '../parameters.ts';
import { sparselyLayered } from './change.ts';

const OCTAVE = { lattice: NOISE, frequency: 'f32', depth: 'f32', weight: 'f32', rounding: 'f32', ink: 'f32' } as const;

/** `droppedDepth` sums the depths of the octaves that are too fine to evaluate. */
export const EROSION = { droppedDepth: 'f32', octaves: [OCTAVE] } as const;

/** The height at which ground counts as a summit, or its negative as a valley floor. */
const SUMMIT = 0.09;
/** The slope that steers the first octave, whatever the true one. */
const ASSUMED_SLOPE = 0.7;
/** Radians of stripe per cell. */
const WAVE_NUMBER = 1.4 * Math.PI;

export function packErosion({ seed, erosion }: PlanetValues, footprint: number): Packed<typeof EROSION> {
  const random = new Random(seed, 'erosion');
  const octaves = [];
  let droppedDepth = 0;
  for (let octave = 0, ink = 1; octave < erosion.octaves; octave++, ink *= 0.75) {
    const [frequency, depth] = [erosion.frequency * (1 << octave), erosion.depth / (1 << octave)];
    const weight = bandWeight(frequency, footprint);
    if (weight === 0) droppedDepth += depth;
    else octaves.push({ lattice: drawNoise(random), frequency, depth, weight, rounding: 1 << octave, ink });
  }
  return { droppedDepth, octaves };
}

/** Opens from 0 on level ground to 1 on a slope, with its onset rounded over `rounding`. */
function gate(slope: Scalar, rounding: Scalar): Scalar {
  const onset = min(slope, rounding);
  const softened = slope.sub(onset).add(square(onset).div(max(1e-9, rounding.mul(2))));
  return complement(square(complement(clamp01(softened.mul(1.25)))));
}

/** Ridges are rounded, and the beds of gullies left sharp. */
const roundingAt = (height: Scalar): Scalar => clamp01(height.add(0.5)).mul(0.1);

/** `base` steers the gullies. Its slope must be continuous and the same at every footprint, or the surface tears. */
export function erode(
  direction: Vec3,
  base: (direction: Vec3) => Scalar,
  erosion: Uniforms<typeof EROSION>,
): { height: Scalar; channel: Scalar } {
  const { value, gradient } = withGradient(direction, (at) => ({ value: base(at) }));
  const slope = reject(gradient, direction);
  const level = clamp(value.mul(1 / SUMMIT), -1, 1);
  const start = {
    height: scalar(0),
    channel: scalar(0),
    level,
    uphill: normalize(slope).mul(ASSUMED_SLOPE),
    mask: gate(length(slope), roundingAt(level).mul(0.1)),
  };

  const end = erosion.octaves.fold(start, (state, { lattice, frequency, depth, weight, rounding, ink }) => {
    const wave = cross(direction, normalize(state.uphill)).mul(WAVE_NUMBER);
    const stripe = stripeNoise(direction.mul(frequency).add(lattice.shift), lattice.salt, { wave, phase: 0.25 });
    const mask = state.mask.mul(weight);
    const level = clamp(mix(state.level, stripe.cos.mul(0.5), mask), -1, 1);
    const closed = complement(mask);
    // The side flips where the sine is zero, and there the gate closes the mask, so nothing jumps.
    const turn = depth.mul(frequency).mul(select(stripe.sin.lt(0), 0.5, -0.5));
    return {
      height: state.height.add(level.mul(depth)),
      channel: max(state.channel, mask.mul(ink).mul(smoothstep(0.45, 1, stripe.cos.neg()))),
      level,
      uphill: state.uphill.add(wave.mul(turn)),
      mask: complement(closed.mul(sqrt(closed))).mul(gate(abs(stripe.sin), roundingAt(stripe.cos).mul(rounding))),
    };
  });
  return { height: end.height.add(end.level.mul(erosion.droppedDepth)), channel: end.channel };
}

/**
 * How steep gullies are taken to be, over their depth. Each octave goes by its frequency. The base steers them all by
 * its own slope, which turns the faster the higher its frequency is, and faster still across the crests of mountains.
 */
const STEEPEST = { octave: 2 * WAVE_NUMBER, turning: 60, mountains: 3000 };

/** `baseSlope` is the steepest that the base is, and `cover` the change of the share of them that is hidden. */
export function erosionChange(
  { erosion, relief, dunes, aeolian }: PlanetValues,
  baseSlope: number,
): (angle: number, cover: number) => number {
  const { depth, frequency, octaves } = erosion;
  const gullies = sparselyLayered(STEEPEST.octave * frequency, 2, octaves, 2, 0.5);
  const turning = STEEPEST.turning * Math.max(relief.frequency, aeolian ? dunes.frequency : 0);
  const crests = STEEPEST.mountains * relief.mountains * relief.frequency * relief.frequency;
  const steering = baseSlope * (2 / SUMMIT + turning) + crests;
  return (angle, cover) => depth * Math.min(gullies(angle) + steering * angle + 2 * cover, 4);
}
