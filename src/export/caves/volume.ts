/** A field sampled on a regular grid, for cheap ray marching. */
import type { Field } from '../../field/field.ts';
import { sampleGrid } from '../../field/sampling/grid.ts';
import type { Box, Vector3 } from '../../math/vector.ts';
import { Lattice } from './lattice.ts';

/** In spacings: the largest value that is kept, and so the longest step along a ray. */
const REACH = 3;
const BLURS = 4;
const BISECTIONS = 3;
/** How a march came to the point that it reads. */
const [START, STRIDE, STEP, BISECTION] = [0, 1, 2, 3];

/** Holds the samples within ±`REACH` spacings, in place, and gives how much of the cell about each is air. */
function clampSamples(samples: Float32Array, spacing: number): { open: Float32Array; air: number } {
  const open = new Float32Array(samples.length);
  const most = REACH * spacing;
  let air = 0;
  for (let at = 0; at < samples.length; at++) {
    const value = samples[at];
    if (value <= -most) samples[at] = -most;
    else if (value >= most) {
      samples[at] = most;
      air += open[at] = 1;
    } else air += open[at] = Math.min(Math.max(0.5 + value / spacing, 0), 1);
  }
  return { open, air };
}

/**
 * The ray in hand: its origin, from the volume's least corner, and its direction. As arguments, each would be boxed.
 */
const line = new Float64Array(6);

/** Rays are six numbers each in a flat array: an origin, then a unit direction. */
export class Volume {
  readonly box: Box;
  readonly spacing: number;
  /** The share of it that is air. */
  readonly air: number;
  private readonly values: Lattice;
  /** A mip chain of the fraction of air around each sample, over ever wider neighbourhoods. */
  private readonly blurs: Lattice[] = [];

  /** It takes about `budget` samples. */
  constructor(field: Field, { min, max }: Box, budget: number) {
    const cubicMetres = (max[0] - min[0]) * (max[1] - min[1]) * (max[2] - min[2]);
    let spacing = 1 / 8;
    while (cubicMetres > budget * spacing * spacing * spacing) spacing += 1 / 32;
    const each = (make: (axis: number) => number): Vector3 => [make(0), make(1), make(2)];
    const first = each((axis) => Math.floor(min[axis] / spacing));
    const size = each((axis) => Math.max(2, Math.ceil(max[axis] / spacing) - first[axis] + 1));
    const grid = sampleGrid(field, { first, size, spacing, footprint: spacing / 2, verdicts: true });
    const samples = grid.samples ?? new Float32Array(size[0] * size[1] * size[2]).fill(grid.verdict === 'air' ? 9 : -9);

    const { open, air } = clampSamples(samples, spacing);
    this.values = new Lattice(samples, size, spacing);
    for (let level = 0; level < BLURS; level++)
      this.blurs.push((this.blurs[level - 1] ?? new Lattice(open, size, spacing)).halved());
    this.spacing = spacing;
    this.air = air / samples.length;
    this.box = {
      min: each((axis) => first[axis] * spacing),
      max: each((axis) => (first[axis] + size[axis] - 1) * spacing),
    };
  }

  at(x: number, y: number, z: number): number {
    const { min } = this.box;
    return this.values.read(x - min[0], y - min[1], z - min[2]);
  }

  /**
   * Empty-space skipping: advances the ray in hand in full steps while the nearest sample is far from any wall, which
   * needs no interpolation.
   */
  private stride(from: number, to: number, side: number): number {
    const { samples, nx, ny, nz, spacing, perMetre } = this.values;
    const step = 0.85 * REACH * spacing;
    let along = from;
    for (let next = from + step; next < to; next += step) {
      const i = ((line[0] + next * line[3]) * perMetre + 0.5) | 0;
      const j = ((line[1] + next * line[4]) * perMetre + 0.5) | 0;
      const k = ((line[2] + next * line[5]) * perMetre + 0.5) | 0;
      if ((i | j | k) < 0 || i >= nx || j >= ny || k >= nz) break;
      if (side * samples[(i + Math.imul(nx, j + Math.imul(ny, k))) | 0] < step) break;
      along = next;
    }
    return along;
  }

