// The distance between two meshes by brute force, with three.js's arithmetic and none of the product's.
import { Triangle, Vector3 } from 'three';

function trianglesOf({ positions, indices }) {
  const corner = (at) => new Vector3().fromArray(positions, 3 * indices[at]);
  return Array.from({ length: indices.length / 3 }, (_, at) => {
    const triangle = new Triangle(corner(3 * at), corner(3 * at + 1), corner(3 * at + 2));
    const middle = triangle.getMidpoint(new Vector3());
    const reach = Math.max(...[triangle.a, triangle.b, triangle.c].map((point) => point.distanceTo(middle)));
    return { triangle, middle, reach };
  });
}

/** The furthest from `to` of some 20,000 points or more, on a lattice over each triangle of `from`. */
function furthest(from, to) {
  const steps = Math.max(2, Math.round(Math.sqrt(40_000 / from.length)));
  const [point, closest] = [new Vector3(), new Vector3()];
  const distanceTo = ({ triangle }) => triangle.closestPointToPoint(point, closest).distanceTo(point);
  let [most, last] = [0, to[0]];
  for (const { triangle } of from) {
    for (let u = 0; u <= steps; u++) {
      for (let v = 0; u + v <= steps; v++) {
        point.copy(triangle.a).multiplyScalar((steps - u - v) / steps);
        point.addScaledVector(triangle.b, u / steps).addScaledVector(triangle.c, v / steps);
        let least = distanceTo(last);
        for (let at = 0; at < to.length && least > most; at++) {
          if (to[at].middle.distanceTo(point) - to[at].reach >= least) continue;
          const distance = distanceTo(to[at]);
          if (distance < least) [least, last] = [distance, to[at]];
        }
        most = Math.max(most, least);
      }
    }
  }
  return most;
}

/** The Hausdorff distance, both ways, as far as samples show it. */
export function distanceBetween(one, other) {
  const [first, second] = [trianglesOf(one), trianglesOf(other)];
  return Math.max(furthest(first, second), furthest(second, first));
}
