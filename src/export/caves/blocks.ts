/** Cuts a block out of each stratum, as chunks, and joins those into one mesh. */
import type { CaveWorld } from '../../caves/world.ts';
import type { Field } from '../../field/field.ts';
import { addScaled, scaled, type Box, type Vector3 } from '../../math/vector.ts';
import { renumber } from '../../mesh/adjacency.ts';
import type { Chunk } from '../../mesh/chunk/chunk.ts';
import { CHUNK_CELLS } from '../../mesh/chunk/place.ts';
import { gather } from '../../mesh/triples.ts';
import type { Edit } from '../../world/edits/brushes.ts';
import type { BareMesh, ColoredMesh } from '../gltf/meshes.ts';
import { firstAlike } from '../gltf/weld.ts';
import type { CaveExportSettings } from './options.ts';

export interface Block {
  readonly box: Box;
  /** Of the chunks that cover it. */
  readonly places: readonly Vector3[];
}

/** Digs away all that is within `depth` of a box, outside it. */
function trenches({ min, max }: Box, depth: number): Edit[] {
  const [middle, sides] = [scaled(addScaled(min, max, 1), 0.5), addScaled(max, min, -1)];
  const pick = (axis: number, along: number, rest: Vector3): Vector3 =>
    rest.map((part, at) => (at === axis ? along : part)) as unknown as Vector3;
  const wider = addScaled(sides, [depth, 8, depth], 2);
  return [0, 1, 2].flatMap((axis) =>
    [min[axis] - depth / 2, max[axis] + depth / 2].map((along): Edit => ({
      brush: 'box',
      mode: 'dig',
      center: pick(axis, along, middle),
      size: pick(axis, depth, wider),
    })),
  );
}

/** Neighbours meet in the middle of the bedrock between them. */
export function blockOf(world: CaveWorld, index: number, { radius, voxel }: CaveExportSettings): Block {
  const { strata } = world;
  const { top, bottom } = strata[index];
  // A face midway between two layers of samples is flat, and leaves no sample at exactly zero.
  const snapped = (at: number): number => (Math.floor(at / voxel) + 0.5) * voxel;
  const upper = snapped((top + (strata[index - 1]?.bottom ?? top + 2 * voxel)) / 2);
  const lower = snapped((bottom + (strata[index + 1]?.top ?? bottom - 2 * voxel)) / 2);
  const side = snapped(radius - voxel / 2);
  const box: Box = { min: [-side, lower, -side], max: [side, upper, side] };

  const width = CHUNK_CELLS * voxel;
  const [xs, ys, zs] = [0, 1, 2].map((axis) => {
    const [first, last] = [box.min[axis], box.max[axis] + voxel].map((end) => Math.floor(end / width));
    return Array.from({ length: last - first + 1 }, (_, step) => first + step);
  });
  return {
    box,
    places: zs.flatMap((z) => xs.flatMap((x) => ys.map((y): Vector3 => [x, y, z]))),
  };
}

/** What a stratum's block is meshed from. A solid one stands free, with trenches on every side. */
export function blockField(world: CaveWorld, index: number, settings: CaveExportSettings): Field {
  if (!settings.solid) return world.field;
  return world.edit(trenches(blockOf(world, index, settings).box, (CHUNK_CELLS + 4) * settings.voxel)).field;
}

/** Appends a chunk's triangles at `end`, and gives the new end. Its first vertex is numbered `first`. */
function addTriangles(
  { indices: own }: Chunk,
  first: number,
  { positions, indices }: BareMesh,
  end: number,
  box?: Box,
): number {
  for (let at = 0; at < own.length; at += 3) {
    const a = (indices[end] = first + own[at]);
    const b = (indices[end + 1] = first + own[at + 1]);
    const c = (indices[end + 2] = first + own[at + 2]);
    let isKept = true;
    for (let axis = 0; box && axis < 3; axis++) {
      const sum = positions[3 * a + axis] + positions[3 * b + axis] + positions[3 * c + axis];
      isKept &&= sum >= 3 * box.min[axis] && sum < 3 * box.max[axis];
    }
    if (isKept) end += 3;
  }
  return end;
}

function addPositions({ origin, positions: own }: Chunk, positions: Float32Array, start: number): void {
  for (let axis = 0; axis < 3; axis++)
    for (let at = axis; at < own.length; at += 3) positions[start + at] = origin[axis] + own[at];
}

/** One vertex for each position. If there is a box, only the triangles whose middles lie in it are kept. */
export function joinChunks(chunks: readonly Chunk[], box?: Box): ColoredMesh {
  const total = (name: 'positions' | 'indices'): number => chunks.reduce((sum, chunk) => sum + chunk[name].length, 0);
  const [positions, normals, colors] = [0, 1, 2].map(() => new Float32Array(total('positions')));
  const indices = new Uint32Array(total('indices'));
  let [start, end] = [0, 0];
  for (const chunk of chunks) {
    addPositions(chunk, positions, start);
    normals.set(chunk.normals, start);
    colors.set(chunk.colors, start);
    end = addTriangles(chunk, start / 3, { positions, indices }, end, box);
    start += chunk.positions.length;
  }

  const firsts = firstAlike(positions);
  const renumbered = indices.subarray(0, end).map((vertex) => firsts[vertex]);
  const kept = renumber(renumbered, firsts.length);
  return {
    positions: gather(positions, kept),
    normals: gather(normals, kept),
    colors: gather(colors, kept),
    indices: renumbered,
  };
}