  /** How far along a ray it first meets rock (`side` 1) or air (−1), between two distances. Infinity if it does not. */
  march(rays: Float32Array | Float64Array, ray: number, from: number, to: number, side: 1 | -1 = 1): number {
    const { values } = this;
    const { min } = this.box;
    const x = (line[0] = rays[ray] - min[0]);
    const y = (line[1] = rays[ray + 1] - min[1]);
    const z = (line[2] = rays[ray + 2] - min[2]);
    const dx = (line[3] = rays[ray + 3]);
    const dy = (line[4] = rays[ray + 4]);
    const dz = (line[5] = rays[ray + 5]);
    const reach = 0.99 * REACH * values.spacing;
    // The furthest point known to be clear, and the nearest known not to be, with their values.
    let near = +from;
    let clear = 0;
    let far = 0;
    let beyond = 0;
    // One loop with one reading, so that the reading is inlined.
    for (let along = +from, move = START, rounds = 0; ;) {
      const value = side * values.read(x + along * dx, y + along * dy, z + along * dz);
      if (value > 0) {
        near = along;
        clear = value;
      } else if (move === START || move === STRIDE) return along;
      else {
        far = along;
        beyond = value;
        move = BISECTION;
      }
      if (move === BISECTION) {
        if (rounds++ === BISECTIONS) return near + ((far - near) * clear) / (clear - beyond);
        along = (near + far) / 2;
        continue;
      }
      if (!(near < to)) return Infinity;
      if (move !== STRIDE && clear >= reach) along = this.stride(near, to, side);
      move = along === near ? STEP : STRIDE;
      if (move === STEP) along = Math.min(to, near + Math.max(0.85 * clear, 0.4 * values.spacing));
    }
  }

  /**
   * How much light gets to a point on a wall from `distance` along a unit direction, from 0 to 1. The point and its
   * normal are the triples that start `at` some index.
   */
  clearance(
    points: Float32Array,
    normals: Float32Array,
    at: number,
    dx: number,
    dy: number,
    dz: number,
    distance: number,
  ): number {
    const { spacing, values } = this;
    const { min } = this.box;
    const x = (line[0] = points[at] + spacing * normals[at] - min[0]);
    const y = (line[1] = points[at + 1] + spacing * normals[at + 1] - min[1]);
    const z = (line[2] = points[at + 2] + spacing * normals[at + 2] - min[2]);
    line[3] = dx;
    line[4] = dy;
    line[5] = dz;
    let least = spacing;
    for (let along = spacing; along < distance && least > 0;) {
      const value = values.read(x + along * dx, y + along * dy, z + along * dz);
      if (value > 2.9 * spacing) along = this.stride(along, distance, 1);
      if (value + 0.3 * spacing < least) least = value + 0.3 * spacing;
      along += value > 0.7 * spacing ? value : 0.7 * spacing;
    }
    return Math.max(least, 0) / spacing;
  }

  /** Ambient occlusion at such a point: 1 in the open, and less in a hollow. */
  openness(points: ArrayLike<number>, normals: ArrayLike<number>, at: number): number {
    const { min } = this.box;
    const x = points[at] - min[0];
    const y = points[at + 1] - min[1];
    const z = points[at + 2] - min[2];
    let product = 1;
    for (let level = 0; level < BLURS; level++) {
      const blur = this.blurs[level];
      const out = 0.8 * blur.spacing;
      product *= 0.35 + 0.72 * blur.read(x + out * normals[at], y + out * normals[at + 1], z + out * normals[at + 2]);
    }
    return product;
  }
}

/** The distance at which a ray enters a box. If it misses, that is past its exit. */
export function entryInto({ min, max }: Box, rays: Float32Array, ray: number): number {
  let enter = 0;
  for (let axis = 0; axis < 3; axis++) {
    const pace = rays[ray + 3 + axis] || 1e-12;
    enter = Math.max(enter, Math.min((min[axis] - rays[ray + axis]) / pace, (max[axis] - rays[ray + axis]) / pace));
  }
  return enter;
}

export function exitFrom({ min, max }: Box, rays: Float32Array, ray: number): number {
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const pace = rays[ray + 3 + axis] || 1e-12;
    leave = Math.min(leave, Math.max((min[axis] - rays[ray + axis]) / pace, (max[axis] - rays[ray + axis]) / pace));
  }
  return leave;
}
