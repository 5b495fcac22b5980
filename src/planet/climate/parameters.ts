/** The parameters of a climate. A planet without one is airless. */
import { choice, color, number, type Parameter, type Resolved } from '../../input/parameter.ts';
import { group, orNull, overrides } from '../../input/record.ts';

/** In the order of the cover rule's `SURFACES`, where `none` is land. */
export const WATERS = Object.freeze(['none', 'fresh', 'salt'] as const);

export type Water = (typeof WATERS)[number];

const tint = (meaning: string, usual: string): Parameter<string> => ({ ...color({ meaning }), default: usual });

export const CLIMATE_COLORS = {
  grass: tint('Laid over mild, low ground that is not dry', '#86a848'),
  forest: tint('Laid over the dampest of that ground', '#2c6a34'),
  tundra: tint('Laid over cold, low ground', '#84845ce6'),
  beach: tint('Laid over shores and the sea bed', '#e6d49c'),
  snow: tint('Laid over ground that snow covers', '#e6eef8'),
  shallows: tint('The sea at a coast', '#46c4c4'),
  shelf: tint('Laid over the sea a little further out', '#1c7cb8'),
  deep: tint('Laid over the open ocean', '#123e88'),
  ice: tint('Laid over frozen sea', '#e6f4ff'),
};

const CLIMATE = {
  temperature: number({ meaning: 'The mean at sea level', unit: '°C', default: 12, min: -273, max: 1000 }),
  drop: number({ meaning: 'How much colder a pole is than the equator', unit: '°C', default: 42, min: 0, max: 500 }),
  lapse: number({
    meaning: 'How quickly it cools above sea level',
    unit: '°C per radius',
    default: 350,
    min: 0,
    max: 10_000,
  }),
  moisture: number({ meaning: 'The mean. Land drier than 30 gets no snow', default: 58, min: 0, max: 100 }),
  moistureSwing: number({
    meaning: 'About how far moisture strays from its mean at the equator',
    default: 50,
    min: 0,
    max: 100,
  }),
  moistureFrequency: number({
    meaning: 'How close damp and dry regions are',
    unit: 'per radius',
    default: 1.3,
    min: 0.1,
    max: 32,
  }),
  patchSize: number({
    meaning: 'The width of a patch of snow or ice',
    unit: 'radii',
    default: 0.06,
    min: 1e-4,
    max: 1,
  }),
  water: choice({ meaning: 'What fills the ground below sea level', names: WATERS, default: 'salt' }),
  seaLevel: number({ meaning: 'Above the unit sphere', unit: 'radii', default: 0, min: -0.8, max: 4 }),
  ...CLIMATE_COLORS,
};

export type Climate = Resolved<typeof CLIMATE>;

const MEANING =
  'Snow, ice, plants and a sea. `{}` gives any planet the defaults, and `null` makes it airless. ' +
  "An overlay's alpha is its strength";

export const WHOLE_CLIMATE = group(MEANING, CLIMATE);

/** As a user gives it, and as it is saved. */
export const CLIMATE_OPTIONS = orNull(overrides(MEANING, CLIMATE), 'an airless body');
export const CLIMATE_VALUES: Parameter<Climate | null> = { ...orNull(WHOLE_CLIMATE, 'an airless body'), default: null };
