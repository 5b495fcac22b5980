/** Rounds a mesh's attributes to the integers that KHR_mesh_quantization allows. */
import type { Vector3 } from '../../math/vector.ts';
import { boxOfPoints } from '../../mesh/triples.ts';
import type { BareMesh } from './meshes.ts';
import { firstAlike } from './weld.ts';

const STEPS = 0xffff;

/** The furthest that quantising moves a vertex of a mesh with this longest side: half the diagonal of a step. */
export const greatestDrift = (side: number): number => (0.87 * side) / STEPS;

export interface Lattice {
  /** A vertex lies at `origin + step * points`. One step serves every axis, so that normals are not skewed. */
  readonly points: Uint16Array<ArrayBuffer>;
  readonly origin: Vector3;
  readonly step: number;
}

/** Undefined if 16 bits would merge two vertices that are apart, as they may in a small part of a large mesh. */
export function quantizePositions({ positions }: Pick<BareMesh, 'positions'>): Lattice | undefined {
  const { min: origin, max } = boxOfPoints(positions);
  const step = Math.max(...max.map((high, axis) => high - origin[axis])) / STEPS;
  const rounded = positions.map((coordinate, at) => Math.round((coordinate - origin[at % 3]) / step));
  const before = firstAlike(positions);
  const staysApart = firstAlike(rounded).every((first, vertex) => first === before[vertex]);
  return staysApart ? { points: new Uint16Array(rounded), origin, step } : undefined;
}

/** Normalised 16-bit integers for values from 0 to 1, rounded to `bits`. */
export function quantizeShares(values: Float32Array, bits: number): Uint16Array<ArrayBuffer> {
  const most = (1 << bits) - 1;
  const integers = new Uint16Array(values.length);
  for (let at = 0; at < values.length; at++) {
    integers[at] = Math.round((STEPS / most) * Math.round(most * Math.min(Math.max(values[at], 0), 1)));
  }
  return integers;
}
