import { nodeType } from '../field/node.ts';
import { radialDistance } from '../field/nodes/radial.ts';
import { packPaint, paint, PAINT } from './paint.ts';
import { PLANET_PARAMETERS } from './parameters.ts';
import { packTerrain, terrain, TERRAIN } from './terrain.ts';

/** A whole planet as one node, so that it can be combined with any other field. */
export const PLANET_NODE = nodeType({
  name: 'planet',
  meaning: 'A planet of unit radius, with every parameter given',
  parameters: PLANET_PARAMETERS,
  arity: [0, 0],
  layout: { terms: TERRAIN, colors: PAINT },
  variant: ({ material, active, eroded, aeolian }) => [material, active, eroded, aeolian].join(),
  pack: (values, footprint) => ({ terms: packTerrain(values, footprint), colors: packPaint(values) }),
  kernel: (point, { terms }, _, switches) =>
    radialDistance(point, (direction) => terrain(direction, terms, switches).height),
  ground(direction, { terms, colors }, _, switches) {
    const ground = terrain(direction, terms, switches);
    return { height: ground.height, ...paint(direction, ground, colors, switches) };
  },
});
