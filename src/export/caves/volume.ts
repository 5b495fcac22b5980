/** A field sampled on a regular grid, for cheap ray marching. */
import type { Field } from '../../field/field.ts';
import { sampleGrid } from '../../field/sampling/grid.ts';
import type { Box, Vector3 } from '../../math/vector.ts';

interface Lattice {
  readonly samples: Float32Array;
  readonly size: Vector3;
  readonly spacing: number;
}

/** In spacings: the largest value that is kept, and so the longest step along a ray. */
const REACH = 3;
const BLURS = 4;

/** Quicker than `clamp`, which also handles NaN and the sign of zero. */
const clampIndex = (index: number, last: number): number => (index > 0 ? (index < last ? index : last) : 0);

/** Trilinear. A point outside takes the value of the nearest one inside. */
function read({ samples, size, spacing }: Lattice, dx: number, dy: number, dz: number): number {
  const row = size[0];
  const layer = row * size[1];
  const perMetre = 1 / spacing;
  const x = clampIndex(dx * perMetre, row - 1.001);
  const y = clampIndex(dy * perMetre, size[1] - 1.001);
  const z = clampIndex(dz * perMetre, size[2] - 1.001);
  const near = (x | 0) + row * (y | 0) + layer * (z | 0);
  const far = near + layer;
  const u = x - (x | 0);
  const v = y - (y | 0);
  const a = samples[near] + u * (samples[near + 1] - samples[near]);
  const b = samples[near + row] + u * (samples[near + row + 1] - samples[near + row]);
  const c = samples[far] + u * (samples[far + 1] - samples[far]);
  const d = samples[far + row] + u * (samples[far + row + 1] - samples[far + row]);
  const front = a + v * (b - a);
  return front + (z - (z | 0)) * (c + v * (d - c) - front);
}

