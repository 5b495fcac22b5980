/** A vertex on a crease is repeated, at the very same position, with a normal for each side. */
export interface Mesh {
  /** x, y, z for each vertex. */
  readonly positions: Float32Array;
  /** The field's own unit normal at each vertex. */
  readonly normals: Float32Array;
  /** Linear RGB for each vertex. */
  readonly colors: Float32Array;
  /** For each vertex, an index into the field's `materials`, which for a planet are `MATERIALS`. */
  readonly materials: Uint8Array;
  /** For each vertex, 1 if it lies on a crease. */
  readonly creases: Uint8Array;
  /** Three vertices for each triangle, counter-clockwise from outside. */
  readonly indices: Uint32Array;
}
