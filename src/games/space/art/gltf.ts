/** glTF text for the game's own small models. A scene needs its assets at once, and glTF-Transform's writer is async. */
import type { Vector3 } from '../../../math/vector.ts';

export interface Primitive {
  readonly positions: readonly Vector3[];
  /** Without them, every three positions make a triangle, unless it has a `pointSize`. */
  readonly triangles?: readonly number[];
  /** Linear red, green, blue and perhaps alpha, for each position. */
  readonly colors: readonly (readonly number[])[];
  /** Without them, it is shaded flat. */
  readonly normals?: readonly Vector3[];
  /** `light` shows its own colour, and `haze` blends it too. */
  readonly finish: 'solid' | 'light' | 'haze';
  /** In CSS pixels. */
  readonly pointSize?: number;
}

const FLOATS = { componentType: 5126, target: 34962 };
const INDICES = { componentType: 5123, target: 34963 };
const [POINTS, TRIANGLES] = [0, 4];
const UNLIT = 'KHR_materials_unlit';

function boundsOf(positions: readonly Vector3[]): { min: number[]; max: number[] } {
  const extreme = (pick: (a: number, b: number) => number): number[] =>
    [0, 1, 2].map((axis) => Math.fround(positions.reduce((most, at) => pick(most, at[axis]), positions[0][axis])));
  return { min: extreme(Math.min), max: extreme(Math.max) };
}

export function toGltf(parts: readonly Primitive[]): string {
  const [buffers, bufferViews, accessors]: object[][] = [[], [], []];
  const store = ({ buffer: data }: Float32Array | Uint16Array, use: typeof FLOATS, accessor: object): number => {
    const [{ byteLength }, { componentType, target }] = [data, use];
    const uri = `data:application/octet-stream;base64,${Buffer.from(data).toString('base64')}`;
    const bufferView = bufferViews.push({ buffer: buffers.push({ byteLength, uri }) - 1, byteLength, target }) - 1;
    return accessors.push({ bufferView, componentType, ...accessor }) - 1;
  };
  const attribute = (vectors: readonly (readonly number[])[], bounds?: object): number => {
    const [count, width] = [vectors.length, vectors[0].length];
    const values = new Float32Array(count * width).map((_, at) => vectors[Math.floor(at / width)][at % width]);
    return store(values, FLOATS, { count, type: `VEC${width}`, ...bounds });
  };
  const primitives = parts.map(({ positions, triangles, colors, normals, pointSize }, material) => ({
    attributes: {
      POSITION: attribute(positions, boundsOf(positions)),
      COLOR_0: attribute(colors),
      NORMAL: normals && attribute(normals),
    },
    indices: triangles && store(Uint16Array.from(triangles), INDICES, { count: triangles.length, type: 'SCALAR' }),
    mode: pointSize ? POINTS : TRIANGLES,
    material,
  }));
  const materials = parts.map(({ finish, pointSize }) => ({
    doubleSided: true,
    pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 0.75 },
    alphaMode: finish === 'haze' ? 'BLEND' : undefined,
    extensions: finish === 'solid' ? undefined : { [UNLIT]: {} },
    extras: pointSize && { pointSize },
  }));
  const extensionsUsed = parts.some(({ finish }) => finish !== 'solid') ? [UNLIT] : undefined;
  const scene = { scene: 0, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], meshes: [{ primitives }], materials };
  return JSON.stringify({ asset: { version: '2.0' }, extensionsUsed, ...scene, accessors, bufferViews, buffers });
}
