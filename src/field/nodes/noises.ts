import { refusal } from '../../input/error.ts';
import { choice, integer, number, step, type Resolved } from '../../input/parameter.ts';
import { readKeys, withErrorContext } from '../../input/record.ts';
import { seed, type Seed } from '../../input/seed.ts';
import { vec3 } from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { CELLULAR_OUTPUTS, cellularNoise, type CellularOutput } from '../../noise/cellular.ts';
import { MAX_OCTAVES, OCTAVES, packOctaves, sumOctaves, type Fold } from '../../noise/octaves.ts';
import type { Dimensions } from '../../noise/simplex.ts';
import { stripeNoise } from '../../noise/stripes.ts';
import { createField, type Field, type FieldLike } from '../field.ts';
import { inheritedTraits, nodeType, type Node, type NodeType, type Traits } from '../node.ts';

export interface NoiseOptions {
  readonly seed?: Seed;
  /** Features per unit of length. */
  readonly frequency?: number;
  /** With 2, the noise depends on x and z alone. */
  readonly dimensions?: 2 | 3;
}

export interface FractalOptions extends NoiseOptions {
  readonly octaves?: number;
  /** Each octave's frequency over that of the one before. */
  readonly lacunarity?: number;
  /** Each octave's amplitude over that of the one before. The first has amplitude 1. */
  readonly gain?: number;
}

export interface CellularOptions extends NoiseOptions {
  /** The distance in cells to the nearest site, the second distance less that one, or the cell's id in [0, 1). */
  readonly output?: CellularOutput;
  /** From 0, a regular grid, to 1, sites anywhere in their cells. */
  readonly jitter?: number;
}

export interface StripesOptions extends Omit<NoiseOptions, 'dimensions'> {
  /** In radians per cell, and at right angles to the stripes. Fields make it turn from place to place. */
  readonly wave?: readonly [x: FieldLike, y: FieldLike, z: FieldLike];
  /** In turns. */
  readonly phase?: number;
  /** From 0 to 1: how far the stripes, which fade where cells disagree, are restored to full height. */
  readonly normalization?: number;
}

export const JITTER = number({ meaning: 'How far sites stray from a regular grid', default: 1, min: 0, max: 1 });

export const NOISE_PARAMETERS = {
  seed,
  frequency: number({ meaning: 'How close features are', unit: 'per unit', default: 1, min: 1e-9, max: 1e6 }),
  dimensions: step({ meaning: 'With 2, the noise depends on x and z alone', default: 3, steps: [2, 3] }),
};

const FRACTAL = {
  ...NOISE_PARAMETERS,
  octaves: integer({ meaning: 'How many noises are summed', default: 4, min: 1, max: MAX_OCTAVES }),
  lacunarity: number({ meaning: "Each octave's frequency over the last one's", default: 2, min: 1, max: 4 }),
  gain: number({ meaning: "Each octave's amplitude over the last one's", default: 0.5, min: 0, max: 1 }),
};

/** A threshold can make a spike of a noise's very tip, so its finest feature is a small part of a cell. */
export function noiseTraits(frequency: number, inputs: readonly Node[] = []): Partial<Traits> {
  return {
    featureSize: Math.min(1 / (32 * frequency), inheritedTraits(inputs).featureSize),
    hasNoise: true,
    globe: undefined,
  };
}

function highestFrequency({
  frequency,
  octaves = 1,
  lacunarity = 1,
}: Partial<Resolved<typeof FRACTAL>> & { frequency: number }): number {
  for (let octave = 1; octave < octaves; octave++) frequency *= lacunarity;
  return frequency;
}

function octaveNode(name: string, meaning: string, fold: Fold, parameters: typeof NOISE_PARAMETERS): NodeType {
  return nodeType({
    name,
    meaning,
    parameters,
    arity: [0, 0],
    layout: OCTAVES,
    variant: ({ dimensions }) => `${dimensions}`,
    traits: (values) => noiseTraits(highestFrequency(values)),
    pack(values, footprint) {
      const settings = {
        octaves: 1,
        lacunarity: 1,
        gain: 1,
        ...values,
        fold,
        dimensions: values.dimensions as Dimensions,
      };
      return packOctaves(new Random(values.seed, 'octaves'), settings, footprint);
    },
    kernel: (point, octaves, _, { dimensions }) => sumOctaves(point, octaves, fold, dimensions as Dimensions),
  });
}

