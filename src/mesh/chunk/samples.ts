/**
 * The samples of a chunk. Wherever a cell of the next level touches a coarser neighbour, they are interpolated from
 * that cell's corners, so the surface crosses exactly the edges that it crosses for the neighbour.
 */
import type { Field, Verdict } from '../../field/field.ts';
import { PROVEN, sampleGrid, type Grid, type GridSamples } from '../../field/sampling/grid.ts';
import { heightLatticeOf } from '../../field/sampling/height-lattice.ts';
import { samplePoints } from '../../field/sampling/points.ts';
import { addScaled, scaled, type Box, type Vector3 } from '../../math/vector.ts';
import { fieldAtLevel } from './distant.ts';
import { CHUNK_CELLS, spacingOf, type ChunkSettings } from './place.ts';

/** Samples along each axis. The first lies one cell before the chunk, and the last on its upper face. */
export const SIDE = CHUNK_CELLS + 2;

/** A chunk has 27 zones: along each axis a rim at either end, and the middle. This lists them, x varying fastest. */
export const ZONES: readonly Vector3[] = Array.from({ length: 27 }, (_, at) => [
  (at % 3) - 1,
  (Math.floor(at / 3) % 3) - 1,
  Math.floor(at / 9) - 1,
]);

/** A bit for each zone that touches one of these neighbours. Two chunks with equal bits have equal meshes. */
export function seamZones(coarser: readonly Vector3[]): number {
  let zones = 0;
  for (const [x, y, z] of coarser) {
    for (let at = 0; at < 27; at++) {
      const zone = ZONES[at];
      if ((x === 0 || x === zone[0]) && (y === 0 || y === zone[1]) && (z === 0 || z === zone[2])) zones |= 1 << at;
    }
  }
  return zones;
}

const rims = (lastOfLow: number): Uint8Array =>
  Uint8Array.from({ length: SIDE }, (_, at) => (at <= lastOfLow ? 0 : at < SIDE - 3 ? 1 : 2));
/** The zone along one axis of each sample, and of each cell. A rim takes in the samples on its inner face. */
const [SAMPLE_RIMS, CELL_RIMS] = [rims(3), rims(2)];

export function isSeamCell(zones: number, x: number, y: number, z: number): boolean {
  return ((zones >> (CELL_RIMS[x] + 3 * CELL_RIMS[y] + 9 * CELL_RIMS[z])) & 1) === 1;
}

function isSeamSample(zones: number, x: number, y: number, z: number): boolean {
  return ((zones >> (SAMPLE_RIMS[x] + 3 * SAMPLE_RIMS[y] + 9 * SAMPLE_RIMS[z])) & 1) === 1;
}

interface Sampled {
  readonly field: Field;
  readonly grid: Grid;
  readonly samples: Float32Array;
}

/** Its arrays are typed, so that V8 sees one layout and compiles the loops over it once. */
export interface Seam {
  readonly zones: number;
  /** Where its first sample lies, in cells of the next level from the chunk's least corner. */
  readonly start: Int32Array;
  /** Samples of the next level along each axis. */
  readonly size: Int32Array;
  readonly samples: Float32Array;
}

export type ChunkSamples =
  | { readonly verdict: Exclude<Verdict, 'mixed'> }
  | { readonly verdict: 'mixed'; readonly samples: Float32Array; readonly seam?: Seam; readonly region?: Box };

/** The index in a seam's samples of the one at or just before a sample of the chunk. */
export function parentIndex({ start, size }: Seam, x: number, y: number, z: number): number {
  return ((x - 1) >> 1) - start[0] + size[0] * (((y - 1) >> 1) - start[1] + size[1] * (((z - 1) >> 1) - start[2]));
}

function filled({ verdict, samples }: GridSamples, { size }: Grid): Float32Array {
  return samples ?? new Float32Array(size[0] * size[1] * size[2]).fill(verdict === 'solid' ? -PROVEN : PROVEN);
}

function gridOf(field: Field, first: Vector3, size: Vector3, spacing: number, verdicts: boolean): Grid {
  const ground = field.traits.radialGround;
  return { first, size, spacing, footprint: spacing, verdicts, lattice: ground && heightLatticeOf(ground, spacing) };
}

/** The least grid of the next level that holds these zones. */
function parentGrid(
  field: Field,
  { place, level, voxel, verdicts }: ChunkSettings,
  zones: number,
): { start: Vector3; grid: Grid } {
  const half = CHUNK_CELLS / 2;
  const used = ZONES.filter((_, at) => (zones >> at) & 1);
  const ends = (end: (axis: number) => number): Vector3 => [end(0), end(1), end(2)];
  const start = ends((axis) => (used.every((zone) => zone[axis] === 1) ? half - 1 : -1));
  const size = ends((axis) => (used.every((zone) => zone[axis] === -1) ? 1 : half) - start[axis] + 1);
  return { start, grid: gridOf(field, addScaled(start, place, half), size, spacingOf(level + 1, voxel), verdicts) };
}

