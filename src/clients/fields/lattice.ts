/** The points at which a field is sampled. */
import type { Field } from '../../contract/fields.ts';
import type { Vector3 } from '../../contract/values.ts';
import { clamp, type Box } from '../../math/vector.ts';

export interface Lattice {
  readonly origin: Vector3;
  readonly step: number;
  /** Points along x, y and z. */
  readonly size: Vector3;
  /** The step along y, if it differs from the horizontal step. */
  readonly rise?: number;
}

export interface Samples extends Lattice {
  /** Components at each point. */
  readonly width: number;
  /** Interleaved components, with x varying fastest and then y. */
  readonly values: Float32Array<ArrayBuffer>;
}

export const WIDTHS: Readonly<Record<Field['type'], number>> = { scalar2: 1, color2: 4, scalar3: 1, vector3: 3 };
const LAYERS = 5;

export function isFlat({ type }: Pick<Field, 'type'>): boolean {
  return type.endsWith('2');
}

export function pointsOf({ origin, step, size, rise = step }: Lattice): Float64Array {
  const points = new Float64Array(3 * size[0] * size[1] * size[2]);
  for (let k = 0, at = 0; k < size[2]; k++) {
    for (let j = 0; j < size[1]; j++) {
      for (let i = 0; i < size[0]; i++) {
        points[at++] = origin[0] + i * step;
        points[at++] = origin[1] + j * rise;
        points[at++] = origin[2] + k * step;
      }
    }
  }
  return points;
}

/** Rounds `spacing` up to 1 or 1.5 times a power of two. */
function roundStep(spacing: number): number {
  let step = 1;
  while (step > spacing) step /= 2;
  while (2 * step < spacing) step *= 2;
  return step >= spacing ? step : 1.5 * step >= spacing ? 1.5 * step : 2 * step;
}

/**
 * A lattice over the intersection of a region and a field's domain, with at most about `cells` squared cells in each
 * layer. Its points are multiples of its step, so that nothing shimmers as the region moves.
 */
export function latticeOver(field: Field, region: Box, cells: number): Lattice | undefined {
  const { min, max } = field.domain;
  const [x0, y0, z0] = region.min.map((value, axis) => clamp(value, min[axis], max[axis]));
  const [x1, y1, z1] = region.max.map((value, axis) => clamp(value, min[axis], max[axis]));
  if (!(x1 > x0 && z1 > z0)) return undefined;
  const areaOf = (box: Box): number => (box.max[0] - box.min[0]) * (box.max[2] - box.min[2]);
  const step = roundStep(
    Math.max(Math.sqrt(Math.min(areaOf(region), areaOf(field.domain))), (x1 - x0 + z1 - z0) / 4) / cells,
  );
  // Snap to whole blocks, so that a drifting camera seldom needs new samples.
  const block = 8 * step;
  const span = (low: number, high: number, axis: number): [number, number] => {
    const first = Math.max(Math.floor(low / block) * 8, Math.floor(min[axis] / step));
    return [first * step, Math.min(Math.ceil(high / block) * 8, Math.ceil(max[axis] / step)) - first + 1];
  };
  const [[x, across], [z, along]] = [span(x0, x1, 0), span(z0, z1, 2)];
  if (isFlat(field)) return { origin: [x, 0, z], step, size: [across, 1, along] };
  if (y1 === y0) return { origin: [x, y0, z], step, size: [across, 1, along] };
  return { origin: [x, y0, z], step, size: [across, LAYERS, along], rise: (y1 - y0) / (LAYERS - 1) };
}

/** Adds the trilinear interpolation of a grid at `position` to `out`. The position is in cell units, and is clamped. */
export function blendInto(
  { values, width, size }: { readonly values: ArrayLike<number>; readonly width: number; readonly size: Vector3 },
  position: ArrayLike<number>,
  out: Float32Array,
  offset: number,
): void {
  const x = clamp(position[0], 0, size[0] - 1);
  const y = clamp(position[1], 0, size[1] - 1);
  const z = clamp(position[2], 0, size[2] - 1);
  for (let k = Math.floor(z); k < z + 1; k++) {
    for (let j = Math.floor(y); j < y + 1; j++) {
      for (let i = Math.floor(x); i < x + 1; i++) {
        const weight = (1 - Math.abs(x - i)) * (1 - Math.abs(y - j)) * (1 - Math.abs(z - k));
        const at = width * (i + size[0] * (j + size[1] * k));
        for (let c = 0; c < width; c++) out[offset + c] += weight * (values[at + c] ?? 0);
      }
    }
  }
}

/** One number for each point: a scalar itself, a vector's length, or a colour's alpha. */
export function scalarsOf({ values, width }: Samples): Float32Array {
  if (width === 1) return values;
  return new Float32Array(values.length / width).map((_, point) => {
    const at = width * point;
    if (width === 4) return values[at + 3];
    return Math.sqrt(values[at] * values[at] + values[at + 1] * values[at + 1] + values[at + 2] * values[at + 2]);
  });
}
