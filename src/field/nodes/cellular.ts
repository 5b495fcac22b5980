import { choice } from '../../input/parameter.ts';
import { Random } from '../../math/random.ts';
import { CELLULAR_OUTPUTS, cellularNoise, type CellularOutput } from '../../noise/cellular.ts';
import type { Dimensions } from '../../noise/simplex.ts';
import { createField, type Field } from '../field.ts';
import { nodeType } from '../node.ts';
import { JITTER, NOISE_PARAMETERS, noiseTraits, type NoiseOptions } from './noises.ts';

export interface CellularOptions extends NoiseOptions {
  /** The distance in cells to the nearest site, the second distance less that one, or the cell's id in [0, 1). */
  readonly output?: CellularOutput;
  /** From 0, a regular grid, to 1, sites anywhere in their cells. */
  readonly jitter?: number;
}

export const CELLULAR_NODE = nodeType({
  name: 'cellular',
  meaning: 'Distances to scattered sites, one in each cell',
  parameters: {
    ...NOISE_PARAMETERS,
    output: choice({ meaning: 'F1, F2 − F1, or an id in [0, 1)', default: 'nearest', names: CELLULAR_OUTPUTS }),
    jitter: JITTER,
  },
  arity: [0, 0],
  layout: { salt: 'i32', frequency: 'f32', jitter: 'f32' },
  variant: ({ output, dimensions }) => `${output}${dimensions}`,
  traits: ({ frequency }) => noiseTraits(frequency),
  pack: ({ seed, frequency, jitter }) => ({ salt: new Random(seed, 'cells').word(), frequency, jitter }),
  kernel: (point, { salt, frequency, jitter }, _, { output, dimensions }) =>
    cellularNoise(point.mul(frequency), salt, { output, jitter, dimensions: dimensions as Dimensions }),
});

/** Exact cellular (Worley) noise. */
export function cellular(options?: CellularOptions): Field {
  return createField(CELLULAR_NODE, options);
}
