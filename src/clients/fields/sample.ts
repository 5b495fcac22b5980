/** The values of grids and of splats at the points of a lattice. */
import type { Field } from '../../contract/fields.ts';
import type { Json } from '../../contract/json.ts';
import type { Vector3 } from '../../contract/values.ts';
import { addScaled } from '../../math/vector.ts';
import { blendInto, isFlat, pointsOf, WIDTHS, type Lattice } from './lattice.ts';

type Source<Kind> = Extract<Field['source'], { kind: Kind }>;

/** A field, with the data that it refers to. */
export interface Reading {
  readonly field: Field;
  readonly edits?: Json;
  /** The centre of each splat; undefined if the row that it follows is missing. */
  readonly centers: readonly (Vector3 | undefined)[];
}

export function readingOf(field: Field, rows: ReadonlyMap<number, { position: Vector3 }>, edits?: Json): Reading {
  const splats = field.source.kind === 'splats' ? field.source.splats : [];
  const centers = splats.map(({ center = [0, 0, 0], follow }) => {
    const row = follow === undefined ? undefined : rows.get(follow);
    return follow === undefined ? center : row && addScaled(row.position, center, 1);
  });
  return { field, edits, centers };
}

export function isSameReading(a: Reading, b: Reading): boolean {
  const isSamePlace = (center: Vector3 | undefined, i: number): boolean =>
    [0, 1, 2].every((axis) => center?.[axis] === b.centers[i]?.[axis]);
  return a.field === b.field && a.edits === b.edits && a.centers.every(isSamePlace);
}

export function sampleGrid(field: Field, source: Source<'grid'>, lattice: Lattice): Float32Array<ArrayBuffer> {
  const [{ min, max }, width, points] = [field.domain, WIDTHS[field.type], pointsOf(lattice)];
  const [across = 1, second = 1, third] = source.size;
  const size: Vector3 = third === undefined ? [across, 1, second] : [across, second, third];
  const scales = size.map((count, axis) => (max[axis] > min[axis] ? (count - 1) / (max[axis] - min[axis]) : 0));
  const [grid, out, inCells] = [
    { values: source.values, width, size },
    new Float32Array((width * points.length) / 3),
    [0, 0, 0],
  ];
  for (let point = 0; 3 * point < points.length; point++) {
    for (let axis = 0; axis < 3; axis++) {
      const cells = (points[3 * point + axis] - min[axis]) * scales[axis];
      inCells[axis] = source.sampling === 'nearest' ? Math.round(cells) : cells;
    }
    blendInto(grid, inCells, out, width * point);
  }
  return out;
}

/** Colours are accumulated with premultiplied alpha, so that a splat fades at its rim and does not darken. */
function componentsOf(given: readonly number[], width: number): Float64Array {
  const alpha = given[3] ?? 1;
  return new Float64Array(width).map((_, c) => (width < 4 ? (given[c] ?? 0) : c < 3 ? (given[c] ?? 0) * alpha : alpha));
}

/** Each splat visits only the points within its reach. */
export function sampleSplats(
  { field, centers }: Reading,
  source: Source<'splats'>,
  { origin, step, size, rise = step }: Lattice,
): Float32Array<ArrayBuffer> {
  const [width, flat] = [WIDTHS[field.type], isFlat(field)];
  const [isSmooth, isAdded, isOver] = [
    source.falloff === 'smooth',
    source.accumulate === 'add',
    source.accumulate === 'over',
  ];
  const out = new Float32Array(width * size[0] * size[1] * size[2]);
  if (source.base) {
    const base = componentsOf(source.base, width);
    for (let at = 0; at < out.length; at++) out[at] = base[at % width];
  }

  source.splats.forEach(({ radius, value: given, swirl = 0 }, index) => {
    const center = centers[index];
    if (!center) return;
    const value = componentsOf(given, width);
    const [[along, , across], cover, isSwirled] = [value, width === 4 ? value[3] : 1, width === 3 && swirl !== 0];
    const first = (axis: number): number => Math.max(Math.ceil((center[axis] - radius - origin[axis]) / step) || 0, 0);
    const last = (axis: number): number =>
      Math.min(Math.floor((center[axis] + radius - origin[axis]) / step) || 0, size[axis] - 1);
    const [i0, i1, k0, k1] = [first(0), last(0), first(2), last(2)];
    for (let k = k0; k <= k1; k++) {
      for (let j = 0; j < size[1]; j++) {
        const dz = origin[2] + k * step - center[2];
        const dy = flat ? 0 : origin[1] + j * rise - center[1];
        for (let i = i0; i <= i1; i++) {
          const dx = origin[0] + i * step - center[0];
          const t = Math.sqrt(dx * dx + dy * dy + dz * dz) / radius;
          if (t >= 1) continue;
          const weight = isSmooth ? (1 - t * t) * (1 - t * t) : (1 - t) * (1 - t) * (1 - t) * (1 + 3 * t);
          if (isSwirled) {
            const turn = swirl / (Math.sqrt(dx * dx + dz * dz) || Infinity);
            value[0] = along - turn * dz;
            value[2] = across + turn * dx;
          }
          const at = width * (i + size[0] * (j + size[1] * k));
          const kept = isOver ? 1 - weight * cover : 1;
          for (let c = 0; c < width; c++) {
            out[at + c] =
              isAdded || isOver ? kept * out[at + c] + weight * value[c] : Math.max(out[at + c], weight * value[c]);
          }
        }
      }
    }
  });

  for (let at = 0; width === 4 && at < out.length; at += 4) {
    for (let c = 0; c < 3; c++) out[at + c] /= out[at + 3] || 1;
  }
  return out;
}
