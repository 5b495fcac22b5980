/** Gives a radial body's mesh UVs, tangents and textures: six charts in an atlas three wide and two tall. */
import type { Field } from '../../field/field.ts';
import type { Globe } from '../../field/node.ts';
import { within, type Span, type Work } from '../../field/program/work.ts';
import { srgbByteEncoder } from '../../math/srgb.ts';
import { cross, dot, scaled, vectorAt, type Vector3 } from '../../math/vector.ts';
import { translatePoints } from '../../mesh/triples.ts';
import type { BareMesh, TexturedMesh } from '../gltf/meshes.ts';
import { Cursor } from '../preview/cursor.ts';
import { blankRaster, rasterizeBand } from '../preview/raster.ts';
import { assignCharts, CHART_AXES, layChart, type Chart } from './charts.ts';
import { smoothed, type SmoothMesh } from './smooth.ts';
import { chartTangents } from './tangents.ts';
import { blankImage, putNormal, scanWork, type Scan } from './texels.ts';

const COLUMNS = 3;
const ROWS = 2;

type Textures = Pick<TexturedMesh, 'colorTexture' | 'normalTexture'>;
type Vertices = Pick<TexturedMesh, 'positions' | 'normals' | 'uvs' | 'tangents'>;

/** A chart with its place in the atlas, in texels. */
interface Tile extends Chart {
  readonly tangents: Float32Array;
  readonly left: number;
  readonly top: number;
  readonly size: number;
}

/** The side of each chart in an atlas about `width` wide. Block compression needs a multiple of four. */
export function chartSize(width: number): number {
  return Math.max(32, 4 * Math.floor(width / COLUMNS / 4));
}

/** A texel shows the ground straight above or below its point of the mesh, in that point's own tangent frame. */
function baker(mesh: SmoothMesh, tile: Tile, { colorTexture, normalTexture }: Textures): Pick<Scan, 'aim' | 'take'> {
  const { projected, indices, tangents, left, top, size } = tile;
  const raster = blankRaster(projected, indices, size, ArrayBuffer);
  rasterizeBand({ raster, faces: 'front' }, (rows) => [0, rows]);
  const cursor = new Cursor(raster);
  const blended = new Float64Array(3);
  const blendVector = (values: Float32Array): Vector3 => {
    cursor.blend(values, blended);
    return [blended[0], blended[1], blended[2]];
  };
  const toByte = srgbByteEncoder();
  return {
    aim(column, row, directions, at) {
      if (cursor.moveTo(column, row)) directions.set(blendVector(mesh.positions), at);
    },
    take(column, row, { normals, colors }, at) {
      const texel = 3 * ((top + row) * colorTexture.width + left + column);
      for (let channel = 0; channel < 3; channel++) colorTexture.data[texel + channel] = toByte(colors[at + channel]);
      if (!cursor.moveTo(column, row)) return putNormal(normalTexture, texel, 0, 0, 1);
      // A shader sums the interpolated axes, which are neither unit nor square. Cramer's rule undoes that sum.
      const wanted = vectorAt(normals, at / 3);
      const normal = blendVector(mesh.normals);
      const tangent = blendVector(tangents);
      const bitangent = cross(normal, tangent);
      const x = dot(wanted, cross(bitangent, normal));
      putNormal(normalTexture, texel, x, dot(wanted, bitangent), dot(wanted, cross(tangent, bitangent)));
    },
  };
}

/** A copy of each vertex of the tile's own triangles, and those triangles in terms of the copies. */
function cutOut(mesh: SmoothMesh, tile: Tile): Vertices & BareMesh {
  const places = new Int32Array(mesh.positions.length / 3).fill(-1);
  const sources: number[] = [];
  const indices = tile.indices.slice(0, tile.ownEnd).map((vertex) => {
    if (places[vertex] < 0) places[vertex] = sources.push(vertex) - 1;
    return places[vertex];
  });
  const gather = (width: number, value: (at: number, part: number) => number): Float32Array =>
    new Float32Array(width * sources.length).map((_, at) => value(3 * sources[(at / width) | 0], at % width));
  const { projected, left, top, size } = tile;
  return {
    positions: gather(3, (at, axis) => mesh.positions[at + axis]),
    normals: gather(3, (at, axis) => mesh.normals[at + axis]),
    tangents: gather(4, (at, axis) => (axis < 3 ? tile.tangents[at + axis] : 1)),
    uvs: gather(2, (at, axis) => (axis ? (top + projected[at + 1]) / ROWS : (left + projected[at]) / COLUMNS) / size),
    indices,
  };
}

function join(pieces: readonly (Vertices & BareMesh)[]): Vertices & BareMesh {
  const total = (name: keyof Vertices | 'indices'): number =>
    pieces.reduce((sum, piece) => sum + piece[name].length, 0);
  const attribute = (name: keyof Vertices): Float32Array => {
    const values = new Float32Array(total(name));
    let end = 0;
    for (const piece of pieces) {
      values.set(piece[name], end);
      end += piece[name].length;
    }
    return values;
  };
  const indices = new Uint32Array(total('indices'));
  let [end, firstVertex] = [0, 0];
  for (const piece of pieces) {
    for (let at = 0; at < piece.indices.length; at++) indices[end++] = firstVertex + piece.indices[at];
    firstVertex += piece.positions.length / 3;
  }
  const [positions, normals] = [attribute('positions'), attribute('normals')];
  return { positions, normals, uvs: attribute('uvs'), tangents: attribute('tangents'), indices };
}

export function* textureWork(field: Field, shape: BareMesh, size: number, span: Span): Work<TexturedMesh> {
  const { center } = field.traits.globe as Globe;
  const mesh = smoothed({ ...shape, positions: translatePoints(shape.positions.slice(), scaled(center, -1)) });
  const owners = assignCharts(mesh);
  const blank = (): Textures['colorTexture'] => blankImage(COLUMNS * size, ROWS * size);
  const textures = { colorTexture: blank(), normalTexture: blank() };
  // A chart spans a little over a quarter turn. Ground smoother than the mesh would have the map fight its normals.
  const meshSpacing = Math.sqrt((4 * Math.PI) / (owners.length / 2));
  const footprint = Math.min(Math.PI / 2 / size, meshSpacing);

  const pieces = [];
  for (let index = 0; index < CHART_AXES.length; index++) {
    const chart = layChart(mesh, owners, index, size);
    const [left, top] = [size * Math.floor(index / ROWS), size * (index % ROWS)];
    const tile = { ...chart, tangents: chartTangents(mesh, chart), left, top, size };
    const part = within(span, index / CHART_AXES.length, (index + 1) / CHART_AXES.length);
    yield* scanWork(field, { width: size, height: size, footprint, ...baker(mesh, tile, textures) }, part);
    pieces.push(cutOut(mesh, tile));
  }
  const whole = join(pieces);
  translatePoints(whole.positions, center);
  return { ...whole, ...textures };
}
