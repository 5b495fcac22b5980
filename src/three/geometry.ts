import { Box3, BufferAttribute, BufferGeometry, Sphere, Vector3 } from 'three';
import type { Box } from '../math/vector.ts';

interface Arrays {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Float32Array;
  readonly creases?: Float32Array;
  readonly indices: Uint16Array | Uint32Array;
}

/** With these set, three.js never walks the vertices to find them. */
export function setBounds(geometry: BufferGeometry, { min, max }: Box): void {
  geometry.boundingBox = new Box3(new Vector3(...min), new Vector3(...max));
  geometry.boundingSphere = geometry.boundingBox.getBoundingSphere(new Sphere());
}

/** It shares the arrays. */
export function toGeometry({ positions, normals, colors, creases, indices }: Arrays, box: Box): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('normal', new BufferAttribute(normals, 3))
    .setAttribute('color', new BufferAttribute(colors, 3))
    .setIndex(new BufferAttribute(indices, 1));
  if (creases) geometry.setAttribute('crease', new BufferAttribute(creases, 1));
  setBounds(geometry, box);
  return geometry;
}

export function bytesIn({ attributes, index }: BufferGeometry): number {
  return Object.values(attributes).reduce((sum, { array }) => sum + array.byteLength, index?.array.byteLength ?? 0);
}

export function trianglesIn({ index }: BufferGeometry): number {
  return (index?.count ?? 0) / 3;
}