/** Keeps every other sample, after a tent filter along each axis. */
function halved(lattice: Lattice): Lattice {
  let { samples } = lattice;
  const size: [number, number, number] = [...lattice.size];
  for (const axis of [2, 1, 0]) {
    const [stride, count] = [[1, size[0], size[0] * size[1]][axis], size[axis]];
    const [runs, kept] = [samples.length / (stride * count), (count >> 1) + 1];
    const next = new Float32Array(runs * kept * stride);
    for (let run = 0, end = 0; run < runs; run++) {
      for (let index = 0; index < kept; index++) {
        const before = stride * (run * count + Math.max(2 * index - 1, 0));
        const middle = stride * (run * count + Math.min(2 * index, count - 1));
        const after = stride * (run * count + Math.min(2 * index + 1, count - 1));
        for (let at = 0; at < stride; at++)
          next[end++] = (samples[before + at] + 2 * samples[middle + at] + samples[after + at]) / 4;
      }
    }
    [samples, size[axis]] = [next, kept];
  }
  return { samples, size, spacing: 2 * lattice.spacing };
}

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

    const open = new Float32Array(samples.length);
    let air = 0;
    for (let at = 0; at < samples.length; at++) {
      samples[at] = Math.min(Math.max(samples[at], -REACH * spacing), REACH * spacing);
      air += open[at] = Math.min(Math.max(0.5 + samples[at] / spacing, 0), 1);
    }
    this.values = { samples, size, spacing };
    for (let level = 0; level < BLURS; level++)
      this.blurs.push(halved(this.blurs[level - 1] ?? { samples: open, size, spacing }));
    this.spacing = spacing;
    this.air = air / samples.length;
    this.box = {
      min: each((axis) => first[axis] * spacing),
      max: each((axis) => (first[axis] + size[axis] - 1) * spacing),
    };
  }

  at(x: number, y: number, z: number): number {
    const { min } = this.box;
    return read(this.values, x - min[0], y - min[1], z - min[2]);
  }

  /**
   * Empty-space skipping: advances a ray in full steps while the nearest sample is far from any wall, which needs no
   * interpolation.
   */
  private stride(
    x: number,
    y: number,
    z: number,
    dx: number,
    dy: number,
    dz: number,
    from: number,
    to: number,
    side: number,
  ): number {
    const { samples, size, spacing } = this.values;
    const [perMetre, step] = [1 / spacing, 0.85 * REACH * spacing];
    let along = from;
    for (let next = from + step; next < to; next += step) {
      const i = ((x + next * dx) * perMetre + 0.5) | 0;
      const j = ((y + next * dy) * perMetre + 0.5) | 0;
      const k = ((z + next * dz) * perMetre + 0.5) | 0;
      if (i < 0 || j < 0 || k < 0 || i >= size[0] || j >= size[1] || k >= size[2]) break;
      if (side * samples[i + size[0] * (j + size[1] * k)] < step) break;
      along = next;
    }
    return along;
  }

  /** How far along a ray it first meets rock (`side` 1) or air (−1), between two distances. Infinity if it does not. */
  march(rays: ArrayLike<number>, ray: number, from: number, to: number, side: 1 | -1 = 1): number {
    const { values, box } = this;
    const x = rays[ray] - box.min[0];
    const y = rays[ray + 1] - box.min[1];
    const z = rays[ray + 2] - box.min[2];
    const dx = rays[ray + 3];
    const dy = rays[ray + 4];
    const dz = rays[ray + 5];
    const reach = 0.99 * REACH * values.spacing;
    let near = from;
    let clear = side * read(values, x + near * dx, y + near * dy, z + near * dz);
    if (clear <= 0) return from;
    while (near < to) {
      if (clear >= reach) {
        near = this.stride(x, y, z, dx, dy, dz, near, to, side);
        clear = side * read(values, x + near * dx, y + near * dy, z + near * dz);
        if (clear <= 0) return near;
      }
      let far = Math.min(to, near + Math.max(0.85 * clear, 0.4 * values.spacing));
      let value = side * read(values, x + far * dx, y + far * dy, z + far * dz);
      if (value > 0) {
        near = far;
        clear = value;
        continue;
      }
      for (let round = 0; round < 3; round++) {
        const middle = (near + far) / 2;
        const between = side * read(values, x + middle * dx, y + middle * dy, z + middle * dz);
        if (between > 0) {
          near = middle;
          clear = between;
        } else {
          far = middle;
          value = between;
        }
      }
      return near + ((far - near) * clear) / (clear - value);
    }
    return Infinity;
  }

  /** How much light gets from a point to `distance` along a unit direction, from 0 to 1. */
  clearance(x: number, y: number, z: number, dx: number, dy: number, dz: number, distance: number): number {
    const { spacing, values, box } = this;
    x -= box.min[0];
    y -= box.min[1];
    z -= box.min[2];
    let least = spacing;
    for (let along = spacing; along < distance && least > 0;) {
      const value = read(values, x + along * dx, y + along * dy, z + along * dz);
      if (value > 2.9 * spacing) along = this.stride(x, y, z, dx, dy, dz, along, distance, 1);
      least = Math.min(least, value + 0.3 * spacing);
      along += Math.max(value, 0.7 * spacing);
    }
    return Math.max(least, 0) / spacing;
  }

  /** Ambient occlusion at a point on a wall with that normal: 1 in the open, and less in a hollow. */
  openness(x: number, y: number, z: number, nx: number, ny: number, nz: number): number {
    const { min } = this.box;
    let product = 1;
    for (const blur of this.blurs) {
      const out = 0.8 * blur.spacing;
      product *= 0.35 + 0.72 * read(blur, x - min[0] + out * nx, y - min[1] + out * ny, z - min[2] + out * nz);
    }
    return product;
  }
}

/** The distances between which a ray lies inside a box. If it misses, the first is the greater. */
export function clip(rays: ArrayLike<number>, ray: number, { min, max }: Box): [enter: number, leave: number] {
  let enter = 0;
  let leave = Infinity;
  for (let axis = 0; axis < 3; axis++) {
    const pace = rays[ray + 3 + axis] || 1e-12;
    const low = (min[axis] - rays[ray + axis]) / pace;
    const high = (max[axis] - rays[ray + axis]) / pace;
    enter = Math.max(enter, Math.min(low, high));
    leave = Math.min(leave, Math.max(low, high));
  }
  return [enter, leave];
}