export const NOISE_NODES = {
  simplex: octaveNode('simplex', 'Smooth noise within ±1', 'fbm', NOISE_PARAMETERS),
  fbm: octaveNode('fbm', 'A sum of simplex octaves, Σ aᵢ·nᵢ', 'fbm', FRACTAL),
  billow: octaveNode('billow', 'Rounded lumps with creases between them, Σ aᵢ·|nᵢ|', 'billow', FRACTAL),
  ridged: octaveNode('ridged', 'Sharp ridges, Σ aᵢ·(1 − |nᵢ|)', 'ridged', FRACTAL),
  cellular: nodeType({
    name: 'cellular',
    meaning: 'Distances to scattered sites, one in each cell',
    parameters: {
      ...NOISE_PARAMETERS,
      output: choice({ meaning: 'F1, F2 − F1, or an id in [0, 1)', default: 'nearest', names: CELLULAR_OUTPUTS }),
      jitter: JITTER,
    },
    arity: [0, 0],
    layout: { salt: 'i32', frequency: 'f32', jitter: 'f32' },
    variant: ({ output, dimensions }) => `${output}${dimensions}`,
    traits: ({ frequency }) => noiseTraits(frequency),
    pack: ({ seed, frequency, jitter }) => ({ salt: new Random(seed, 'cells').word(), frequency, jitter }),
    kernel: (point, { salt, frequency, jitter }, _, { output, dimensions }) =>
      cellularNoise(point.mul(frequency), salt, { output, jitter, dimensions: dimensions as Dimensions }),
  }),
  stripes: nodeType({
    name: 'stripes',
    meaning: 'Stripes within ±1, across the wave vector that its three inputs give in radians per cell',
    parameters: {
      seed,
      frequency: NOISE_PARAMETERS.frequency,
      phase: number({ meaning: 'Slides the stripes', unit: 'turns', default: 0, min: -1000, max: 1000 }),
      normalization: number({ meaning: 'How far faded stripes are restored', default: 0.5, min: 0, max: 1 }),
    },
    arity: [3, 3],
    layout: { salt: 'i32', frequency: 'f32', phase: 'f32', normalization: 'f32' },
    traits: ({ frequency }, { inputs }) => noiseTraits(frequency, inputs),
    shownInputs: () => [],
    pack: ({ seed, ...values }) => ({ salt: new Random(seed, 'stripes').word(), ...values }),
    kernel: (point, { salt, frequency, ...shape }, [x, y, z]) =>
      stripeNoise(point.mul(frequency), salt, { wave: vec3(x(point), y(point), z(point)), ...shape }).cos,
  }),
};

/** Smooth noise within ±1. */
export function simplex(options?: NoiseOptions): Field {
  return createField(NOISE_NODES.simplex, options);
}

/** Fractional Brownian motion: a sum of simplex octaves. */
export function fbm(options?: FractalOptions): Field {
  return createField(NOISE_NODES.fbm, options);
}

/** A sum of octaves of |noise|: rounded lumps with creases between them. */
export function billow(options?: FractalOptions): Field {
  return createField(NOISE_NODES.billow, options);
}

/** A sum of octaves of 1 − |noise|: sharp ridges. */
export function ridged(options?: FractalOptions): Field {
  return createField(NOISE_NODES.ridged, options);
}

/** Exact cellular (Worley) noise. */
export function cellular(options?: CellularOptions): Field {
  return createField(NOISE_NODES.cellular, options);
}

/** Stripes that keep their spacing as their direction turns: the Phacelle technique (Johansen 2025). */
export function stripes(options: StripesOptions = {}): Field {
  const { wave = [2 * Math.PI, 0, 0], ...rest } = withErrorContext('stripes', () =>
    readKeys(options, [...Object.keys(NOISE_NODES.stripes.parameters), 'wave'], []),
  );
  if (Array.isArray(wave) && wave.length === 3) return createField(NOISE_NODES.stripes, rest, wave);
  throw refusal(['wave'], wave, '[x, y, z] for stripes, each a field or a number');
}