function interpolate(samples: Float32Array, seam: Seam): void {
  const { samples: parent, zones } = seam;
  const nx = seam.size[0];
  const ny = seam.size[1];
  for (let z = 0; z < SIDE; z++) {
    for (let y = 0; y < SIDE; y++) {
      const row = (zones >> (3 * SAMPLE_RIMS[y] + 9 * SAMPLE_RIMS[z])) & 7;
      if (row === 0) continue;
      // A sample with an even index lies halfway between two of the next level.
      const dy = (~y & 1) * nx;
      const dz = (~z & 1) * nx * ny;
      const start = parentIndex(seam, 1, y, z) | 0;
      for (let x = 0; x < SIDE; x++) {
        if (((row >> SAMPLE_RIMS[x]) & 1) === 0) continue;
        const dx = ~x & 1;
        const near = start + ((x - 1) >> 1);
        const far = near + dz;
        const nearSum = parent[near] + parent[near + dx] + (parent[near + dy] + parent[near + dy + dx]);
        const farSum = parent[far] + parent[far + dx] + (parent[far + dy] + parent[far + dy + dx]);
        samples[x + SIDE * (y + SIDE * z)] = (nearSum + farSum) / 8;
      }
    }
  }
}

const isProven = (sample: number): boolean => Math.abs(sample) === Math.fround(PROVEN);

/** Computes some samples that were only proven. Tells whether there were any. */
function compute({ field, grid, samples }: Sampled, wanted: Set<number>): boolean {
  const { first, size, spacing, footprint, lattice } = grid;
  const indices = [...wanted];
  if (indices.length === 0) return false;
  const points = indices.flatMap((at) => {
    const offset: Vector3 = [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / (size[0] * size[1]))];
    return scaled(addScaled(first, offset, 1), spacing);
  });
  const values = samplePoints(field, footprint, Float32Array.from(points), lattice);
  indices.forEach((at, index) => (samples[at] = values[index]));
  return true;
}

/**
 * Between a seam and the rest, an edge can be crossed although both levels proved it clear. This finds the samples of
 * each level that its ends still need.
 */
function provenAtBorder(samples: Float32Array, seam: Seam): Record<'fine' | 'coarse', Set<number>> {
  const { zones, size } = seam;
  const fine = new Set<number>();
  const coarse = new Set<number>();
  // Such an edge leads inwards from the inner face of a rim.
  for (let face = 0; face < 6; face++) {
    const axis = face >> 1;
    const step = face & 1 ? -1 : 1;
    const along = face & 1 ? SIDE - 3 : 3;
    const stride = step * (axis === 0 ? 1 : axis === 1 ? SIDE : SIDE * SIDE);
    for (let v = 0; v < SIDE; v++) {
      for (let u = 0; u < SIDE; u++) {
        const x = axis === 0 ? along : u;
        const y = axis === 1 ? along : axis === 0 ? u : v;
        const z = axis === 2 ? along : v;
        const at = x + SIDE * (y + SIDE * z);
        if (samples[at] <= 0 === samples[at + stride] <= 0 || !isSeamSample(zones, x, y, z)) continue;
        if (isSeamSample(zones, axis === 0 ? x + step : x, axis === 1 ? y + step : y, axis === 2 ? z + step : z))
          continue;
        if (isProven(samples[at + stride])) fine.add(at + stride);
        for (let corner = 0, first = parentIndex(seam, x, y, z); corner < 8; corner++) {
          const index =
            first + (corner & ~x & 1) + size[0] * (((corner >> 1) & ~y & 1) + size[1] * ((corner >> 2) & ~z & 1));
          if (isProven(seam.samples[index])) coarse.add(index);
        }
      }
    }
  }
  return { fine, coarse };
}

let ownSpace: Float32Array | undefined;

/** The samples are good until the next call. */
export function sampleChunk(whole: Field, settings: ChunkSettings): ChunkSamples {
  const { place, level, voxel, verdicts } = settings;
  const first = addScaled([-1, -1, -1], place, CHUNK_CELLS);
  const field = fieldAtLevel(whole, level, voxel);
  const grid = gridOf(field, first, [SIDE, SIDE, SIDE], spacingOf(level, voxel), verdicts);
  const own = sampleGrid(field, grid, (ownSpace ??= new Float32Array(SIDE * SIDE * SIDE)));
  const zones = seamZones(settings.coarser);
  const { verdict } = own;
  if (zones === 0)
    return verdict === 'mixed' ? { verdict, samples: filled(own, grid), region: own.region } : { verdict };

  const parentField = fieldAtLevel(whole, level + 1, voxel);
  const parent = parentGrid(parentField, settings, zones);
  const above = sampleGrid(parentField, parent.grid);
  if (verdict !== 'mixed' && verdict === above.verdict) return { verdict };
  const samples = filled(own, grid);
  const seam: Seam = {
    zones,
    start: Int32Array.from(parent.start),
    size: Int32Array.from(parent.grid.size),
    samples: filled(above, parent.grid),
  };
  interpolate(samples, seam);
  if (verdicts) {
    const { fine, coarse } = provenAtBorder(samples, seam);
    compute({ field, grid, samples }, fine);
    if (compute({ field: parentField, grid: parent.grid, samples: seam.samples }, coarse)) interpolate(samples, seam);
  }
  return { verdict: 'mixed', samples, seam };
}
