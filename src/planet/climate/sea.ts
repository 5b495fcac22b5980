/** A planet's sea, as a body of its own: a sphere at sea level, coloured by the depth under it and by its ice. */
import { Field } from '../../field/field.ts';
import { nodeType } from '../../field/node.ts';
import { radialDistance } from '../../field/nodes/radial.ts';
import { scalar } from '../../kernel/language/values.ts';
import { PLANET_NODE, shapeVariant } from '../node.ts';
import { MATERIALS } from '../paint.ts';
import { PLANET_PARAMETERS, type PlanetValues } from '../parameters.ts';
import { toLinear } from '../swatch.ts';
import { packTerrain, terrain, TERRAIN } from '../terrain.ts';
import { CLIMATE_PAINT, stopGradient, packClimatePaint, paintSea } from './paint.ts';
import { WHOLE_CLIMATE } from './parameters.ts';

const SEA_PARAMETERS = { ...PLANET_PARAMETERS, climate: WHOLE_CLIMATE };

export const SEA_NODE = nodeType({
  name: 'sea',
  meaning: 'The sea of a planet, with every parameter given',
  parameters: SEA_PARAMETERS,
  arity: [0, 0],
  layout: { terms: TERRAIN, colors: CLIMATE_PAINT },
  variant: (values) => shapeVariant(values),
  pack: (values, footprint) => ({
    terms: packTerrain(values, footprint),
    colors: packClimatePaint(values.seed, values.climate, footprint),
  }),
  kernel: (point, { colors }) => radialDistance(point, () => colors.weather.seaLevel),
  ground(exact, { terms, colors }, _, values) {
    const direction = stopGradient(exact);
    return {
      height: colors.weather.seaLevel,
      color: toLinear(paintSea(direction, terrain(direction, terms, values), colors)),
      material: scalar(MATERIALS.indexOf('water')),
    };
  },
});

/** Nothing for any field but that of a planet with water. */
export function seaOf({ type, values }: Field): Field | undefined {
  const climate = type === PLANET_NODE ? (values as PlanetValues).climate : null;
  return climate && climate.water !== 'none' ? new Field(SEA_NODE, values, []) : undefined;
}
