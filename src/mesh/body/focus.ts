import { cos } from '../../math/portable.ts';
import { addScaled, dot, normalized, vectorAt, type Vector3 } from '../../math/vector.ts';
import type { Net } from '../nets/surface-nets.ts';
import { checkTriangles, type BuildSettings } from './options.ts';

/** The patch size of each quad. A quad is in focus if any corner is, as seen from `centre`. */
export function patchSizes(
  { positions, quads }: Omit<Net, 'quadEdges'>,
  centre: Vector3,
  settings: BuildSettings,
): Uint8Array {
  const { patch, focus } = settings;
  const sizes = new Uint8Array(quads.length / 4).fill(patch);
  if (focus && focus.patch > patch) {
    const towards = normalized(focus.direction);
    const closeness = Float64Array.from({ length: positions.length / 3 }, (_, vertex) =>
      dot(normalized(addScaled(vectorAt(positions, vertex), centre, -1)), towards),
    );
    // However small the radius, the quads around the nearest vertex are taken.
    const nearest = closeness.reduce((a, b) => Math.max(a, b));
    const least = Math.min(nearest, cos(Math.min(focus.radius, Math.PI)));
    quads.forEach((vertex, corner) => {
      if (closeness[vertex] >= least) sizes[corner >> 2] = focus.patch;
    });
  }
  checkTriangles(
    sizes.reduce((triangles, size) => triangles + 2 * size * size, 0),
    settings,
  );
  return sizes;
}
