/** The kinds of mesh that a file can hold. */
import type { Mesh } from '../mesh/body.ts';
import type { Image } from './picture.ts';

/** A shape alone, such as a collider. */
export type BareMesh = Pick<Mesh, 'positions' | 'indices'>;

export type ColoredMesh = Pick<Mesh, 'positions' | 'normals' | 'colors' | 'indices'>;

/** It has no vertex colours, since glTF would multiply them with the texture. */
export interface TexturedMesh extends Pick<Mesh, 'positions' | 'normals' | 'indices'> {
  /** u, v for each vertex, from the top left of the textures. */
  readonly uvs: Float32Array;
  /** x, y, z, 1 for each vertex: the way in which u grows. */
  readonly tangents: Float32Array;
  readonly colorTexture: Image;
  /** Along the tangent, along normal × tangent, and along the normal. */
  readonly normalTexture: Image;
}

export type ShownMesh = ColoredMesh | TexturedMesh;

export interface Part<Kind extends BareMesh = ShownMesh | BareMesh> {
  readonly name: string;
  readonly mesh: Kind;
}
