import type { Box } from '../../math/vector.ts';
import type { Field } from '../field.ts';
import { stagesOf } from '../program/columns.ts';
import { VALUE } from '../program/kernel-specs.ts';
import { runByRegion } from '../program/regions.ts';
import type { HeightLattice } from './height-lattice.ts';
import { VALUE_OVER } from './over-ground.ts';

/** The values at scattered points, from the kernels that grids use, so that whoever samples both compiles no other. */
export function samplePoints(
  { program }: Field,
  footprint: number,
  points: Float32Array,
  lattice?: HeightLattice,
): Float32Array {
  if (lattice) {
    const inputs = new Float32Array((4 * points.length) / 3);
    points.forEach((part, at) => (inputs[at + Math.floor(at / 3)] = part));
    lattice.writeAltitudes(inputs);
    return program.evaluate(VALUE_OVER, footprint, [inputs])[0];
  }
  const [stages, count] = [stagesOf(program), program.columnCount];
  const run = (region: Box, [some]: readonly Float32Array[], outputs: readonly Float32Array[]): void => {
    const [columns] = program.evaluate(stages.column, footprint, [some], region);
    const inputs = new Float32Array(some.length + columns.length);
    for (let point = 0, end = 0; end < inputs.length; point++) {
      for (let axis = 0; axis < 3; axis++) inputs[end++] = some[3 * point + axis];
      for (let part = 0; part < count; part++) inputs[end++] = columns[count * point + part];
    }
    program.run(stages.value, footprint, [inputs], outputs, region);
  };
  const values = new Float32Array(points.length / 3);
  runByRegion(VALUE, [points], [values], { packingExtent: (region) => program.packingExtent(region), run });
  return values;
}
