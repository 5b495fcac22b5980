import type { Field } from '../../contract/fields.ts';
import type { Graph } from '../../definition/graph.ts';
import { pointsOf, type Lattice } from './lattice.ts';

/** A vector field samples the graph's gradient. A colour field is white, with the graph's value as alpha. */
export function sampleGraph({ field }: Graph, type: Field['type'], lattice: Lattice): Float32Array<ArrayBuffer> {
  const [points, options] = [pointsOf(lattice), { footprint: lattice.step }];
  if (type === 'vector3') return field.sampleGradient(points, options).filter((_, at) => at % 4 < 3);
  const values = field.sample(points, options);
  if (type !== 'color2') return values.slice();
  return new Float32Array(4 * values.length).map((_, at) => (at % 4 < 3 ? 1 : values[at >> 2]));
}
