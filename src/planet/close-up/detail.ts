/** The detail that is laid over a planet's terrain, in metres: hills, small craters, creases, ripples and boulders. */
import { computeOnce } from '../../kernel/language/compute-once.ts';
import { when } from '../../kernel/language/control.ts';
import { complement, max, mix, smoothstep } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import type { Vec3 } from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { drawNoise, NOISE, noiseAt, OCTAVES, packOctaves, sumOctaves } from '../../noise/octaves.ts';
import type { PlanetValues } from '../parameters.ts';
import type { Masks } from '../terrain.ts';
import { layered, NOISE_SLOPE, type Change } from '../terms/change.ts';
import { crater, craterChange, CRATERS, packCraters, type CraterMasks } from '../terms/craters.ts';
import { boulders, BOULDERS, bouldersChange, packBoulders } from './boulders.ts';
import { characterOf } from './character.ts';
import { FOLD, folds, foldsChange, packFolds, unfolded } from './folds.ts';

export const DETAIL = {
  radius: 'f32',
  hills: OCTAVES,
  hillHeight: 'f32',
  craters: CRATERS,
  creases: [FOLD],
  ripples: [FOLD],
  boulders: [BOULDERS],
  /** Says where boulders lie. */
  rubble: NOISE,
} as const;

/** Per metre: how close fields of boulders are. */
const RUBBLE_FREQUENCY = 1 / 90;

/** Per metre. Finer hills are gentler, so that the finest cells come within a few centimetres of them. */
const FULL_FREQUENCY = 0.5;

export function packDetail(values: PlanetValues, radius: number, footprint: number): Packed<typeof DETAIL> {
  const character = characterOf(values, radius);
  const random = (purpose: string): Random => new Random(values.seed, `landing.${purpose}`);
  const craters = packCraters({ ...values, craters: character.craters }, footprint / radius, random('craters'));
  const hills = packOctaves(random('hills'), character.hills, footprint);
  const tapered = hills.kept.map((octave) => ({
    ...octave,
    weight: octave.weight * Math.min(1, FULL_FREQUENCY / octave.frequency),
  }));
  return {
    radius,
    hills: { ...hills, kept: tapered },
    hillHeight: character.hillHeight,
    // Only great craters have a peak.
    craters: { ...craters, layers: craters.layers.map((layer) => ({ ...layer, peak: 0 })) },
    creases: packFolds(random('creases'), character.creases, footprint),
    ripples: packFolds(random('ripples'), character.ripples, footprint),
    boulders: packBoulders(random('boulders'), character.boulders, footprint),
    rubble: drawNoise(random('rubble')),
  };
}

/** Unless they say otherwise, all but the height are from 0 to 1, and say what to paint. */
export type Detail = {
  height: Scalar;
  craters: CraterMasks;
  crease: Scalar;
  ripple: Scalar;
  /** Within about ±1: light on crests of sand, and dark between them. */
  tone: Scalar;
  stone: Scalar;
  stoneShade: Scalar;
  /** How much of all this there is: none on a pad, and about half on the crust of a lake of lava. */
  wild: Scalar;
};

function sumDetail(direction: Vec3, masks: Masks, detail: Uniforms<typeof DETAIL>): Detail {
  const point = direction.mul(detail.radius);
  const sand = masks.sand ?? scalar(0);
  const pits = crater(direction, detail.craters, 'ground');
  const creases = folds(point, detail.creases);
  const ripples = when(sand.gt(0), unfolded(), () => folds(point, detail.ripples));
  const stones = boulders(point, direction, detail.boulders);
  const rubble = smoothstep(-0.45, 0.1, noiseAt(point.mul(RUBBLE_FREQUENCY), detail.rubble).sub(sand.mul(0.6)));
  const hills = sumOctaves(point, detail.hills).mul(detail.hillHeight);
  const wild = complement(max(masks.pad ?? 0, scalar(0.55).mul(masks.lava ?? 0)));
  const height = mix(hills.add(creases.height), hills.mul(0.35).add(ripples.height), sand)
    .add(pits.height.mul(detail.radius))
    .add(stones.height.mul(rubble));
  return {
    height: height.mul(wild),
    craters: pits.masks,
    crease: creases.crease.mul(complement(sand)),
    ripple: ripples.crease.mul(sand),
    tone: ripples.tone.mul(sand).mul(wild),
    stone: stones.stone.mul(smoothstep(0.1, 0.5, rubble)).mul(wild),
    stoneShade: stones.shade,
    wild,
  };
}

/** The height and the colour share one evaluation of this. */
export function detailAt(direction: Vec3, masks: Masks, detail: Uniforms<typeof DETAIL>): Detail {
  return computeOnce('detail', [...direction.components, detail.radius], () => sumDetail(direction, masks, detail));
}

/** In radii: the least way over which a mask of sand, lava or a pad is taken to open. */
const MASK_WIDTH = 0.001;
/** A way so long that every term reaches its whole span within it. */
const FARTHEST = 1e9;

/** How much the detail can change, in metres, over a way in metres along the planet's sphere. */
export function detailChange(values: PlanetValues, radius: number): Change {
  const { hills, hillHeight, craters, creases, ripples } = characterOf(values, radius);
  const rolling = layered(NOISE_SLOPE * hills.frequency, 2, hills.octaves, 2, hills.gain);
  const pits = craterChange({ ...values, craters });
  const [creased, rippled] = [foldsChange(creases), foldsChange(ripples)];
  const unmasked: Change = (way) =>
    hillHeight * rolling(way) + radius * pits(way / radius) + creased(way) + rippled(way) + bouldersChange(way);
  const span = unmasked(FARTHEST);
  const rubbleSlope = (1.5 / 0.55) * NOISE_SLOPE * RUBBLE_FREQUENCY * bouldersChange(FARTHEST);
  return (way) => Math.min(span, unmasked(way) + way * (rubbleSlope + span / (MASK_WIDTH * radius)));
}
