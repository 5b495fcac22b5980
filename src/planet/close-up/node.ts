/** A planet in metres, with detail down to walking scale, as one node. */
import { Field } from '../../field/field.ts';
import { FROST_DEGREES, nodeType, type Fall, type Input, type RadialGround, type Traits } from '../../field/node.ts';
import { directionOf } from '../../field/nodes/radial.ts';
import { scale } from '../../field/nodes/transforms.ts';
import { number, type Resolved } from '../../input/parameter.ts';
import type { Packed, Uniforms } from '../../kernel/language/uniforms.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { length, type Vec3 } from '../../kernel/language/vec3.ts';
import { cached, perFootprint } from '../../math/cache.ts';
import { scaled } from '../../math/vector.ts';
import { smoothMax } from '../../noise/smooth.ts';
import { fallBetween } from '../fall.ts';
import { heightChangeOf, tabulated } from '../height-change.ts';
import { PLANET_NODE } from '../node.ts';
import { MATERIALS } from '../paint.ts';
import { GROUND_PARAMETERS } from '../parameters.ts';
import { packTerrain, shapeVariant, terrain, TERRAIN, type Terrain } from '../terrain.ts';
import { outerRadiusOf } from '../traits.ts';
import { DETAIL, detailAt, detailChange, packDetail, type Detail } from './detail.ts';
import { frostAt } from './frost.ts';
import { CLIMATE_MATERIALS, packSurface, SURFACE, surfaceOf } from './surface.ts';

export const RADIUS = number({ meaning: "The planet's radius", unit: 'metres', min: 200, max: 100_000 });

const PARAMETERS = { radius: RADIUS, ...GROUND_PARAMETERS };
const LAYOUT = { terms: TERRAIN, detail: DETAIL, surface: SURFACE } as const;

type Values = Resolved<typeof PARAMETERS>;

/** In metres: a quarter of the finest hills' wavelength. */
const FEATURE_SIZE = 0.125;
/** In metres: the depth at which frost ends. */
const SHELTER = 2;

function layersAt(
  direction: Vec3,
  { terms, detail }: Uniforms<typeof LAYOUT>,
  [extraHeight]: readonly Input[],
  values: Values,
): [Terrain, Detail] {
  const ground = terrain(direction, terms, values, extraHeight, 'ground');
  return [ground, detailAt(direction, ground.masks, detail)];
}

/** In metres over the sphere. It is kept apart from the radius for as long as can be, since that would round it. */
function heightOf([ground, detail]: readonly [Terrain, Detail], radius: Scalar): Scalar {
  return smoothMax(ground.height, -0.89, 0.08).mul(radius).add(detail.height);
}

const packers = new WeakMap<Values, (footprint: number) => Packed<typeof LAYOUT>>();

/** A stream asks for each chunk, so what is packed is kept. */
function pack(values: Values, footprint: number): Packed<typeof LAYOUT> {
  const packAt = (spacing: number): Packed<typeof LAYOUT> => ({
    terms: packTerrain(values, spacing / values.radius),
    detail: packDetail(values, values.radius, spacing),
    surface: packSurface(values, values.radius, spacing),
  });
  return cached(packers, values, () => perFootprint(packAt))(footprint);
}

/** Nothing freezes in a cave or a deep pit. Only fine cells show those, so only they pay for finding the depth. */
function frostOn(ground: Field, values: Values): RadialGround['frost'] {
  return (points, footprint) => {
    const onsets = frostAt(pack(values, footprint).surface, points);
    if (footprint > SHELTER || onsets.every((onset) => onset > FROST_DEGREES)) return onsets;
    const altitudes = ground.sample(points, { footprint });
    return onsets.map((onset, at) => (altitudes[at] < -SHELTER ? FROST_DEGREES + 1 : onset));
  };
}

function traitsOf(values: Values, node: Field): Traits {
  const { radius, ...own } = values;
  const planet = new Field(PLANET_NODE, own, node.inputs);
  const { featureSize, fall, sea } = planet.traits;
  const change = detailChange(own, radius);
  const byAngle = tabulated((angle) => change(angle * radius));
  // Bounds take a kernel of their own, which is only worth compiling for a planet that may be far from round.
  const isRound = node.inputs.length === 0 && heightChangeOf(own, 0)(Infinity) < 0.9;
  const outerRadius = radius * (isRound ? 2 : Math.max(2, outerRadiusOf(planet) + change(Infinity) / radius));
  return {
    featureSize: Math.min(FEATURE_SIZE, radius * featureSize),
    hasNoise: true,
    globe: { center: [0, 0, 0], radii: [radius, radius], isRadial: true },
    radialGround: { node, radius, outerRadius, frost: own.climate ? frostOn(node, values) : undefined },
    fall: (from, to) =>
      radius * (fall as Fall)(scaled(from, 1 / radius), scaled(to, 1 / radius)) + fallBetween(from, to, byAngle, 0),
    sea: sea && ((): Field => scale(sea() as Field, radius)),
  };
}

export const LANDING_NODE = nodeType({
  name: 'planetGround',
  meaning: 'A planet in metres, with detail down to walking scale. Its input, if it has one, is its extra height',
  parameters: PARAMETERS,
  arity: [0, 1],
  layout: LAYOUT,
  variant: (values) => `${shapeVariant(values)},${!!values.climate}`,
  pack,
  kernel(point, uniforms, inputs, values) {
    const { radius } = uniforms.detail;
    const height = heightOf(layersAt(directionOf(point), uniforms, inputs, values), radius);
    return length(point).sub(radius).sub(height);
  },
  radial(direction, uniforms, inputs, values) {
    const { radius } = uniforms.detail;
    return { radius: heightOf(layersAt(direction, uniforms, inputs, values), radius).add(radius) };
  },
  attributes(sample, uniforms, inputs, values) {
    const { point, direction = directionOf(point), renumber } = sample;
    const [ground, detail] = layersAt(direction, uniforms, inputs, values);
    const height = ground.height.add(detail.height.div(uniforms.detail.radius));
    const surface = surfaceOf(direction, sample, [{ ...ground, height }, detail], uniforms.surface, values);
    return { ...surface, material: renumber(surface.material) };
  },
  format: () => 2,
  materials: ({ climate }) => (climate ? CLIMATE_MATERIALS : MATERIALS),
  shownInputs: () => [],
  traits: (values, node) => traitsOf(values, node as Field),
  magnification: ({ radius }) => radius,
  inputBounds: () => undefined,
});
