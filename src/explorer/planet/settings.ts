/** Reads the planet view's state: every option of `planet`, and how it is lit and looked at. */
import { color, direction, number, optional } from '../../input/parameter.ts';
import { isRecord, overrides, peek, readRecord, type Entries } from '../../input/record.ts';
import { Planet } from '../../planet/planet.ts';
import { PLANET_OPTIONS } from '../../planet/resolve.ts';
import { DISPLAY_PARAMETERS } from '../body/display.ts';
import type { PlanetFile } from '../subject.ts';
import type { Form } from '../view.ts';

/** In radii. */
export const PAD_RADIUS = 0.03;
/** How far over the sea a pad is raised, in radii. */
const FREEBOARD = 0.006;

const { show, cellPixels, sun, camera } = DISPLAY_PARAMETERS;
const { preset, seed, ...SHAPE } = PLANET_OPTIONS;

const PARAMETERS = {
  preset: { ...preset, default: 'earth' as const },
  seed: { ...seed, default: 7 },
  show,
  cellPixels,
  ...SHAPE,
  sun,
  atmosphere: optional(
    overrides('The haze around it, which is not exported', {
      density: number({ meaning: 'How thick it is', min: 0, max: 4 }),
      color: color({ meaning: 'Its colour by day' }),
    }),
  ),
  station: optional(direction({ meaning: 'From the centre to the station' })),
  camera,
};

/** A file need not name a preset. */
const FILE_PARAMETERS = { ...PARAMETERS, preset };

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

export type PlanetSettings = ReturnType<typeof readRecord<typeof FILE_PARAMETERS>> & {
  /** A stem for the names of downloads. */
  readonly name: string;
  readonly planet: Planet;
  readonly atmosphere: typeof AIR.clear;
  readonly form: Form;
};

/** A file's options, with what the user has set laid over them, member by member. */
function overlaid(under: Entries, over: Entries): Entries {
  const beneath = Object.entries(under).filter(([key]) => peek(over, key) === undefined);
  const above = Object.entries(over).map(([key, value]): [string, unknown] => {
    const hidden = peek(under, key);
    return [key, isRecord(hidden) && isRecord(value) ? overlaid(hidden, value) : value];
  });
  return Object.fromEntries([...beneath, ...above]);
}

export function readPlanetSettings(given: Entries, file?: PlanetFile): PlanetSettings {
  const parameters = file ? FILE_PARAMETERS : PARAMETERS;
  const settings = readRecord(parameters, file ? overlaid(file.options, given) : given);
  const { show, cellPixels, sun, station, placed } = settings;
  const shape = Object.entries(settings).filter(([key]) => key in PLANET_OPTIONS);
  const options = { ...Object.fromEntries(shape), extraHeight: file?.extraHeight };
  let planet = new Planet(options);
  if (station) {
    const height = Math.max(planet.surfaceAt(station).height, seaLevelOf(planet) + FREEBOARD);
    const pads = [...placed.pads, { direction: station, radius: PAD_RADIUS, height }];
    planet = new Planet({ ...options, placed: { ...placed, pads } });
  }
  const atmosphere = { ...airOf(planet.toJSON()), ...settings.atmosphere };
  const values = { ...planet.toJSON(), ...(file && { preset: undefined }), placed, show, cellPixels, sun, atmosphere };
  const sliders = {
    'climate.temperature': [-60, 60],
    'climate.lapse': [0, 1000],
    'climate.seaLevel': [-0.1, 0.1],
  } as const;
  const name = file?.name ?? `${settings.preset}-${settings.seed}`;
  return { ...settings, name, planet, atmosphere, form: { parameters, values, sliders, unfolded: ['relief'] } };
}
