/** Counts a triangle mesh's faults, after welding vertices whose positions are equal. */
export function audit({ positions, indices, normals }) {
  const ids = new Map();
  const words = new Int32Array(Float32Array.from(positions, (coordinate) => coordinate + 0).buffer);
  const welded = Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const key = `${words[3 * vertex]} ${words[3 * vertex + 1]} ${words[3 * vertex + 2]}`;
    return ids.get(key) ?? ids.set(key, ids.size).size - 1;
  });

  const forward = new Float64Array(indices.length);
  const backward = new Float64Array(indices.length);
  const report = { open: 0, pinched: 0, collapsed: 0, folds: 0, volume: 0 };
  for (let first = 0; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const from = welded[indices[first + corner]];
      const to = welded[indices[first + ((corner + 1) % 3)]];
      if (from === to) report.collapsed++;
      forward[first + corner] = from * ids.size + to;
      backward[first + corner] = to * ids.size + from;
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
  return { ...report, badNormals, euler: ids.size - indices.length / 6 };
}

/** What `audit` must find on a radial body, where a triangle that faces the centre is a fold. */
export const SOUND_PLANET = { open: 0, pinched: 0, collapsed: 0, folds: 0, badNormals: 0, euler: 2 };

export function triangulate({ positions, quads }) {
  const indices = [];
  for (let at = 0; at < quads.length; at += 4) indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => quads[at + corner]));
  return { positions, indices };
}
