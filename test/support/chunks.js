import { createHash } from 'node:crypto';

/** Every place from one to another, both included. */
export function placesBetween([x0, y0, z0], [x1, y1, z1]) {
  const places = [];
  for (let z = z0; z <= z1; z++) for (let y = y0; y <= y1; y++) for (let x = x0; x <= x1; x++) places.push([x, y, z]);
  return places;
}

/** From a chunk to each of its 26 neighbours. */
export const STEPS = placesBetween([-1, -1, -1], [1, 1, 1]).filter((step) => step.some(Boolean));

export function fingerprint({ origin, positions, normals, colors, materials, indices }) {
  const hash = createHash('sha256').update(origin.join());
  for (const array of [positions, normals, colors, materials, indices]) hash.update(array);
  return hash.digest('hex');
}

export const triangleCount = (chunks) => [...chunks].reduce((sum, { indices }) => sum + indices.length / 3, 0);

/** A chunk's edges that no triangle of its own runs back along, by the exact positions of their ends. */
export function rimOf({ origin, positions, indices }) {
  const count = positions.length / 3;
  // The edges are kept in a linked list for each lesser end, since a sweep passes millions of them through here.
  const first = new Int32Array(count).fill(-1);
  const [next, lesser, greater, sums] = [0, 1, 2, 3].map(() => new Int32Array(indices.length));
  let edges = 0;
  for (let at = 0; at < indices.length; at++) {
    const from = indices[at];
    const to = indices[at % 3 === 2 ? at - 2 : at + 1];
    const low = Math.min(from, to);
    let edge = first[low];
    while (edge >= 0 && greater[edge] !== Math.max(from, to)) edge = next[edge];
    if (edge < 0) {
      edge = edges++;
      next[edge] = first[low];
      first[low] = edge;
      lesser[edge] = low;
      greater[edge] = Math.max(from, to);
    }
    sums[edge] += Math.sign(to - from);
  }
  const point = (vertex) => origin.map((start, axis) => start + positions[3 * vertex + axis]);
  const rim = [];
  for (let edge = 0; edge < edges; edge++) {
    const turns = sums[edge];
    if (turns === 0) continue;
    const ends = [point(lesser[edge]), point(greater[edge])];
    const [a, b] = ends.map(String);
    rim.push(a < b ? { ends, name: `${a} ${b}`, turns } : { ends, name: `${b} ${a}`, turns: -turns });
  }
  return rim;
}

const rims = new WeakMap();

/** Among edges with both ends inside: how many are open, how many join two chunks, and how many join two levels. */
export function countEdges(chunks, isInside) {
  const edges = new Map();
  for (const chunk of chunks) {
    if (!rims.has(chunk)) rims.set(chunk, rimOf(chunk));
    for (const { name, ends, turns } of rims.get(chunk)) {
      const edge = edges.get(name) ?? { ends, turns: 0, level: chunk.level, isMixed: false };
      edge.turns += turns;
      edge.isMixed ||= edge.level !== chunk.level;
      edges.set(name, edge);
    }
  }
  const inside = [...edges.values()].filter(({ ends }) => ends.every(isInside));
  const joined = inside.filter(({ turns }) => turns === 0);
  return {
    open: inside.length - joined.length,
    joined: joined.length,
    mixed: joined.filter(({ isMixed }) => isMixed).length,
  };
}

export const distanceBetween = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
