/** glTF text for the game's own small models. A scene needs its assets at once, and glTF-Transform's writer is async. */
import { hull, type Box, type Vector3 } from '../../../math/vector.ts';

export interface Primitive {
  /** Every three make a triangle, unless it has a `pointSize`. */
  readonly positions: readonly Vector3[];
  /** Linear red, green, blue and alpha, for each position. */
  readonly colors: readonly (readonly number[])[];
  /** Without them, it is shaded flat. */
  readonly normals?: readonly Vector3[];
  /** `light` shows its own colour, and `haze` blends it too. */
  readonly finish: 'solid' | 'light' | 'haze';
  /** In CSS pixels. */
  readonly pointSize?: number;
}

const [FLOAT, VERTICES, POINTS, TRIANGLES] = [5126, 34962, 0, 4];
const UNLIT = 'KHR_materials_unlit';

function dataUri(values: readonly number[]): string {
  const bytes = new Uint8Array(Float32Array.from(values).buffer);
  return `data:application/octet-stream;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`;
}

function boundsOf(positions: readonly Vector3[]): Box {
  const corners = positions.map(([x, y, z]): Vector3 => [Math.fround(x), Math.fround(y), Math.fround(z)]);
  return corners.map((corner): Box => ({ min: corner, max: corner })).reduce(hull);
}

export function toGltf(parts: readonly Primitive[]): string {
  const [buffers, bufferViews, accessors]: object[][] = [[], [], []];
  const store = (vectors: readonly (readonly number[])[], bounds?: Box): number => {
    const byteLength = 4 * vectors.length * vectors[0].length;
    const buffer = buffers.push({ byteLength, uri: dataUri(vectors.flat()) }) - 1;
    const bufferView = bufferViews.push({ buffer, byteLength, target: VERTICES }) - 1;
    const type = `VEC${vectors[0].length}`;
    return accessors.push({ bufferView, componentType: FLOAT, count: vectors.length, type, ...bounds }) - 1;
  };
  const primitives = parts.map(({ positions, colors, normals, pointSize }, material) => ({
    attributes: {
      POSITION: store(positions, boundsOf(positions)),
      COLOR_0: store(colors),
      NORMAL: normals && store(normals),
    },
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
  const scene = { scene: 0, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], meshes: [{ primitives }] };
  return JSON.stringify({
    asset: { version: '2.0' },
    extensionsUsed,
    ...scene,
    materials,
    accessors,
    bufferViews,
    buffers,
  });
}
