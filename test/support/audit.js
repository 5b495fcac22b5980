import { chunks, cross, dot, largest, least } from './points.js';

/** Gives every distinct position a number, and each vertex the number of its position. */
function weld(positions) {
  const slots = new Int32Array(2 ** Math.ceil(Math.log2(positions.length + 1))).fill(-1);
  const words = new Int32Array(new Float32Array(positions).map((coordinate) => coordinate + 0).buffer);
  const welded = new Uint32Array(positions.length / 3);
  let distinct = 0;
  for (let at = 0; at < words.length; at += 3) {
    const hash = Math.imul(words[at] ^ Math.imul(words[at + 1] ^ Math.imul(words[at + 2], 92821), 68917), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & (slots.length - 1);
    const differs = (other) => [0, 1, 2].some((axis) => words[other + axis] !== words[at + axis]);
    while (slots[slot] >= 0 && differs(slots[slot])) slot = (slot + 1) & (slots.length - 1);
    welded[at / 3] = slots[slot] < 0 ? distinct++ : welded[slots[slot] / 3];
    slots[slot] = at;
  }
  return { welded, distinct };
}

/** Counts a triangle mesh's faults, after welding vertices whose positions are equal. */
export function audit({ positions, indices, normals }) {
  const { welded, distinct } = weld(positions);
  const forward = new Float64Array(indices.length);
  const backward = new Float64Array(indices.length);
  const report = { open: 0, pinched: 0, collapsed: 0, folds: 0, volume: 0 };
  for (let first = 0; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const from = welded[indices[first + corner]];
      const to = welded[indices[first + ((corner + 1) % 3)]];
      if (from === to) report.collapsed++;
      forward[first + corner] = from * distinct + to;
      backward[first + corner] = to * distinct + from;
    }
    const [a, b, c] = [3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]];
    const p = positions;
    const determinant =
      p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) +
      p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) +
      p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c]);
    if (!(determinant > 0)) report.folds++;
    report.volume += determinant / 6;
  }
  forward.sort();
  backward.sort();
  forward.forEach((edge, at) => {
    if (edge !== backward[at]) report.open++;
    if (edge === forward[at - 1]) report.pinched++;
  });

  let badNormals = 0;
  for (let at = 0; normals && at < normals.length; at += 3) {
    if (!(Math.abs(Math.hypot(normals[at], normals[at + 1], normals[at + 2]) - 1) < 1e-4)) badNormals++;
  }
  return { ...report, badNormals, euler: distinct - indices.length / 6 };
}

/** What `audit` must find on a radial body, where a triangle that faces the centre is a fold. */
export const SOUND_PLANET = { open: 0, pinched: 0, collapsed: 0, folds: 0, badNormals: 0, euler: 2 };

/** What it must find on any other body. */
export const WATERTIGHT = { open: 0, pinched: 0, collapsed: 0, badNormals: 0 };

/** How far each vertex lies from the surface, as |f| / |∇f|. */
export function distancesFrom(field, { positions }, footprint) {
  const samples = field.sampleGradient(positions, { footprint });
  return new Float64Array(positions.length / 3).map(
    (_, at) => Math.abs(samples[4 * at + 3]) / Math.hypot(samples[4 * at], samples[4 * at + 1], samples[4 * at + 2]),
  );
}

/** The centre of each triangle, and twice its area vector, as flat triples. */
export function facesOf({ positions: p, indices }) {
  const [centres, areas] = [new Float32Array(indices.length), new Float64Array(indices.length)];
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    for (let x = 0, y = 1, z = 2; x < 3; x++, y = z, z = (z + 1) % 3) {
      centres[at + x] = (p[a + x] + p[b + x] + p[c + x]) / 3;
      areas[at + x] = (p[b + y] - p[a + y]) * (p[c + z] - p[a + z]) - (p[b + z] - p[a + z]) * (p[c + y] - p[a + y]);
    }
  }
  return { centres, areas };
}

/** How many triangles face against the field's gradient at their centres. */
export function countBackward(field, mesh, footprint) {
  const { centres, areas } = facesOf(mesh);
  const slopes = field.sampleGradient(centres, { footprint });
  let backward = 0;
  for (let at = 0, slope = 0; at < areas.length; at += 3, slope += 4) {
    if (!(areas[at] * slopes[slope] + areas[at + 1] * slopes[slope + 1] + areas[at + 2] * slopes[slope + 2] > 0))
      backward++;
  }
  return backward;
}

export function triangulate({ positions, quads }) {
  const indices = [];
  for (let at = 0; at < quads.length; at += 4) indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => quads[at + corner]));
  return { positions, indices };
}

/** How many pairs of triangles pass through each other, by signed volumes, among those whose boxes overlap. */
export function countCrossings({ positions, indices }) {
  const { welded } = weld(positions);
  const signedVolume = (a, b, c, d) => {
    const [u, v, w] = [b, c, d].map((to) =>
      [0, 1, 2].map((axis) => positions[3 * to + axis] - positions[3 * a + axis]),
    );
    return Math.sign(dot(cross(u, v), w));
  };
  const pierces = (one, [a, b, c]) =>
    one.some((from, side) => {
      const to = one[(side + 1) % 3];
      if ([a, b, c].some((point) => welded[point] === welded[from] || welded[point] === welded[to])) return false;
      if (signedVolume(a, b, c, from) * signedVolume(a, b, c, to) >= 0) return false;
      return Math.abs(signedVolume(from, to, a, b) + signedVolume(from, to, b, c) + signedVolume(from, to, c, a)) === 3;
    });
  const triangles = chunks(indices, 3)
    .map((points) => {
      const along = [0, 1, 2].map((axis) => points.map((point) => positions[3 * point + axis]));
      return { points, min: along.map(least), max: along.map(largest) };
    })
    .sort((a, b) => a.min[0] - b.min[0]);
  let count = 0;
  triangles.forEach(({ points, min, max }, index) => {
    for (let next = index + 1; next < triangles.length && triangles[next].min[0] <= max[0]; next++) {
      const other = triangles[next];
      if (other.min[1] > max[1] || other.max[1] < min[1] || other.min[2] > max[2] || other.max[2] < min[2]) continue;
      if (pierces(points, other.points) || pierces(other.points, points)) count++;
    }
  });
  return count;
}
