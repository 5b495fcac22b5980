/** Puts a planet's terms together: h = flood(relief + dunes) + cracks + craters + erosion, then placed craters, any extra height, and pads. */
import type { Sampler } from '../field/node.ts';
import { computeOnce } from '../kernel/language/compute-once.ts';
import { when } from '../kernel/language/control.ts';
import { complement, max, square } from '../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../kernel/language/uniforms.ts';
import { scalar, type Scalar } from '../kernel/language/values.ts';
import type { Vec3 } from '../kernel/language/vec3.ts';
import { EROSION } from '../noise/erosion.ts';
import { Random } from '../math/random.ts';
import { OCTAVES, packOctaves, sumOctaves } from '../noise/octaves.ts';
import type { Groups, PlanetValues } from './parameters.ts';
import { crack, CRACKS, packCracks } from './terms/cracks.ts';
import { crater, CRATERS, packCraters } from './terms/craters.ts';
import { drift, DUNES, giantCrests, packDunes } from './terms/dunes.ts';
import { erode, packErosion } from './terms/erosion.ts';
import { flood, FLOOD, packFlood } from './terms/flood.ts';
import { mountains, MOUNTAINS, packMountains } from './terms/mountains.ts';
import { levelPads, packPlaced, PLACED, strike } from './terms/placed.ts';
import type { Viewpoint } from './terms/viewpoint.ts';

export const TERRAIN = {
  amplitude: 'f32',
  flattening: 'f32',
  relief: OCTAVES,
  /** The relief's broadest octaves, at full strength whatever the footprint. */
  broadRelief: OCTAVES,
  mountains: MOUNTAINS,
  mottle: OCTAVES,
  craters: CRATERS,
  flood: FLOOD,
  cracks: CRACKS,
  dunes: DUNES,
  erosion: EROSION,
  placed: PLACED,
} as const;

export type MaskName = Exclude<keyof Groups['palette'], 'low' | 'mid' | 'high'>;

/** How much of each kind of ground is at a point, from 0 to 1. A kind that the planet lacks is absent. */
export type Masks = Partial<Record<MaskName, Scalar>>;

export interface Terrain {
  readonly height: Scalar;
  /** The height of the relief, its mountains, the giant crests and any extra height. */
  readonly bedrock: Scalar;
  /** Blotchy noise for colour, mostly within ±1. */
  readonly mottle: Scalar;
  readonly masks: Masks;
}

const MOTTLE = { frequency: 1.6, octaves: 6, lacunarity: 2, gain: 0.62 };

export function packTerrain(values: PlanetValues, footprint: number): Packed<typeof TERRAIN> {
  const { seed, relief } = values;
  const hills = { ...relief, lacunarity: 2 };
  return {
    amplitude: relief.amplitude,
    flattening: relief.flattening,
    relief: packOctaves(new Random(seed, 'relief'), hills, footprint),
    broadRelief: packOctaves(new Random(seed, 'relief'), { ...hills, octaves: Math.min(2, relief.octaves) }, 0),
    mountains: packMountains(values),
    mottle: packOctaves(new Random(seed, 'mottle'), MOTTLE, footprint),
    craters: packCraters(values, footprint),
    flood: packFlood(values),
    cracks: packCracks(values, footprint),
    dunes: packDunes(values, footprint),
    erosion: packErosion(values, footprint),
    placed: packPlaced(values, footprint),
  };
}

/** Tells apart the planets whose heights need different code. */
export function shapeVariant({ material, active, eroded, aeolian, relief }: PlanetValues): string {
  return [material, active, eroded, aeolian, relief.mountains > 0].join();
}

/** It reads only those of `values` that `shapeVariant` tells apart. */
function sumTerms(
  direction: Vec3,
  terms: Uniforms<typeof TERRAIN>,
  values: PlanetValues,
  extraHeight: Sampler | undefined,
  viewpoint: Viewpoint,
): Terrain {
  const { material, active, eroded, aeolian } = values;
  const mottle = sumOctaves(direction, terms.mottle);
  const rock = (at: Vec3, form: 'sharp' | 'rounded'): Scalar => {
    const sunk = square(square(at.y)).mul(terms.flattening);
    const hills = sumOctaves(at, form === 'sharp' ? terms.relief : terms.broadRelief).sub(sunk);
    let relief = hills.mul(terms.amplitude);
    if (values.relief.mountains > 0) relief = relief.add(mountains(at, hills, terms.mountains, form));
    return aeolian ? relief.add(giantCrests(at, terms.dunes, form)) : relief;
  };

  const bedrock = rock(direction, 'sharp');
  const masks: Masks = {};
  const heightOf = (term: { height: Scalar; masks: Masks }): Scalar => {
    Object.assign(masks, term.masks);
    return term.height;
  };

  let height = bedrock;
  if (active && material === 'rock') height = heightOf(flood(height, mottle, terms.flood));
  const plain = height;
  if (aeolian) height = height.add(heightOf(drift(direction, bedrock, terms.dunes)));
  if (active && material === 'ice') height = height.add(heightOf(crack(direction, terms.cracks, viewpoint)));
  height = height.add(heightOf(crater(direction, terms.craters, viewpoint)));
  if (eroded) {
    const bare = complement(masks.sand ?? scalar(0));
    const gullies = when(bare.gt(0), { height: scalar(0), channel: scalar(0) }, () =>
      erode(direction, (at) => rock(at, 'rounded'), terms.erosion),
    );
    height = height.add(gullies.height.mul(bare));
    masks.channel = gullies.channel.mul(bare);
  }
  const struck = strike(height, plain, direction, terms.placed);
  const fresh: Masks = struck.masks;
  for (const [name, mask] of Object.entries(masks) as [MaskName, Scalar][]) {
    masks[name] = max(mask.mul(struck.older), fresh[name] ?? 0);
  }
  const extra = extraHeight?.(direction);
  const raised = (under: Scalar): Scalar => (extra ? under.add(extra) : under);
  height = heightOf(levelPads(raised(struck.height), direction, terms.placed));
  return { height, bedrock: raised(bedrock), mottle, masks };
}

/** A planet's height and its colour both ask for this, and share one evaluation of it. */
export function terrain(
  direction: Vec3,
  terms: Uniforms<typeof TERRAIN>,
  values: PlanetValues,
  extraHeight?: Sampler,
  viewpoint: Viewpoint = 'orbit',
): Terrain {
  // Any one of its uniforms tells this planet from another in the same graph.
  const args = [...direction.components, terms.amplitude];
  return computeOnce('terrain', args, () => sumTerms(direction, terms, values, extraHeight, viewpoint));
}
