/** Rounds a mesh's attributes to the integers that KHR_mesh_quantization allows. */
import { clamp, type Vector3 } from '../../math/vector.ts';
import { boxOfPoints } from '../../mesh/triples.ts';
import { firstAlike } from './weld.ts';

const STEPS = 0xffff;

/** The furthest that quantising moves a vertex of a mesh with this longest side: half the diagonal of a step. */
export const greatestDrift = (side: number): number => (0.87 * side) / STEPS;

export interface Lattice {
  /** Normalised, so a vertex lies at `origin + scale * points / 65535`. One scale for every axis skews no normal. */
  readonly points: Uint16Array<ArrayBuffer>;
  readonly origin: Vector3;
  readonly scale: number;
}

/** glTF-Transform does not write a node's translation or scale if it is within half of this of the default. */
const UNWRITTEN = 2e-5;

/** Undefined where floats must stay: 16 bits may merge vertices that are apart, as in a small part of a large mesh. */
export function quantizePositions(positions: Float32Array): Lattice | undefined {
  const { min: origin, max } = boxOfPoints(positions);
  const offset = Math.max(...origin.map(Math.abs));
  if (offset > 0 && offset < UNWRITTEN) return undefined;
  const side = Math.max(...max.map((high, axis) => high - origin[axis]));
  const scale = Math.abs(side - 1) < UNWRITTEN ? 1 + UNWRITTEN : side;
  const rounded = positions.map((coordinate, at) => Math.round((STEPS * (coordinate - origin[at % 3])) / scale));
  const before = firstAlike(positions);
  const staysApart = firstAlike(rounded).every((first, vertex) => first === before[vertex]);
  return staysApart ? { points: new Uint16Array(rounded), origin, scale } : undefined;
}

/** Values from 0 to 1 as normalised 16-bit integers. */
export function quantizeShares(values: Float32Array): Uint16Array<ArrayBuffer> {
  return new Uint16Array(values.map((value) => Math.round(STEPS * clamp(value, 0, 1))));
}

/** Below this linear value, rounding to a byte can move a colour by more than two steps of 8-bit sRGB. */
const DARK = 0.024;
/** A mesh with a greater share of dark channels than this would show bands. */
const MOST_DARK = 0.1;

/** Linear colours as normalised bytes, or with 16 bits for a dark mesh. */
export function quantizeColors(colors: Float32Array): Uint8Array<ArrayBuffer> | Uint16Array<ArrayBuffer> {
  const dark = colors.reduce((count, channel) => count + (channel > 0 && channel < DARK ? 1 : 0), 0);
  if (dark > MOST_DARK * colors.length) return quantizeShares(colors);
  return new Uint8Array(colors.map((channel) => Math.round(0xff * clamp(channel, 0, 1))));
}
