/** The normal and the colour that a viewer would give a point of a mesh. */
import { decodeSrgb } from '../../math/srgb.ts';
import type { ShownMesh, TexturedMesh } from '../gltf/meshes.ts';
import type { Image } from '../image.ts';
import type { Cursor } from './cursor.ts';

function byteTable(decode: (share: number) => number): Float64Array {
  return Float64Array.from({ length: 256 }, (_, byte) => decode(byte / 255));
}

/** Bilinear, with each byte decoded by `table` first. Charts keep their UVs clear of the texture's border. */
function readTexture(
  { width, height, data }: Image,
  table: Float64Array,
  u: number,
  v: number,
  out: Float64Array,
): void {
  const left = Math.floor(u * width - 0.5);
  const top = Math.floor(v * height - 0.5);
  const across = u * width - 0.5 - left;
  const down = v * height - 0.5 - top;
  for (let channel = 0; channel < 3; channel++) {
    const upper = 3 * (top * width + left) + channel;
    const lower = upper + 3 * width;
    out[channel] =
      (1 - down) * ((1 - across) * table[data[upper]] + across * table[data[upper + 3]]) +
      down * ((1 - across) * table[data[lower]] + across * table[data[lower + 3]]);
  }
}

/** Writes the unnormalised normal and the linear colour at the cursor's pixel. */
export type Look = (cursor: Cursor, normal: Float64Array, color: Float64Array) => void;

function texturedLook(mesh: TexturedMesh, first: number): Look {
  const linear = byteTable(decodeSrgb);
  const signed = byteTable((share) => 2 * share - 1);
  const [uv, bent, tangent, up] = [0, 1, 2, 3].map(() => new Float64Array(3));
  return (cursor, normal, color) => {
    cursor.blend(mesh.uvs, uv, 2, first);
    cursor.blend(mesh.tangents, tangent, 4, first);
    cursor.blend(mesh.normals, up, 3, first);
    readTexture(mesh.colorTexture, linear, uv[0], uv[1], color);
    readTexture(mesh.normalTexture, signed, uv[0], uv[1], bent);
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      const bitangent = up[next] * tangent[last] - up[last] * tangent[next];
      normal[axis] = bent[0] * tangent[axis] + bent[1] * bitangent + bent[2] * up[axis];
    }
  };
}

/** `first` is the number that the mesh's first vertex has in the raster. */
export function lookOf(mesh: ShownMesh, first: number): Look {
  if ('uvs' in mesh) return texturedLook(mesh, first);
  const { normals, colors } = mesh;
  return (cursor, normal, color) => {
    cursor.blend(normals, normal, 3, first);
    cursor.blend(colors, color, 3, first);
  };
}
