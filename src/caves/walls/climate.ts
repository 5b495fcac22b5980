/** Snow and ice on a stratum of open land. */
import { coverSalt, LEAD_WIDTH, squareDraws } from '../../cover/cells.ts';
import { CELL_SIZE } from '../../cover/cover-at.ts';
import { COVERS, decideCover, SURFACES } from '../../cover/rule.ts';
import { mixColor, type SurfaceAttributes } from '../../field/surface/attributes.ts';
import { choice, color, number, type Parameter, type Resolved } from '../../input/parameter.ts';
import { group, orNull } from '../../input/record.ts';
import { abs, clamp, floor, max, nearestInt, select, smoothstep } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { int, type Int, type Scalar } from '../../kernel/language/values.ts';
import { vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { linearColor } from '../../math/srgb.ts';
import { OCTAVES, sumOctaves } from '../../noise/octaves.ts';
import { metres } from '../../world/measures.ts';
import type { Site } from '../layout/site.ts';
import { share } from '../measures.ts';
import { octavesOf } from '../strata/bumps.ts';

const CLIMATE = {
  temperature: number({
    meaning: 'At the level of its water, or of its bottom',
    unit: '°C',
    default: 3,
    min: -273,
    max: 1000,
  }),
  lapse: number({ meaning: 'How quickly it cools above that', unit: '°C per metre', default: 0.7, min: 0, max: 100 }),
  moisture: number({ meaning: 'The mean. Land drier than 30 gets no snow', default: 58, min: 0, max: 100 }),
  moistureSwing: number({ meaning: 'About how far moisture strays from its mean', default: 25, min: 0, max: 100 }),
  moistureSize: metres('How far apart damp regions are', 400, 10, 100_000),
  patchSize: CELL_SIZE,
  fray: share('How far the borders of patches are bent. Zero leaves the squares of `coverAt`', 0.6),
  water: choice({ meaning: 'What its water is', default: 'fresh', names: ['fresh', 'salt'] }),
  snow: { ...color({ meaning: 'Ground that snow covers' }), default: '#eef4fc' },
  ice: { ...color({ meaning: 'Frozen water' }), default: '#c4e4f4' },
};

export type CaveClimate = Resolved<typeof CLIMATE>;

export const CAVE_CLIMATE: Parameter<CaveClimate | null> = {
  ...orNull(group('Snow and ice, where the stack has `terrain`. `{}` gives the defaults', CLIMATE), 'none'),
  default: null,
};

export const WEATHER = {
  salt: 'i32',
  patchSize: 'f32',
  fray: { reach: 'f32', x: OCTAVES, z: OCTAVES },
  temperature: 'f32',
  lapse: 'f32',
  moisture: 'f32',
  moistureSwing: 'f32',
  damp: OCTAVES,
  /** The height of the water, and its place in `SURFACES`. */
  level: 'f32',
  water: 'i32',
  snow: 'vec3',
} as const;

/** It is the same at every footprint, so that no patch comes or goes with the level of detail. */
export function packWeather(climate: CaveClimate, site: Site): Packed<typeof WEATHER> {
  const [x, z] = ['x', 'z'].map((axis) =>
    octavesOf(site, `fray ${axis}`, 2.5 * climate.patchSize, { octaves: 4, gain: 0.42, dimensions: 2 })(0),
  );
  return {
    ...climate,
    fray: { reach: climate.fray * climate.patchSize * 0.6, x, z },
    salt: coverSalt(site.seed, 0),
    damp: octavesOf(site, 'moisture', climate.moistureSize, { octaves: 3, dimensions: 2 })(0),
    level: site.water ?? site.bottom,
    water: SURFACES.indexOf(climate.water),
    snow: linearColor(climate.snow),
  };
}

/** What `coverAt` would be asked for the column whose ground is at `ground`, and what it would answer. */
export function weatherOver(
  { x, y: height, z }: Vec3,
  weather: Uniforms<typeof WEATHER>,
): Record<'surface' | 'temperature' | 'moisture' | 'cover', Int> {
  const { fray } = weather;
  const level = (noise: Uniforms<typeof OCTAVES>): Scalar => sumOctaves(vec3(x, 0, z), noise, 'fbm', 2);
  const bent = [x.add(level(fray.x).mul(fray.reach)), z.add(level(fray.z).mul(fray.reach))];
  // Half a metre keeps the quotient clear of whole numbers, so rounding cannot change its floor.
  const cell = (size: Scalar): [Int, Int] =>
    bent.map((part) => floor(floor(part).add(0.5).div(size)).toInt()) as [Int, Int];
  const found = {
    surface: select(height.lt(weather.level), weather.water, int(SURFACES.indexOf('land'))),
    temperature: nearestInt(max(weather.temperature.sub(max(0, height.sub(weather.level)).mul(weather.lapse)), -273)),
    moisture: nearestInt(clamp(level(weather.damp).mul(weather.moistureSwing).add(weather.moisture), 0, 100)),
  };
  const draws = squareDraws(weather.salt, cell(weather.patchSize), cell(weather.patchSize.mul(LEAD_WIDTH)));
  return { ...found, cover: decideCover(draws, found) };
}

/** Further than this from the ground, a wall belongs to a cave or a pit, and has no cover. */
const GROUND_BAND = 4;

/** Snow whitens the ground that is level enough to hold it. Ice lies on the water, and leaves its bed as it is. */
export function underCover(
  attributes: SurfaceAttributes,
  point: Vec3,
  normal: Vec3,
  ground: Scalar,
  weather: Uniforms<typeof WEATHER>,
): Required<SurfaceAttributes> {
  const { cover: ofColumn } = weatherOver(vec3(point.x, ground, point.z), weather);
  const cover = select(abs(point.y.sub(ground)).lt(GROUND_BAND).and(normal.y.gt(0)), ofColumn, int(0));
  const snow = select(cover.eq(COVERS.indexOf('snow')), smoothstep(0.3, 0.6, normal.y), 0);
  return { ...attributes, color: mixColor(attributes.color, weather.snow, snow), cover: cover.toFloat() };
}
