import type { Field } from '../field.ts';
import { stagesOf } from '../program/columns.ts';

/** The values at scattered points, from the kernels that grids use, so that whoever samples both compiles no other. */
export function samplePoints({ program }: Field, footprint: number, points: Float32Array): Float32Array {
  const [stages, count] = [stagesOf(program), program.columnCount];
  const [columns] = program.evaluate(stages.column, footprint, [points]);
  const inputs = new Float32Array(points.length + columns.length);
  for (let point = 0, end = 0; end < inputs.length; point++) {
    for (let axis = 0; axis < 3; axis++) inputs[end++] = points[3 * point + axis];
    for (let part = 0; part < count; part++) inputs[end++] = columns[count * point + part];
  }
  return program.evaluate(stages.value, footprint, [inputs])[0];
}
