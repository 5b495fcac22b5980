/** Draws a mesh in software: lit by one sun, with cast shadows and antialiasing. */
import { refusal } from '../../input/error.ts';
import { direction, integer, number, optional, vector } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';
import { srgbByteEncoder } from '../../math/srgb.ts';
import { addScaled, normalized, scaled, type Matrix3, type Vector3 } from '../../math/vector.ts';
import type { ShownMesh } from '../gltf/meshes.ts';
import type { Image } from '../image.ts';
import type { SmoothMesh } from '../maps/smooth.ts';
import { rasterCursor, type Cursor } from './cursor.ts';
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

// Lights are linear RGB. Directions are right, up, and at the viewer: the sun is 55° off the view.
const SUN = { direction: [-0.68, 0.457, 0.574], color: [1.36, 1.29, 1.19] } as const;
/** A faint, cool light from behind, which keeps the night side's shape readable. */
const FILL = { direction: [0.86, -0.42, -0.29], color: [0.085, 0.115, 0.2] } as const;
const AMBIENT = [0.028, 0.029, 0.052];
export const BACKGROUND = [0.0027, 0.0034, 0.0062];

/** The sun's reflection in open water: a bright core in a wide sheen. Each falls to half at `width` of 1 − cos. */
const GLINT = { core: { strength: 0.45, width: 0.0012 }, sheen: { strength: 0.07, width: 0.02 } };
/** A little green, since white added to deep blue looks violet. */
const GLINT_COLOR = [0.95, 1.3, 1.1];

/** Highlights above this are compressed rather than clipped. */
const KNEE = 0.7;

function rollOff(light: number): number {
  const excess = (light - KNEE) / (1 - KNEE);
  return excess <= 0 ? light : KNEE + ((1 - KNEE) * excess) / Math.sqrt(1 + excess * excess);
}

function inWorld(axes: Matrix3, [right, up, back]: Vector3): Vector3 {
  return normalized(addScaled(addScaled(scaled(axes[0], right), axes[1], up), axes[2], back));
}

/** `red` is the red channel of the surface's colour, which tells open water from ice. */
function glint(cosine: number, red: number): number {
  const lobe = ({ strength, width }: typeof GLINT.core): number => {
    const fall = 1 + (0.414 * (1 - cosine)) / width;
    return strength / (fall * fall);
  };
  return (lobe(GLINT.core) + lobe(GLINT.sheen)) * Math.max(0, 1 - 2 * red);
}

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
  for (let pixel = 0; pixel < triangles.length; pixel++) {
    const triangle = triangles[pixel];
    if (triangle >= 0) seen[indices[triangle]] = seen[indices[triangle + 1]] = seen[indices[triangle + 2]] = 1;
  }
  const points = new Float32Array(positions.length);
  let end = 0;
  for (let at = 0; at < positions.length; at++) if (seen[(at / 3) | 0]) points[end++] = positions[at];
  return points.subarray(0, end);
}

/** Gives a function that adds the light of one sample to a running sum. */
function shader(
  { mesh, sea, shape }: { mesh: ShownMesh; sea?: ShownMesh; shape: SmoothMesh },
  raster: Raster,
  axes: Matrix3,
  pixels: number,
): (column: number, row: number, sum: Float64Array) => void {
  const [sun, fill] = [inWorld(axes, SUN.direction), inWorld(axes, FILL.direction)];
  const shadows = castShadows(shape, visiblePoints(shape, raster), sun, pixels);
  const cursor = rasterCursor(raster, shape.indices, pixels);
  const { moveTo, blend } = cursor;
  const [normal, color] = [new Float64Array(3), new Float64Array(3)];
  const look = lookOf(mesh, cursor, normal, color);
  const groundVertices = mesh.positions.length / 3;
  const atSea: Cursor = {
    moveTo,
    blend: (values, part, width = 3) => blend(values, part - width * groundVertices, width),
  };
  const seaLook = sea ? lookOf(sea, atSea, normal, color) : look;
  const halfway = normalized(addScaled(sun, axes[2], 1));

  return (column, row, sum) => {
    if (!moveTo(column, row)) {
      for (let channel = 0; channel < 3; channel++) sum[channel] += BACKGROUND[channel];
      return;
    }
    const isSea = raster.triangles[row * pixels + column] >= mesh.indices.length;
    if (isSea) seaLook();
    else look();
    const nx = normal[0];
    const ny = normal[1];
    const nz = normal[2];
    const perLength = 1 / (Math.sqrt(nx * nx + ny * ny + nz * nz) || 1);
    let sunlight = Math.max(0, (nx * sun[0] + ny * sun[1] + nz * sun[2]) * perLength);
    if (sunlight > 0)
      sunlight *= shadows.sunlight(
        blend(shadows.projected, 0),
        blend(shadows.projected, 1),
        blend(shadows.projected, 2),
      );
    const backlight = Math.max(0, (nx * fill[0] + ny * fill[1] + nz * fill[2]) * perLength);
    const shine = isSea
      ? sunlight * glint((nx * halfway[0] + ny * halfway[1] + nz * halfway[2]) * perLength, color[0])
      : 0;
    for (let channel = 0; channel < 3; channel++) {
      const light = AMBIENT[channel] + sunlight * SUN.color[channel] + backlight * FILL.color[channel];
      sum[channel] += rollOff(light * color[channel] + shine * GLINT_COLOR[channel]);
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
  const sum = new Float64Array(3);
  for (let row = 0, at = 0; row < pixels; row += samples) {
    for (let column = 0; column < pixels; column += samples) {
      for (let j = 0; j < samples; j++) for (let i = 0; i < samples; i++) shade(column + i, row + j, sum);
      for (let channel = 0; channel < 3; channel++) {
        data[at++] = toByte(sum[channel] / (samples * samples));
        sum[channel] = 0;
      }
    }
  }
  return { width: size, height: size, data };
}
