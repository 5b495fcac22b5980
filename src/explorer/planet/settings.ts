/** Reads the planet view's state: every option of `planet`, and how it is lit and looked at. */
import { color, direction, flag, number, optional } from '../../input/parameter.ts';
import { group, overrides, readRecord, type Entries } from '../../input/record.ts';
import { Planet } from '../../planet/planet.ts';
import { PLANET_OPTIONS } from '../../planet/resolve.ts';
import { CELL_PIXELS } from '../bodies.ts';
import { SHOW } from '../inspection.ts';
import type { Form } from '../view.ts';
import { ORBIT } from './orbit.ts';

/** In radii. */
export const PAD_RADIUS = 0.03;
/** How far over the sea a pad is raised, in radii. */
const FREEBOARD = 0.006;

const SUN = group('The light, which keeps its place in the sky as the planet is turned', {
  bearing: number({ meaning: 'Clockwise from north', unit: 'degrees', default: 290, min: 0, max: 360 }),
  height: number({ meaning: 'Over the horizon', unit: 'degrees', default: 38, min: -90, max: 90 }),
  shadows: flag({ meaning: 'Whether it casts shadows', default: true }),
});

const { preset, seed, ...SHAPE } = PLANET_OPTIONS;

const PARAMETERS = {
  preset: { ...preset, default: 'earth' as const },
  seed: { ...seed, default: 7 },
  show: SHOW,
  cellPixels: CELL_PIXELS,
  ...SHAPE,
  sun: { ...SUN, default: SUN.read({}, [], 'sun') },
  atmosphere: optional(
    overrides('The haze around it, which is not exported', {
      density: number({ meaning: 'How thick it is', min: 0, max: 4 }),
      color: color({ meaning: 'Its colour by day' }),
    }),
  ),
  station: optional(direction({ meaning: 'From the centre to the station' })),
  camera: ORBIT,
};

export const SHAPE_KEYS = Object.keys(SHAPE);

const AIR = {
  clear: { density: 1, color: '#4a94ff' },
  dusty: { density: 0.55, color: '#f0b090' },
  none: { density: 0, color: '#4a94ff' },
  venus: { density: 1.5, color: '#ffd890' },
  titan: { density: 1.6, color: '#f0a040' },
};

function airOf({ preset, climate, eroded, aeolian }: ReturnType<Planet['toJSON']>): typeof AIR.clear {
  if (preset === 'venus' || preset === 'titan') return AIR[preset];
  return climate ? AIR.clear : eroded || aeolian ? AIR.dusty : AIR.none;
}

/** Above the unit sphere, in radii. */
export function seaLevelOf(planet: Planet): number {
  return (planet.sea && planet.toJSON().climate?.seaLevel) ?? -Infinity;
}

export type PlanetSettings = ReturnType<typeof readRecord<typeof PARAMETERS>> & {
  readonly planet: Planet;
  readonly atmosphere: typeof AIR.clear;
  readonly form: Form;
};

export function readPlanetSettings(given: Entries): PlanetSettings {
  const settings = readRecord(PARAMETERS, given);
  const { show, cellPixels, sun, station, placed } = settings;
  const options = Object.fromEntries(Object.entries(settings).filter(([key]) => key in PLANET_OPTIONS));
  let planet = new Planet(options);
  if (station) {
    const height = Math.max(planet.surfaceAt(station).height, seaLevelOf(planet) + FREEBOARD);
    const pads = [...placed.pads, { direction: station, radius: PAD_RADIUS, height }];
    planet = new Planet({ ...options, placed: { ...placed, pads } });
  }
  const atmosphere = { ...airOf(planet.toJSON()), ...settings.atmosphere };
  const values = { ...planet.toJSON(), placed, show, cellPixels, sun, atmosphere };
  const sliders = {
    'climate.temperature': [-60, 60],
    'climate.lapse': [0, 1000],
    'climate.seaLevel': [-0.1, 0.1],
  } as const;
  return { ...settings, planet, atmosphere, form: { parameters: PARAMETERS, values, sliders, unfolded: ['relief'] } };
}
