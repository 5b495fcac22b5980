/** Draws a mesh in software: lit by one sun, with cast shadows and antialiasing. */
import { refusal } from '../../input/error.ts';
import { direction, integer, number, optional, vector } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';
import { srgbByteEncoder } from '../../math/srgb.ts';
import { type Matrix3, type Vector3 } from '../../math/vector.ts';
import { copyAt } from '../../mesh/triples.ts';
import type { ShownMesh } from '../gltf/meshes.ts';
import type { Image } from '../image.ts';
import type { SmoothMesh } from '../maps/smooth.ts';
import { Cursor } from './cursor.ts';
import { addBackground, Lighting } from './lighting.ts';
import { lookOf } from './look.ts';
import { project, rasterize, viewAround, viewAt, viewAxes, type Raster } from './raster.ts';
import { castShadows } from './shadows.ts';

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

/** The corners of every triangle that shows. */
function visiblePoints({ positions, indices }: SmoothMesh, { triangles }: Raster): Float32Array {
  const seen = new Uint8Array(positions.length / 3);
  for (let pixel = 0, last = -1; pixel < triangles.length; pixel++) {
    const triangle = triangles[pixel];
    if (triangle < 0 || triangle === last) continue;
    seen[indices[triangle]] = seen[indices[triangle + 1]] = seen[indices[triangle + 2]] = 1;
    last = triangle;
  }
  const points = new Float32Array(positions.length);
  let end = 0;
  for (let vertex = 0; vertex < seen.length; vertex++) if (seen[vertex]) copyAt(positions, vertex, points, end++);
  return points.subarray(0, 3 * end);
}

/** Gives a function that adds the light of each sample in a row to its pixel's red, green and blue in `sums`. */
function shader(
  { mesh, sea, shape }: { mesh: ShownMesh; sea?: ShownMesh; shape: SmoothMesh },
  raster: Raster,
  axes: Matrix3,
  pixels: number,
): (row: number, sums: Float64Array) => void {
  const lighting = new Lighting(axes);
  const shadows = castShadows(shape, visiblePoints(shape, raster), lighting.sun, pixels);
  const cursor = new Cursor(raster, shape.indices, pixels);
  const look = lookOf(mesh, 0);
  const seaLook = sea ? lookOf(sea, mesh.positions.length / 3) : look;
  const groundCorners = mesh.indices.length;

  return (row, sums) => {
    const samples = ((3 * pixels) / sums.length) | 0;
    for (let at = 0, column = 0; at < sums.length; at += 3) {
      for (let sample = 0; sample < samples; sample++) {
        if (!cursor.moveTo(column++, row)) {
          addBackground(sums, at);
          continue;
        }
        const isSea = cursor.triangle >= groundCorners;
        if (isSea) seaLook(cursor, lighting.normal, lighting.color);
        else look(cursor, lighting.normal, lighting.color);
        lighting.addTo(sums, at, cursor, shadows, isSea);
      }
    }
  };
}

export function drawMesh(mesh: ShownMesh, options?: Framing, sea?: ShownMesh): Image {
  const { size, from, target, span } = readRecord(PICTURE_PARAMETERS, options);
  if (target && !span) throw refusal(['span'], span, 'how much the close-up of `target` spans');
  const samples = size <= 512 ? 3 : 2;
  const [axes, pixels] = [viewAxes(from), size * samples];
  const shape = sea ? joined(mesh, sea) : mesh;
  const view = span ? viewAt(target ?? [0, 0, 0], axes, pixels, span) : viewAround(shape.positions, axes, pixels, 1.08);
  const raster = rasterize(project(shape.positions, view), shape.indices, pixels, 'front');
  const shade = shader({ mesh, sea, shape }, raster, axes, pixels);

  const toByte = srgbByteEncoder();
  const data = new Uint8Array(3 * size * size);
  const sums = new Float64Array(3 * size);
  const develop = (row: Uint8Array): void => {
    for (let at = 0; at < sums.length; at++) row[at] = toByte(sums[at] / (samples * samples));
    sums.fill(0);
  };
  for (let row = 0; row < size; row++) {
    for (let sample = 0; sample < samples; sample++) shade(samples * row + sample, sums);
    develop(data.subarray(row * sums.length));
  }
  return { width: size, height: size, data };
}
