import type { Field } from '../../field/field.ts';
import { SHADE } from '../../field/program/kernel-specs.ts';
import { evaluate } from '../../field/program/work.ts';

/** The surfaces that some rays hit. Each array has an element for every ray that hits, in order. */
export interface Walls {
  readonly points: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
  readonly materials: Float32Array;
}

function hitPoints(rays: Float32Array, distances: Float32Array): Float32Array {
  const points = new Float32Array(3 * distances.length);
  let end = 0;
  for (let ray = 0; ray < distances.length; ray++) {
    for (let axis = 0; axis < 3 && distances[ray] < Infinity; axis++)
      points[end++] = rays[6 * ray + axis] + distances[ray] * rays[6 * ray + 3 + axis];
  }
  return points.subarray(0, end);
}

/** Evaluates the field itself, so that a wall shows finer detail than the sampled volume that found it. */
export function wallsAt(field: Field, rays: Float32Array, distances: Float32Array, footprint: number): Walls {
  const points = hitPoints(rays, distances);
  const [normals, colors, materials] = evaluate({ field, spec: SHADE, footprint, inputs: [points] });
  return { points, normals, colors, materials };
}
