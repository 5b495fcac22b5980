/** Cuts a mesh into pieces that a renderer can upload a few at a time, and cull one by one. */
import type { Field } from '../../field/field.ts';
import type { Work } from '../../field/program/work.ts';
import type { Box } from '../../math/vector.ts';
import { boxOfPoints, gather } from '../triples.ts';
import { bodyWork } from './body.ts';
import type { Mesh } from './mesh.ts';
import type { BuildOptions } from './options.ts';

export interface Piece extends Pick<Mesh, 'positions' | 'normals' | 'colors'> {
  readonly creases: Float32Array;
  readonly indices: Uint16Array;
  readonly box: Box;
}

/** About 1.7 MB a piece. */
const MOST_VERTICES = 32_768;

/** Triangles keep their order, and a vertex that two pieces share is copied to both. */
function cut(mesh: Mesh): Piece[] {
  const pieces: Piece[] = [];
  const places = new Int32Array(mesh.creases.length).fill(-1);
  const indices = new Uint16Array(mesh.indices.length);
  for (let corner = 0; corner < indices.length;) {
    const first = corner;
    const vertices: number[] = [];
    for (; corner < indices.length && (corner % 3 > 0 || vertices.length + 3 <= MOST_VERTICES); corner++) {
      const vertex = mesh.indices[corner];
      if (places[vertex] < 0) places[vertex] = vertices.push(vertex) - 1;
      indices[corner] = places[vertex];
    }
    for (const vertex of vertices) places[vertex] = -1;
    const positions = gather(mesh.positions, vertices);
    pieces.push({
      positions,
      normals: gather(mesh.normals, vertices),
      colors: gather(mesh.colors, vertices),
      creases: new Float32Array(vertices.map((vertex) => mesh.creases[vertex])),
      indices: indices.slice(first, corner),
      box: boxOfPoints(positions),
    });
  }
  return pieces;
}

export function* piecesWork(field: Field, options: BuildOptions): Work<Piece[]> {
  return cut(yield* bodyWork(field, options));
}
