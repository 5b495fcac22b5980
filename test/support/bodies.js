// Bodies, and measures of their meshes, that the tests and the longer sweep share.
import { facesOf } from './audit.js';
import { cross, dot, plus, stream, times, unit } from './points.js';

/** All 16 combinations of archetype and switches. */
export const SWITCHES = Array.from({ length: 16 }, (_, bits) => ({
  material: bits & 1 ? 'ice' : 'rock',
  active: !!(bits & 2),
  eroded: !!(bits & 4),
  aeolian: !!(bits & 8),
}));

/** With these options, a dead planet is the unit sphere. */
export const BARE = { relief: { amplitude: 0 }, craters: { layers: 0 } };

/** The size and turn of a box, and a grid for it. */
export function drawBox(seed) {
  const random = stream(seed);
  const size = [0, 1, 2].map(() => 1 + random());
  const axis = unit([0, 1, 2].map(() => random() - 0.5));
  return { size, axis, angle: seed % 8 === 0 ? 0 : 3 * random(), grid: 12 + Math.floor(8 * random()) };
}

/** How many of a box's corners have no vertex, and how many triangles cut through its edges. */
export function boxFaults({ size, axis, angle }, mesh) {
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const [x, y, z] = [0, 1, 2]
    .map((along) => [0, 1, 2].map((other) => +(other === along)))
    .map((v) => plus(plus(times(v, cosine), cross(axis, v), sine), axis, dot(axis, v) * (1 - cosine)));
  const eachInBox = (points, visit) => {
    for (let at = 0; at < points.length; at += 3) {
      visit([x, y, z].map((v) => v[0] * points[at] + v[1] * points[at + 1] + v[2] * points[at + 2]));
    }
  };
  const isOnFace = (coordinate, along) => Math.abs(Math.abs(coordinate) - size[along] / 2) < 1e-4;

  const corners = new Set();
  let cutting = 0;
  eachInBox(mesh.positions, (point) => point.every(isOnFace) && corners.add(point.map(Math.sign).join()));
  eachInBox(facesOf(mesh).centres, (centre) => (cutting += !centre.some(isOnFace)));
  return { missedCorners: 8 - corners.size, cutting };
}
