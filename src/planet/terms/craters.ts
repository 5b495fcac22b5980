/** Impact craters: layers of jittered lattice points, each of which dents the sphere if it lies near enough. */
import { when } from '../../kernel/language/control.ts';
import { abs, clamp, complement, max, select, smoothstep, sqrt, square } from '../../kernel/language/functions.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import {
  cross,
  dot,
  length,
  lengthSquared,
  normalize,
  transform,
  vec3,
  type Vec3,
} from '../../kernel/language/vec3.ts';
import { Random } from '../../math/random.ts';
import { quaternionRotation } from '../../math/vector.ts';
import { centredDraw, rehash } from '../../noise/lattice.ts';
import { bandWeight, drawNoise, NOISE } from '../../noise/octaves.ts';
import { simplexNoise } from '../../noise/simplex.ts';
import { neighbourhood, type Site } from '../../noise/sites.ts';
import { smoothMax, smoothMin } from '../../noise/smooth.ts';
import type { PlanetValues } from '../parameters.ts';
import { sparselyLayered, type Change } from './change.ts';
import type { Viewpoint } from './viewpoint.ts';

export const PROFILE = { depth: 'f32', rim: 'f32', softness: 'f32' } as const;
const LAYER = {
  lattice: NOISE,
  rotation: 'mat3',
  frequency: 'f32',
  height: 'f32',
  weight: 'f32',
  peak: 'f32',
} as const;
export const CRATERS = { profile: PROFILE, density: 'f32', fresh: 'f32', layers: [LAYER] } as const;

/**
 * In lattice cells: a crater reaches this far across the ground, from a site at most this far off the
 * sphere. Since 0.66² + 0.45² < 0.8², no site beyond the eight corners of a point's cell can touch it.
 */
const REACH = 0.66;
const ALTITUDE = 0.45;
const JITTER = 0.4;

export type CraterMasks = { floor: Scalar; rim: Scalar; ejecta: Scalar; halo: Scalar };
export type Cratered = { height: Scalar; masks: CraterMasks };

export function packProfile({ depth, rim, softness }: Packed<typeof PROFILE>): Packed<typeof PROFILE> {
  // A blend wider than the bowl is deep would still be felt where the crater ends, and leave a step.
  return { depth, rim, softness: Math.min(softness, depth) };
}

export function packCraters(
  { seed, craters }: PlanetValues,
  footprint: number,
  random = new Random(seed, 'craters'),
): Packed<typeof CRATERS> {
  const layers = [];
  for (let layer = 0, { frequency } = craters, steepness = 1; layer < craters.layers; layer++) {
    const weight = bandWeight(2 * frequency, footprint);
    if (weight === 0) break;
    const [lattice, rotation] = [drawNoise(random), quaternionRotation(random.unitVector(4))];
    layers.push({
      lattice,
      rotation,
      frequency,
      weight,
      height: (weight * steepness) / frequency,
      peak: layer < 2 ? 1 : 0,
    });
    frequency *= craters.lacunarity;
    steepness *= craters.gain;
  }
  return { profile: packProfile(craters), density: craters.density, fresh: craters.fresh, layers };
}

/** A crater of unit radius, `x` radii from its centre. It is zero from x = 2. */
export function craterProfile(
  x: Scalar,
  { depth, rim, softness }: Uniforms<typeof PROFILE>,
  peaked: Scalar,
): { height: Scalar; floor: Scalar; rim: Scalar } {
  const bowl = rim.add(depth.mul(smoothMax(square(x).sub(1), -0.8, 0.3)));
  const toEdge = max(0, scalar(2).sub(x));
  const apron = rim.mul(square(toEdge).mul(toEdge));
  const peak = max(0, complement(square(x).mul(16))).mul(peaked);
  return {
    height: smoothMin(bowl, apron, softness).add(depth.mul(0.4).mul(square(peak))),
    floor: smoothstep(0.9, 0.45, x).mul(complement(peak)),
    rim: smoothstep(0.65, 0.97, x).mul(smoothstep(1.4, 1, x)),
  };
}

function noCraters(): Cratered {
  const zero = scalar(0);
  return { height: zero, masks: { floor: zero, rim: zero, ejecta: zero, halo: zero } };
}

/** Heights add, and masks take their greatest. */
function overlap(a: Cratered, b: Cratered, heightScale: Scalar, maskScale: Scalar): Cratered {
  const mask = (name: keyof CraterMasks): Scalar => max(a.masks[name], b.masks[name].mul(maskScale));
  return {
    height: a.height.add(b.height.mul(heightScale)),
    masks: { floor: mask('floor'), rim: mask('rim'), ejecta: mask('ejecta'), halo: mask('halo') },
  };
}

