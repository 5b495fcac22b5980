/** Draws a mesh in software: lit by one sun, with cast shadows and antialiasing. */
import { refusal } from '../../input/error.ts';
import { direction, integer, number, optional, vector } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';
import type { Vector3 } from '../../math/vector.ts';
import type { ShownMesh } from '../gltf/meshes.ts';
import type { Image } from '../image.ts';
import type { SmoothMesh } from '../maps/smooth.ts';
import { sunOf } from './lighting.ts';
import { allocate, movedTo, type Memory } from './memory.ts';
import { drawHere, type Drawing } from './passes.ts';
import { blankRaster, project, viewAround, viewAt, viewAxes } from './raster.ts';
import { planShadows } from './shadows.ts';

export interface Framing {
  /** The width and height in pixels. */
  readonly size?: number;
  /** The direction from the body to the viewer. */
  readonly from?: Vector3;
  /** For a close-up: the point in the middle of the picture. */
  readonly target?: Vector3;
  /** For a close-up: how much the picture spans, in the mesh's units. */
  readonly span?: number;
}

export const PICTURE_PARAMETERS = {
  size: integer({ meaning: 'The width and height', unit: 'pixels', default: 1024, min: 16, max: 4096 }),
  from: direction({ meaning: 'From the body to the viewer', default: [0, 0.36, 1] }),
  target: optional(vector({ meaning: 'The middle of a close-up; the origin unless given', min: -1e18, max: 1e18 })),
  span: optional(number({ meaning: 'How much a close-up spans', min: 1e-18, max: 1e18 })),
};

/** Merges two meshes, so that each occludes and shadows the other. The sea's vertices and triangles come last. */
function joined(ground: SmoothMesh, sea: SmoothMesh): SmoothMesh {
  const both = <Values extends Float32Array | Uint32Array>(all: Values, first: Values, second: Values): Values => {
    all.set(first);
    all.set(second, first.length);
    return all;
  };
  const { length } = ground.positions;
  const [positions, normals] = (['positions', 'normals'] as const).map((name) =>
    both<Float32Array>(new Float32Array(length + sea.positions.length), ground[name], sea[name]),
  );
  const shifted = sea.indices.map((vertex) => vertex + length / 3);
  const indices = new Uint32Array(ground.indices.length + shifted.length);
  return { positions, normals, indices: both<Uint32Array>(indices, ground.indices, shifted) };
}

/** Every array that a pass reads or writes is in `memory`. */
export function* drawingOf(memory: Memory, mesh: ShownMesh, options?: Framing, water?: ShownMesh): Drawing<Image> {
  const { size, from, target, span } = readRecord(PICTURE_PARAMETERS, options);
  if (target && !span) throw refusal(['span'], span, 'how much the close-up of `target` spans');
  const samples = size <= 512 ? 3 : 2;
  const [axes, pixels] = [viewAxes(from), size * samples];
  const [ground, sea] = [movedTo(memory, mesh), movedTo(memory, water)];
  const shape = sea ? joined(ground, sea) : ground;
  const view = span ? viewAt(target ?? [0, 0, 0], axes, pixels, span) : viewAround(shape.positions, axes, pixels, 1.08);

  const raster = blankRaster(project(shape.positions, view, memory), movedTo(memory, shape.indices), pixels, memory);
  yield { name: 'rasterize', inputs: { raster, faces: 'front' } };
  const [shadows, casting] = planShadows(shape, raster, sunOf(axes), memory);
  yield { name: 'rasterize', inputs: casting };
  const image = { width: size, height: size, data: allocate(memory, Uint8Array, 3 * size * size) };
  yield { name: 'shade', inputs: { ground, sea, raster, shadows, axes, image } };
  return image;
}

export function drawMesh(mesh: ShownMesh, options?: Framing, sea?: ShownMesh): Image {
  return drawHere(drawingOf(ArrayBuffer, mesh, options, sea));
}
