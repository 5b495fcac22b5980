/**
 * A net can be watertight and still have holes through a thin wall. That shows in its volume, which is compared with
 * what jittered samples of the field give in the cells around the net.
 */
import type { Work } from '../../field/program/work.ts';
import { findCrossedCells } from '../nets/crossed-cells.ts';
import { cellsAround, refined, slabAt, type Axes, type Grid } from '../nets/grid.ts';
import type { Sampled } from '../nets/sample-grid.ts';
import type { Gauge } from './gauge.ts';

/** The standard deviation of what one sample says of a crossed cell, as a share of the cell. */
const CELL_NOISE = 0.35;
/** The estimate's standard deviation is brought below this share of the tolerance. */
const NOISE_SHARE = 1 / 4;
const MOST_POINTS = 1 << 21;
/** A run of no more samples than this, between two of the other sign, is thin. */
const THIN_RUN = 3;

/** By the divergence theorem, about the first point so that a far mesh keeps its digits. */
export function meshVolume(positions: Float32Array, indices: Uint32Array): number {
  const [x, y, z] = positions;
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const a = 3 * indices[at];
    const b = 3 * indices[at + 1];
    const c = 3 * indices[at + 2];
    const bx = positions[b] - x;
    const by = positions[b + 1] - y;
    const bz = positions[b + 2] - z;
    const cx = positions[c] - x;
    const cy = positions[c + 1] - y;
    const cz = positions[c + 2] - z;
    sum +=
      (positions[a] - x) * (by * cz - bz * cy) +
      (positions[a + 1] - y) * (bz * cx - bx * cz) +
      (positions[a + 2] - z) * (bx * cy - by * cx);
  }
  return sum / 6;
}

interface Division {
  /** The cells in and around the net, each as its steps along x, y and z. */
  readonly near: Uint32Array;
  /** The volume of the other solid cells. */
  readonly solid: number;
  /** The standard deviation of a volume that takes one sample from each near cell. */
  readonly noise: number;
}

function divideCells({ grid: { axes, size }, samples }: Sampled): Division {
  const { cells, count } = findCrossedCells(samples, size, 0);
  const crossed = new Int32Array(count);
  for (let cell = 0; cell < count; cell++) crossed[cell] = cells[2 * cell];
  const [isNear, [xs, ys, zs]] = [cellsAround(size, crossed), axes];
  for (let cell = 0; cell < count; cell++) isNear[crossed[cell]] = 2;
  const near = new Uint32Array(3 * Math.min(samples.length, 27 * count));
  const [nx, ny, nz] = size.map((samples) => samples | 0);
  let [end, solid, squares] = [0, 0, 0];
  for (let z = 0; z < nz - 1; z++) {
    for (let y = 0; y < ny - 1; y++) {
      const face = (ys[y + 1] - ys[y]) * (zs[z + 1] - zs[z]);
      for (let x = 0, at = nx * (y + ny * z); x < nx - 1; x++, at++) {
        if (isNear[at] === 0 && samples[at] > 0) continue;
        const volume = (xs[x + 1] - xs[x]) * face;
        if (isNear[at] === 0) {
          solid += volume;
          continue;
        }
        if (isNear[at] === 2) squares += volume * volume;
        near[end++] = x;
        near[end++] = y;
        near[end++] = z;
      }
    }
  }
  return { near: near.subarray(0, end), solid, noise: CELL_NOISE * Math.sqrt(squares) };
}

/** One point at a random place in each of `parts`³ parts of every cell. */
function jitteredPoints([xs, ys, zs]: Axes, cells: Uint32Array, parts: number): Float32Array {
  const points = new Float32Array(cells.length * parts * parts * parts);
  const place = (cuts: readonly number[], slab: number, part: number, bits: number): number =>
    cuts[slab] + ((cuts[slab + 1] - cuts[slab]) * (part + ((bits & 1023) + 0.5) / 1024)) / parts;
  for (let at = 0, end = 0, bits = 1; at < cells.length; at += 3) {
    for (let z = 0; z < parts; z++) {
      for (let y = 0; y < parts; y++) {
        for (let x = 0; x < parts; x++) {
          // Xorshift (Marsaglia 2003).
          bits ^= bits << 13;
          bits ^= bits >>> 17;
          bits ^= bits << 5;
          points[end++] = place(xs, cells[at], x, bits);
          points[end++] = place(ys, cells[at + 1], y, bits >> 10);
          points[end++] = place(zs, cells[at + 2], z, bits >> 20);
        }
      }
    }
  }
  return points;
}

function solidIn([xs, ys, zs]: Axes, cells: Uint32Array, values: Float32Array): number {
  const each = (3 * values.length) / cells.length;
  let volume = 0;
  for (let at = 0, point = 0; at < cells.length; at += 3) {
    let inside = 0;
    for (const end = point + each; point < end; point++) inside += +(values[point] <= 0);
    const x = cells[at];
    const y = cells[at + 1];
    const z = cells[at + 2];
    volume += (xs[x + 1] - xs[x]) * (ys[y + 1] - ys[y]) * (zs[z + 1] - zs[z]) * inside;
  }
  return volume / each;
}

/** The solid's volume, sampled densely enough to tell an error of `tolerance`. */
export function* sampledVolume(gauge: Gauge, sampled: Sampled, tolerance: number): Work<number> {
  const [{ near, solid, noise }, { axes }] = [divideCells(sampled), sampled.grid];
  const pointsAt = (parts: number): number => (near.length / 3) * parts * parts * parts;
  // The noise falls with the square of the parts along a side.
  let parts = 1;
  while (noise > NOISE_SHARE * tolerance * parts * parts && pointsAt(parts + 1) <= MOST_POINTS) parts++;
  return solid + solidIn(axes, near, yield* gauge.values(jitteredPoints(axes, near, parts)));
}

/** For each slab along an axis, 1 if a thin run of solid or air starts, lies or ends in it. */
function thinSlabs({ grid: { size }, samples }: Sampled, axis: number): Uint8Array {
  const [stride, count] = [[1, size[0], size[0] * size[1]][axis], size[axis]];
  const [isThin, { cells, count: cellCount }] = [new Uint8Array(count), findCrossedCells(samples, size, 0)];
  for (let cell = 0; cell < cellCount; cell++) {
    const first = cells[2 * cell];
    const [step, isInside] = [Math.floor(first / stride) % count, samples[first] <= 0];
    let run = 0;
    while (run <= THIN_RUN && step + run + 1 < count && samples[first + (run + 1) * stride] <= 0 !== isInside) run++;
    if (run > 0 && run <= THIN_RUN && step + run + 1 < count) isThin.fill(1, step, step + run + 1);
  }
  return isThin;
}

/** Halves the slabs where the solid or a gap in it is thin, or all of them if it is thin nowhere. */
export function gridForThinRuns(sampled: Sampled): Grid {
  const { grid } = sampled;
  const thin = grid.size.map((_, axis) => thinSlabs(sampled, axis));
  const isThick = !thin.some((slabs) => slabs.includes(1));
  return refined(grid, (axis, low) => {
    const [cuts, slab] = [grid.axes[axis], slabAt(grid.axes[axis], low)];
    return isThick || thin[axis][slab] ? 0.75 * (cuts[slab + 1] - cuts[slab]) : Infinity;
  });
}
