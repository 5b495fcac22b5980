/** The parameters of features that are put in place by hand. */
import { direction, number, optional, type Parameter, type Resolved } from '../input/parameter.ts';
import { group, list } from '../input/record.ts';
import type { Vector3 } from '../math/vector.ts';

export interface PlacedCrater {
  readonly direction: Vector3;
  /** To the rim, in radii. */
  readonly radius?: number;
  /** The bowl's depth over its radius. */
  readonly depth?: number;
  /** The rim's height over its radius. */
  readonly rim?: number;
  /** How rounded the rim is. */
  readonly softness?: number;
  /** How bright its rays are, from 0 to 1. */
  readonly rays?: number;
}

export interface Pad {
  readonly direction: Vector3;
  /** Of the flat part, in radii. */
  readonly radius?: number;
  /** Above the unit sphere, in radii. Unless given, that of the ground at its centre. */
  readonly height?: number;
  /** The rise over the run of the ground at its edge, at most. */
  readonly bank?: number;
}

export interface Placed {
  readonly craters?: readonly PlacedCrater[];
  readonly pads?: readonly Pad[];
}

const MOST = 256;
export const PAD_HEIGHTS = { min: -0.8, max: 4 };

const WHERE = direction({ meaning: "From the planet's centre to its own" });

const CRATER = {
  direction: WHERE,
  radius: number({ meaning: 'From its centre to its rim', unit: 'radii', default: 0.15, min: 1e-4, max: 0.9 }),
  depth: number({ meaning: "The bowl's depth over its radius", default: 0.55, min: 0, max: 1 }),
  rim: number({ meaning: "The rim's height over its radius", default: 0.2, min: 0, max: 0.5 }),
  softness: number({ meaning: 'How rounded the rim is', default: 0, min: 0, max: 0.3 }),
  rays: number({ meaning: 'How bright its rays are', default: 0.8, min: 0, max: 1 }),
};

const HEIGHT = number({
  meaning: 'Above the unit sphere. Unless given, that of the ground at its centre',
  unit: 'radii',
  ...PAD_HEIGHTS,
});

const PAD = {
  direction: WHERE,
  radius: number({ meaning: 'Of the flat part', unit: 'radii', default: 0.05, min: 1e-4, max: 0.5 }),
  height: HEIGHT,
  bank: number({ meaning: 'The most rise over run at its edge', default: 0.6, min: 0.1, max: 10 }),
};

type Features<Declared extends typeof PAD | typeof LOOSE_PAD> = {
  readonly craters: readonly Resolved<typeof CRATER>[];
  readonly pads: readonly Resolved<Declared>[];
};

const LOOSE_PAD = { ...PAD, height: optional(HEIGHT) };

function features<Declared extends typeof PAD | typeof LOOSE_PAD>(pad: Declared): Parameter<Features<Declared>> {
  const members = {
    craters: list(group('Craters, each of which wipes out the smaller features before it', CRATER), MOST),
    pads: list(group('Flat landing pads, laid last and in order', pad), MOST),
  };
  return {
    ...group('Features put in place by hand', members),
    default: Object.freeze({ craters: Object.freeze([]), pads: Object.freeze([]) }),
  };
}

/** As a user gives them, and as they are saved, with every height known. */
export const PLACED_OPTIONS = features(LOOSE_PAD);
export const PLACED_VALUES = features(PAD);
