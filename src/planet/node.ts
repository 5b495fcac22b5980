import { nodeType } from '../field/node.ts';
import { radialDistance } from '../field/nodes/radial.ts';
import { CLIMATE_PAINT, packClimatePaint, paintLand } from './climate/paint.ts';
import { packPaint, paint, PAINT } from './paint.ts';
import { PLANET_PARAMETERS, type PlanetValues } from './parameters.ts';
import { toLinear } from './swatch.ts';
import { packTerrain, terrain, TERRAIN } from './terrain.ts';

/** Tells apart the planets whose heights need different code. */
export function shapeVariant({ material, active, eroded, aeolian, relief }: PlanetValues): string {
  return [material, active, eroded, aeolian, relief.mountains > 0].join();
}

/** A whole planet as one node, so that it can be combined with any other field. */
export const PLANET_NODE = nodeType({
  name: 'planet',
  meaning: 'A planet of unit radius, with every parameter given',
  parameters: PLANET_PARAMETERS,
  arity: [0, 0],
  // The table of climates has one row or none.
  layout: { terms: TERRAIN, colors: PAINT, climates: [CLIMATE_PAINT] },
  variant: (values) => `${shapeVariant(values)},${!!values.climate}`,
  pack: (values, footprint) => ({
    terms: packTerrain(values, footprint),
    colors: packPaint(values),
    climates: values.climate ? [packClimatePaint(values.seed, values.climate, footprint)] : [],
  }),
  kernel: (point, { terms }, _, values) =>
    radialDistance(point, (direction) => terrain(direction, terms, values).height),
  ground(direction, { terms, colors, climates }, _, values) {
    const ground = terrain(direction, terms, values);
    const { color: bare, material } = paint(direction, ground, colors, values);
    const color = values.climate
      ? climates.fold(bare, (under, climate) => paintLand(under, direction, ground, climate))
      : bare;
    return { height: ground.height, color: toLinear(color), material };
  },
});
