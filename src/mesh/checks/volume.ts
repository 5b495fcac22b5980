/**
 * A net can be watertight and still have holes through a thin wall. That shows in its volume, which is compared with
 * what jittered samples of the field give in the cells around the net.
 */
import type { Work } from '../../field/program/work.ts';
import { findCrossedCells } from '../nets/crossed-cells.ts';
import { cellsAround, refined, slabAt, type Grid } from '../nets/grid.ts';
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

/** The cells in and around the net, each as its least corner and its sides, and the volume of the other solid cells. */
function divideCells({ grid: { axes, size }, samples }: Sampled): { near: number[]; solid: number; noise: number } {
  const { cells, count } = findCrossedCells(samples, size, 0);
  const crossed = new Int32Array(count).map((_, cell) => cells[2 * cell]);
  const [isNear, [xs, ys, zs], near] = [cellsAround(size, crossed), axes, [] as number[]];
  for (const cell of crossed) isNear[cell] = 2;
  let [solid, squares] = [0, 0];
  for (let z = 0; z < size[2] - 1; z++) {
    for (let y = 0; y < size[1] - 1; y++) {
      const [height, depth] = [ys[y + 1] - ys[y], zs[z + 1] - zs[z]];
      for (let x = 0, at = size[0] * (y + size[1] * z); x < size[0] - 1; x++, at++) {
        if (!isNear[at] && samples[at] > 0) continue;
        const width = xs[x + 1] - xs[x];
        const volume = width * height * depth;
        if (isNear[at]) near.push(xs[x], ys[y], zs[z], width, height, depth);
        else solid += volume;
        if (isNear[at] === 2) squares += volume * volume;
      }
    }
  }
  return { near, solid, noise: CELL_NOISE * Math.sqrt(squares) };
}

/** One point at a random place in each of `parts`³ parts of every cell. */
function jitteredPoints(cells: readonly number[], parts: number): Float32Array {
  const points = new Float32Array((cells.length / 2) * parts * parts * parts);
  let [state, end] = [1, 0];
  // A linear congruential generator, with the constants of Numerical Recipes.
  const random = (): number => ((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 8) / (1 << 24);
  for (let at = 0; at < cells.length; at += 6) {
    for (let z = 0; z < parts; z++) {
      for (let y = 0; y < parts; y++) {
        for (let x = 0; x < parts; x++) {
          points[end++] = cells[at] + (cells[at + 3] * (x + random())) / parts;
          points[end++] = cells[at + 1] + (cells[at + 4] * (y + random())) / parts;
          points[end++] = cells[at + 2] + (cells[at + 5] * (z + random())) / parts;
        }
      }
    }
  }
  return points;
}

/** The solid's volume, sampled densely enough to tell an error of `tolerance`. */
export function* sampledVolume(gauge: Gauge, sampled: Sampled, tolerance: number): Work<number> {
  const { near, solid, noise } = divideCells(sampled);
  // The noise falls with the square of the parts along a side.
  let parts = 1;
  const cube = (side: number): number => side * side * side;
  while (noise > NOISE_SHARE * tolerance * parts * parts && (near.length / 6) * cube(parts + 1) <= MOST_POINTS) parts++;
  const [values, each] = [yield* gauge.values(jitteredPoints(near, parts)), cube(parts)];
  let volume = solid;
  for (let at = 0, point = 0; at < near.length; at += 6) {
    let inside = 0;
    for (const end = point + each; point < end; point++) inside += +(values[point] <= 0);
    volume += (near[at + 3] * near[at + 4] * near[at + 5] * inside) / each;
  }
  return volume;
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
