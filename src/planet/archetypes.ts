/** The four kinds of planet, and the ranges within which a seed draws each one's parameters. */
import type { GroupName, Groups, Switches } from './parameters.ts';

/** A fixed value, or for a number the ends of a range. */
export type Drawn<Value> = Value extends number ? number | readonly [low: number, high: number] : Value;

export type Ranges = {
  readonly [Name in GroupName]: { readonly [Key in keyof Groups[Name]]: Drawn<Groups[Name][Key]> };
};

const NONE = '#00000000';

const COMMON = {
  flood: { level: [0.2, 0.34], lakes: [0.75, 0.85] },
  cracks: { frequency: [0.85, 1.1], scales: 3, width: [0.85, 1], height: 0.25 },
  dunes: { height: [0.105, 0.14], frequency: [0.62, 0.78], sandLevel: 0, rippleHeight: 0.016, rippleFrequency: 7 },
  erosion: { depth: 0.036, frequency: 8, octaves: 5 },
} as const;

const ROCK_PALETTE: Groups['palette'] = {
  low: '#5c5654',
  mid: '#94877c',
  high: '#cfc0aa',
  plain: '#4a4240',
  warm: '#6e3424e6',
  sand: '#b8935ff2',
  dune: '#ecd3a0',
  channel: '#3a322ebf',
  stain: NONE,
  crack: NONE,
  ridge: NONE,
  halo: NONE,
  floor: '#4c484c99',
  rim: '#e6dcc88c',
  ejecta: '#fff8eccc',
  shore: '#ff5a14',
  lava: '#2b1a1c',
  cap: '#f6f0ea',
  pad: '#4b515c',
  marking: '#ffd24a',
};

const ICE_PALETTE: Groups['palette'] = {
  ...ROCK_PALETTE,
  low: '#6f93b4',
  mid: '#b9d0de',
  high: '#f2f6f4',
  sand: '#8fa3bcf2',
  dune: '#e4eefa',
  channel: '#35557cbf',
  stain: '#8cc4d88c',
  crack: '#2c5f8cf2',
  ridge: '#e8f6ff80',
  floor: '#4d6f9899',
  rim: '#f0f8ff99',
  ejecta: '#ffffffe6',
  cap: '#ffffff',
};

export const ARCHETYPES = {
  'rock-dead': {
    ...COMMON,
    relief: {
      amplitude: [0.03, 0.09],
      frequency: [0.7, 1.1],
      gain: [0.38, 0.44],
      octaves: 7,
      mountains: 0,
      flattening: 0,
    },
    craters: {
      frequency: [0.76, 1.1],
      lacunarity: 1.8,
      layers: 7,
      density: [0.5, 0.9],
      depth: [0.42, 0.66],
      rim: [0.16, 0.26],
      softness: 0.01,
      gain: 0.82,
      fresh: [0.06, 0.14],
    },
    paint: { mottle: [0.3, 0.6], caps: 0 },
    palette: ROCK_PALETTE,
  },
  'rock-active': {
    ...COMMON,
    relief: { amplitude: [0.09, 0.14], frequency: [1, 1.35], gain: 0.44, octaves: 7, mountains: 0, flattening: 0 },
    craters: {
      frequency: [1.25, 1.55],
      lacunarity: 2,
      layers: 3,
      density: [0.08, 0.14],
      depth: [0.24, 0.33],
      rim: [0.2, 0.27],
      softness: 0.01,
      gain: 1,
      fresh: 0.5,
    },
    paint: { mottle: 0.4, caps: 0 },
    palette: { ...ROCK_PALETTE, ejecta: '#d8ccbc80' },
  },
  'ice-dead': {
    ...COMMON,
    relief: { amplitude: [0.024, 0.04], frequency: [0.95, 1.2], gain: 0.43, octaves: 7, mountains: 0, flattening: 0 },
    craters: {
      frequency: [0.76, 0.96],
      lacunarity: 1.7,
      layers: 7,
      density: [0.66, 1],
      depth: [0.24, 0.33],
      rim: [0.1, 0.13],
      softness: 0.06,
      gain: 0.95,
      fresh: 0.15,
    },
    paint: { mottle: 0.7, caps: 0 },
    palette: ICE_PALETTE,
  },
  'ice-active': {
    ...COMMON,
    relief: { amplitude: [0.02, 0.028], frequency: [0.95, 1.2], gain: 0.45, octaves: 7, mountains: 0, flattening: 0 },
    craters: {
      frequency: [2.4, 3],
      lacunarity: 2,
      layers: 3,
      density: [0.035, 0.06],
      depth: [0.18, 0.24],
      rim: [0.056, 0.077],
      softness: 0.06,
      gain: 1,
      fresh: 0.5,
    },
    paint: { mottle: 0.6, caps: 0 },
    palette: ICE_PALETTE,
  },
} as const satisfies Record<string, Ranges>;

export type ArchetypeName = keyof typeof ARCHETYPES;

export function archetypeOf({ material, active }: Pick<Switches, 'material' | 'active'>): ArchetypeName {
  return `${material}-${active ? 'active' : 'dead'}`;
}