/**
 * The square of the way across the ground from a point to a site, which is |offset|² less its altitude². Near a crater's
 * middle those nearly cancel, and this form has no such difference. It holds for a site on the point's side of the planet.
 */
function squaredAcross(onSphere: Vec3, offset: Vec3, centre: Vec3, frequency: Scalar): Scalar {
  const together = length(centre).mul(frequency).add(dot(centre, onSphere));
  return lengthSquared(cross(offset, onSphere)).mul(2).div(max(1e-12, together));
}

function craterLayer(
  direction: Vec3,
  craters: Uniforms<typeof CRATERS>,
  layer: Uniforms<typeof LAYER>,
  viewpoint: Viewpoint,
): Cratered {
  const { profile, density, fresh } = craters;
  const onSphere = transform(layer.rotation, direction).mul(layer.frequency);
  const point = onSphere.add(layer.lattice.shift);
  const wobble = simplexNoise(point.mul(4), layer.lattice.salt.add(1)).mul(0.04).add(1.04);
  const sites = neighbourhood(point.components, { salt: layer.lattice.salt, anchor: 0, jitter: JITTER });

  const visit = (sum: Cratered, site: Site): Cratered => {
    const offset = vec3(...(site.offset as Vec3['components']));
    // A site at the very limit of altitude must count from every point or from none, or its crater would be all spikes.
    const centre =
      viewpoint === 'ground'
        ? vec3(...(sites.placeOf(site) as Vec3['components'])).sub(layer.lattice.shift)
        : onSphere.add(offset);
    const altitude = length(centre).sub(layer.frequency);
    let squared = lengthSquared(offset).sub(square(altitude));
    if (viewpoint === 'ground')
      squared = select(dot(centre, onSphere).gt(0), squaredAcross(onSphere, offset, centre, layer.frequency), squared);
    const traits = rehash(site.hash);
    const [chance, age, size] = [0, 1, 2].map((draw) => centredDraw(traits, draw, scalar(1)).add(0.5));

    return when(
      chance
        .lt(density)
        .and(abs(altitude).lt(ALTITUDE))
        .and(squared.lt(REACH * REACH)),
      sum,
      () => {
        const distance = sqrt(max(1e-12, squared));
        const isFresh = age.lt(fresh);
        const radius = size
          .mul(0.18)
          .add(0.15)
          .mul(select(isFresh, 0.6, 1));
        const x = distance.mul(wobble).div(radius);
        const youth = complement(age.mul(0.6));
        const { height, floor, rim } = craterProfile(x, profile, layer.peak);
        const { ejecta, halo } = when(isFresh, { ejecta: scalar(0), halo: scalar(0) }, () => {
          const bearing = onSphere.sub(normalize(centre).mul(layer.frequency)).div(distance);
          const ray = simplexNoise(bearing.mul(3), traits);
          return {
            ejecta: smoothstep(0.6, 1, x).mul(smoothstep(ray.mul(0.2).add(0.46), radius.mul(0.5), distance)),
            halo: smoothstep(0.3, 0.46, distance.add(ray.mul(0.03))).mul(smoothstep(REACH, 0.46, distance)),
          };
        });
        const masks = { floor: floor.mul(youth), rim: rim.mul(youth), ejecta, halo };
        return overlap(sum, { height, masks }, radius.mul(youth), scalar(1));
      },
    );
  };

  const { height, masks } = sites.fold(() => [0, 1], noCraters(), visit);
  return { height: clamp(height, profile.depth.mul(-0.33), profile.rim.mul(0.66)), masks };
}

export function crater(direction: Vec3, craters: Uniforms<typeof CRATERS>, viewpoint: Viewpoint): Cratered {
  return craters.layers.fold(noCraters(), (sum, layer) =>
    overlap(sum, craterLayer(direction, craters, layer, viewpoint), layer.height, layer.weight),
  );
}

/** The steepest part of a profile: the bowl's wall or its central peak, or else the apron. */
export function profileSlope({ depth, rim }: Packed<typeof PROFILE>): number {
  return Math.max(2.5 * depth, 3 * rim);
}

/** How many times as steep as one crater a layer is taken to be, where they overlap and wobble. */
const CROWDING = 3;

export function craterChange({ craters }: PlanetValues): Change {
  const { depth, rim, frequency, layers, lacunarity, gain } = craters;
  const span = (0.33 * depth + 0.66 * rim) / frequency;
  return sparselyLayered(CROWDING * profileSlope(craters), span, layers, lacunarity, gain / lacunarity);
}
