/** The temperature and moisture at a place on a planet, and the draws from which the cover rule decides there. */
import { LEAD_WIDTH } from '../../cover/cells.ts';
import { decideCover, DRAWS } from '../../cover/rule.ts';
import type { Seed } from '../../input/seed.ts';
import { clamp, complement, exp, max, min, nearestInt, square } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import type { Int, Scalar } from '../../kernel/language/values.ts';
import { vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { cellularNoise } from '../../noise/cellular.ts';
import { drawNoise, NOISE, noiseAt, OCTAVES, packOctaves, sumOctaves } from '../../noise/octaves.ts';
import { WATERS, type Climate } from './parameters.ts';

export const WEATHER = {
  temperature: 'f32',
  drop: 'f32',
  lapse: 'f32',
  moisture: 'f32',
  moistureSwing: 'f32',
  damp: OCTAVES,
  /** Bends the isotherms off the parallels. */
  meander: OCTAVES,
  seaLevel: 'f32',
  /** An index into `WATERS`. */
  water: 'i32',
  perPatch: 'f32',
  cells: NOISE,
  leads: NOISE,
  fray: { x: NOISE, y: NOISE, z: NOISE },
} as const;

type Settings = Uniforms<typeof WEATHER>;

export function packWeather(seed: Seed, climate: Climate, footprint: number): Packed<typeof WEATHER> {
  const noise = (purpose: string, frequency: number, octaves: number): Packed<typeof OCTAVES> =>
    packOctaves(new Random(seed, purpose), { frequency, octaves, lacunarity: 2, gain: 0.55 }, footprint);
  const random = new Random(seed, 'cover');
  return {
    ...climate,
    damp: noise('moisture', climate.moistureFrequency, 6),
    meander: noise('isotherms', 2, 6),
    water: WATERS.indexOf(climate.water),
    perPatch: 1 / climate.patchSize,
    cells: drawNoise(random),
    leads: drawNoise(random),
    fray: { x: drawNoise(random), y: drawNoise(random), z: drawNoise(random) },
  };
}

/** The weather at sea level in one direction. */
export interface Air {
  /** In °C. */
  readonly temperature: Scalar;
  readonly moisture: Scalar;
  /** Where that is among the patches, whose cells are one unit wide. */
  readonly place: Vec3;
}

export function airAt(direction: Vec3, settings: Settings): Air {
  // The square of the sine of the latitude averages a third over the sphere.
  const polar = square(direction.y);
  const meander = sumOctaves(direction, settings.meander).mul(polar).mul(complement(polar)).mul(0.5);
  const swing = sumOctaves(direction, settings.damp).mul(complement(polar)).mul(settings.moistureSwing);
  const straight = direction.mul(settings.perPatch);
  const [x, y, z] = Object.values(settings.fray).map((noise) => noiseAt(straight.mul(0.8), noise));
  return {
    temperature: settings.temperature.sub(settings.drop.mul(polar.add(meander).sub(1 / 3))),
    moisture: clamp(settings.moisture.add(swing), 0, 100),
    place: straight.add(vec3(x, y, z).mul(0.18)),
  };
}

/** How many degrees colder it is at a height than at sea level. */
export function chillAt(height: Scalar, { seaLevel, lapse }: Settings): Scalar {
  return max(0, height.sub(seaLevel)).mul(lapse);
}

/** The share of space that is further than `edge` from a border between cells: a fit, which makes leads' draws uniform. */
function shareBeyond(edge: Scalar): Scalar {
  return exp(edge.mul(edge.mul(edge.mul(-1.7).sub(2.7)).sub(3.94)));
}

/** The draw of a patch. */
export function cellDraw(place: Vec3, { cells }: Settings): Int {
  return cellularNoise(place.add(cells.shift), cells.salt, { output: 'id' }).mul(DRAWS).toInt();
}

/** Highest along the borders of the wide cells, so leads are a connected web that narrows as it freezes. */
export function leadDraw(place: Vec3, { leads }: Settings): Int {
  const edge = cellularNoise(place.mul(1 / LEAD_WIDTH).add(leads.shift), leads.salt, { output: 'edge' });
  return min(DRAWS - 1, shareBeyond(edge).mul(DRAWS)).toInt();
}

/** An index into `COVERS`. Only salt water reads `lead`. */
export function coverIn({ temperature, moisture }: Air, chill: Scalar, surface: Int, cell: Int, lead = cell): Int {
  return decideCover(
    { cell, lead },
    { surface, temperature: nearestInt(temperature.sub(chill)), moisture: nearestInt(moisture) },
  );
}
