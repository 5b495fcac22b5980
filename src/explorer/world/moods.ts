/** The light and the haze of each kind of place. */
import type { ArchetypeName } from '../../caves/strata/archetypes.ts';

export interface Mood {
  readonly haze: string;
  /** The share of the distance that has no haze. */
  readonly clear: number;
  /** The colour and the strength of the light from all around. */
  readonly sky: string;
  readonly around: number;
  /** The same for the sun. Under a roof, it stands for light from far off. */
  readonly sun: string;
  readonly shine: number;
  readonly lamp: number;
  /** The colour of the water that the camera is under, if it is. */
  readonly water?: string;
}

export const GLOOM: Mood = {
  haze: '#0a1420',
  clear: 0.25,
  sky: '#7fa8e8',
  around: 0.45,
  sun: '#a8c8ff',
  shine: 0,
  lamp: 1,
};

export const DAYLIGHT: Mood = {
  haze: '#b4cdf0',
  clear: 0.45,
  sky: '#a8c4ff',
  around: 1.1,
  sun: '#ffe8c4',
  shine: 2.8,
  lamp: 0.05,
};

export const STRATUM_MOODS: Partial<Record<ArchetypeName, Partial<Mood>>> = {
  surface: DAYLIGHT,
  plain: { haze: '#16242c', around: 1, shine: 0.8 },
  shafts: { around: 0.8 },
  crystal: { haze: '#141a44', around: 2, sun: '#8ce0ff', shine: 3 },
  islands: { haze: '#5878a8', clear: 0.15, around: 1.5, sun: '#ffdcb0', shine: 2.6, lamp: 0.3 },
};
