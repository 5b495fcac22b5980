/** Where two painted solids meet, each side of the crease has its own colour. */
import type { Span, Work } from '../../field/program/work.ts';
import type { Snapped } from '../creases/creases.ts';
import { copyAt, gather } from '../triples.ts';
import type { Surface } from './surface.ts';

/** How far towards the middle of one of its triangles a vertex is painted. On the crease itself, the sides tie. */
const INSET = 0.5;

/** Gives each vertex on a crease the paint of its own side. */
export function* paintCreases({ paint }: Surface, { samples, creases, indices }: Snapped, span: Span): Work<void> {
  if (!paint) return;
  const { positions, normals, colors, materials } = samples;
  const triangleOf = new Map<number, number>();
  indices.forEach((vertex, corner) => creases[vertex] && triangleOf.set(vertex, corner - (corner % 3)));
  const vertices = [...triangleOf.keys()];
  const points = gather(positions, vertices);
  [...triangleOf.values()].forEach((first, index) => {
    for (let axis = 0; axis < 3; axis++) {
      let middle = 0;
      for (let corner = first; corner < first + 3; corner++) middle += positions[3 * indices[corner] + axis] / 3;
      points[3 * index + axis] += INSET * (middle - points[3 * index + axis]);
    }
  });
  const found = yield* paint(points, gather(normals, vertices), span);
  vertices.forEach((vertex, index) => {
    copyAt(found.colors, index, colors, vertex);
    materials[vertex] = found.materials[index];
  });
}
