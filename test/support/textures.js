// Reads images and textured meshes as the glTF specification says a viewer does, sharing no code with the product.
import { decode } from 'fast-png';
import { cross, plus, times, unit } from './points.js';

export const toSrgbByte = (linear) =>
  255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);

export function texel({ width, channels, data }, column, row) {
  const start = channels * (row * width + column);
  return Array.from(data.subarray(start, start + channels));
}

function bilinear(image, [u, v]) {
  const [x, y] = [u * image.width - 0.5, v * image.height - 0.5];
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const mix = (a, b, share) => plus(times(a, 1 - share), b, share);
  const along = (row) => mix(texel(image, left, row), texel(image, left + 1, row), x - left);
  return mix(along(top), along(top + 1), y - top);
}

/** A tangent-space normal's bytes, as a unit vector in the given frame. */
export function bend(bytes, axes) {
  return unit(axes.reduce((sum, axis, place) => plus(sum, axis, bytes[place] / 127.5 - 1), [0, 0, 0]));
}

export const itemAt = (values, width, place) => Array.from(values.subarray(width * place, width * (place + 1)));

export function trianglesOf({ indices }) {
  return Array.from({ length: indices.length / 3 }, (_, triangle) => itemAt(indices, 3, triangle));
}

/** Gives a function from some vertices and their shares to the position, sRGB colour and normal shown there. */
export function viewer({ positions, normals, tangents, uvs, material }) {
  const [colorImage, normalImage] = [material.getBaseColorTexture(), material.getNormalTexture()].map((texture) =>
    decode(texture.getImage()),
  );
  return (vertices, shares) => {
    const blend = (values, width) =>
      vertices.map((vertex, at) => times(itemAt(values, width, vertex), shares[at])).reduce((a, b) => plus(a, b));
    const [uv, normal, [x, y, z, sign]] = [blend(uvs, 2), blend(normals, 3), blend(tangents, 4)];
    return {
      position: blend(positions, 3),
      color: bilinear(colorImage, uv),
      normal: bend(bilinear(normalImage, uv), [[x, y, z], times(cross(normal, [x, y, z]), sign), normal]),
    };
  };
}
