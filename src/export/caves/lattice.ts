/** Numbers on a regular grid, with trilinear interpolation and a mip chain. */
import type { Vector3 } from '../../math/vector.ts';

/** Keeps every other slice of `count` along an axis, after a tent filter. A slice is `stride` numbers long. */
function halveAxis(samples: Float32Array, stride: number, count: number): Float32Array {
  const runs = samples.length / (stride * count);
  const kept = (count >> 1) + 1;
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
  return next;
}

/** Quicker than `clamp`, which also handles NaN and the sign of zero. */
const clampIndex = (index: number, count: number): number =>
  index > 0 ? (index < count - 1.001 ? index : count - 1.001) : 0;

export class Lattice {
  /** x varies fastest. */
  declare readonly samples: Float32Array;
  // With no initialiser, each field is a number from the start, and V8 need not check what it holds at every reading.
  declare readonly nx: number;
  declare readonly ny: number;
  declare readonly nz: number;
  declare readonly spacing: number;
  declare readonly perMetre: number;

  constructor(samples: Float32Array, size: Vector3, spacing: number) {
    this.samples = samples;
    this.nx = size[0] | 0;
    this.ny = size[1] | 0;
    this.nz = size[2] | 0;
    this.spacing = spacing;
    this.perMetre = 1 / spacing;
  }

  /** At an offset in metres from the first sample. A point outside takes the value of the nearest one inside. */
  read(dx: number, dy: number, dz: number): number {
    const { samples, nx, ny, perMetre } = this;
    const x = clampIndex(dx * perMetre, nx);
    const y = clampIndex(dy * perMetre, ny);
    const z = clampIndex(dz * perMetre, this.nz);
    const near = (x | 0) + nx * ((y | 0) + ny * (z | 0));
    const far = near + nx * ny;
    const u = x - (x | 0);
    const v = y - (y | 0);
    const a = samples[near] + u * (samples[near + 1] - samples[near]);
    const b = samples[near + nx] + u * (samples[near + nx + 1] - samples[near + nx]);
    const c = samples[far] + u * (samples[far + 1] - samples[far]);
    const d = samples[far + nx] + u * (samples[far + nx + 1] - samples[far + nx]);
    const front = a + v * (b - a);
    return front + (z - (z | 0)) * (c + v * (d - c) - front);
  }

  /** Keeps every other sample, after a tent filter along each axis. */
  halved(): Lattice {
    const { samples, nx, ny, nz, spacing } = this;
    const halves = halveAxis(halveAxis(halveAxis(samples, nx * ny, nz), nx, ny), 1, nx);
    return new Lattice(halves, [(nx >> 1) + 1, (ny >> 1) + 1, (nz >> 1) + 1], 2 * spacing);
  }
}
