/** Meshes one cube of any field, so that it meets its neighbours with no crack. */
import type { Field, Verdict } from '../../field/field.ts';
import type { Box, Vector3 } from '../../math/vector.ts';
import { copyAt, gather } from '../triples.ts';
import { fieldAtLevel } from './distant.ts';
import { chunkNet, emptyNet, type ChunkNet } from './net.ts';
import {
  chunkBox,
  readChunk,
  sampledBox,
  spacingOf,
  type ChunkOptions,
  type ChunkPlace,
  type ChunkSettings,
} from './place.ts';
import { projectVertices } from './project.ts';
import { sampleChunk } from './samples.ts';
import { shadeVertices } from './shading.ts';

export interface Chunk extends ChunkPlace {
  /** `solid` and `air` hold of every sample, and were mostly proven with none computed. A `mixed` chunk may still have no triangles. */
  readonly verdict: Verdict;
  /** Its least corner. */
  readonly origin: Vector3;
  /** x, y, z for each vertex, relative to `origin`. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** Linear red, green and blue for each vertex. */
  readonly colors: Float32Array;
  /** For each vertex, an index into the field's `materials`. */
  readonly materials: Uint8Array;
  /** For each vertex, an index into `COVERS`: snow on the ground, or ice on the water over it. */
  readonly covers: Uint8Array;
  /** Three vertices for each triangle, counter-clockwise seen from the air. */
  readonly indices: Uint32Array;
}

type Shading = Pick<Chunk, 'normals' | 'colors' | 'materials' | 'covers'>;

/** A chunk of a greater packing extent holds too many primitives to pack at once. */
const WIDEST_REGION = 1.25;

/** The finest chunks have vertices of the next level in their seams, and a walker stands on those too. */
const LAST_PROJECTED_LEVEL = 1;

const noShading = (): Shading => ({
  normals: new Float32Array(),
  colors: new Float32Array(),
  materials: new Uint8Array(),
  covers: new Uint8Array(),
});

/**
 * Each vertex is shaded at the footprint of its own level, as it is in every chunk that shares it. Where that gives the
 * field's gradients, the finest vertices are then moved onto the surface.
 */
function shadeAndProject(field: Field, settings: ChunkSettings, net: ChunkNet, packed?: Box): Shading {
  const [{ level, voxel }, { positions, borrowed }] = [settings, net];
  const [spacing, origin, box] = [spacingOf(level, voxel), chunkBox(settings, voxel).min, sampledBox(settings, voxel)];
  const region =
    packed ?? (fieldAtLevel(field, level, voxel).program.packingExtent(box) <= WIDEST_REGION ? box : undefined);
  const shadeAt = (some: Float32Array, coarser: number): Float32Array[] => {
    const { program } = fieldAtLevel(field, level + coarser, voxel);
    const vertices = { positions: some, origin, unit: spacing, cellWidth: spacingOf(level + coarser, voxel) };
    const outputs = shadeVertices(program, vertices, region);
    if (outputs[4] && level + coarser <= LAST_PROJECTED_LEVEL)
      projectVertices(
        vertices,
        outputs[4],
        (moved) => shadeVertices(program, { ...vertices, positions: moved }, region)[4],
      );
    return outputs;
  };

  const lent = gather(positions, borrowed);
  const [normals, colors, materials, covers] = shadeAt(positions, 0);
  const again = shadeAt(lent, 1);
  borrowed.forEach((vertex, at) => {
    copyAt(lent, at, positions, vertex);
    copyAt(again[0], at, normals, vertex);
    copyAt(again[1], at, colors, vertex);
    materials[vertex] = again[2][at];
    covers[vertex] = again[3][at];
  });
  return { normals, colors, materials: new Uint8Array(materials), covers: new Uint8Array(covers) };
}

/** A vertex that two chunks share is exactly the same in both, once each has had its origin added. */
export function meshChunk(field: Field, options: ChunkOptions): Chunk {
  const settings = readChunk(options);
  const { level, place, voxel } = settings;
  const sampled = sampleChunk(field, settings);
  const net = sampled.verdict === 'mixed' ? chunkNet(sampled.samples, sampled.seam) : emptyNet();
  const [{ positions, indices }, spacing] = [net, spacingOf(level, voxel)];
  const hasVertices = sampled.verdict === 'mixed' && positions.length > 0;
  const shading = hasVertices ? shadeAndProject(field, settings, net, sampled.region) : noShading();
  for (let at = 0; at < positions.length; at++) positions[at] *= spacing;
  return {
    level,
    place,
    verdict: sampled.verdict,
    origin: chunkBox(settings, voxel).min,
    positions,
    ...shading,
    indices,
  };
}

export function bytesOf({ positions, normals, colors, materials, covers, indices }: Chunk): number {
  return [positions, normals, colors, materials, covers, indices].reduce((bytes, array) => bytes + array.byteLength, 0);
}
