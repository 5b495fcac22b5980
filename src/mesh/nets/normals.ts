import { scratch } from '../scratch.ts';
import type { Net } from './surface-nets.ts';

const sumSpace = scratch(1 << 17);

/**
 * A unit normal for each vertex of a net: the sum of the diagonal cross products of its quads, so that
 * each counts by its area. A vertex whose sum is zero gets a zero normal.
 */
export function faceWeightedNormals({ positions, quads }: Pick<Net, 'positions' | 'quads'>): Float32Array {
  const sums = new Float64Array(sumSpace(2 * positions.length).buffer, 0, positions.length).fill(0);
  for (let quad = 0; quad < quads.length; quad += 4) {
    const a = 3 * quads[quad];
    const b = 3 * quads[quad + 1];
    const c = 3 * quads[quad + 2];
    const d = 3 * quads[quad + 3];
    const ux = positions[c] - positions[a];
    const uy = positions[c + 1] - positions[a + 1];
    const uz = positions[c + 2] - positions[a + 2];
    const vx = positions[d] - positions[b];
    const vy = positions[d + 1] - positions[b + 1];
    const vz = positions[d + 2] - positions[b + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    for (let corner = quad; corner < quad + 4; corner++) {
      const at = 3 * quads[corner];
      sums[at] += x;
      sums[at + 1] += y;
      sums[at + 2] += z;
    }
  }
  return unitVectors(sums, new Float32Array(positions.length));
}

/** Writes each triple of `vectors` to `out` at unit length. Zero stays zero. */
export function unitVectors(vectors: Float32Array | Float64Array, out: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const x = vectors[at];
    const y = vectors[at + 1];
    const z = vectors[at + 2];
    const inverse = 1 / (Math.sqrt(x * x + y * y + z * z) || 1);
    out[at] = x * inverse;
    out[at + 1] = y * inverse;
    out[at + 2] = z * inverse;
  }
  return out;
}

/** For each vertex, the sum of the corners of all its quads. */
export function sumAroundVertices(positions: Float32Array, quads: Uint32Array): Float64Array {
  const sums = new Float64Array(positions.length);
  for (let quad = 0; quad < quads.length; quad += 4) {
    for (let axis = 0; axis < 3; axis++) {
      let total = 0;
      for (let corner = quad; corner < quad + 4; corner++) total += positions[3 * quads[corner] + axis];
      for (let corner = quad; corner < quad + 4; corner++) sums[3 * quads[corner] + axis] += total;
    }
  }
  return sums;
}
