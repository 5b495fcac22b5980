// Flies down to a planet and walks over it, and checks the whole mesh after every swap.
import { streamWorld, walk } from 'terrella/world';
import { rimOf } from './chunks.js';

export const times = (vector, factor) => vector.map((part) => part * factor);
export const plus = (a, b, factor = 1) => a.map((part, axis) => part + factor * b[axis]);
export const unit = (vector) => times(vector, 1 / Math.hypot(...vector));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const levelAt = (point, way) => plus(way, unit(point), -dot(way, unit(point)));

/** The poles, and the places where the lattice of heights and the octree have edges and corners. */
export const SITES = {
  'north pole': [0, 1, 0],
  'lattice corner': [1, 1, 1],
  'lattice edge': [-1, 0.3, 1],
  'south pole': [0, -1, 0],
  'far corner': [-1, -1, 1],
};

export function groundOf(world, radius, direction) {
  return world.raycast(times(unit(direction), 1.9 * radius), times(direction, -1)).position;
}

/** How far from the field's surface each vertex within `reach` of a point lies, to first order. */
export function errorsNear(world, chunks, point, reach) {
  const points = [];
  for (const { origin, positions, level } of chunks) {
    for (let at = 0; level === 0 && at < positions.length; at += 3) {
      const vertex = plus(origin, positions.subarray(at, at + 3));
      if (Math.hypot(...plus(vertex, point, -1)) < reach) points.push(...vertex);
    }
  }
  const samples = world.field.sampleGradient(points);
  return Array.from(
    { length: points.length / 3 },
    (_, at) => Math.abs(samples[4 * at + 3]) / Math.hypot(...samples.subarray(4 * at, 4 * at + 3)),
  );
}

/** The volume that a chunk's triangles add to that of a closed mesh around the origin. */
function volumeOf({ origin: [x, y, z], positions: at, indices }) {
  let volume = 0;
  for (let end = 0; end < indices.length; end++) {
    // Each corner gives one term of its triangle's triple product.
    const a = 3 * indices[end];
    const b = 3 * indices[end % 3 === 2 ? end - 2 : end + 1];
    const c = 3 * indices[end % 3 === 0 ? end + 2 : end - 1];
    volume += (x + at[a]) * ((y + at[b + 1]) * (z + at[c + 2]) - (z + at[b + 2]) * (y + at[c + 1]));
  }
  return volume / 6;
}

/** Keeps the open edges and the volume of what is shown. A closed mesh of the right volume is a whole planet, once. */
export function watchMesh() {
  const [shown, open] = [new Map(), new Map()];
  const mesh = { shown, open, volume: 0 };
  const count = ({ rim, volume }, sign) => {
    mesh.volume += sign * volume;
    for (const { name, turns } of rim) {
      const sum = (open.get(name) ?? 0) + sign * turns;
      if (sum === 0) open.delete(name);
      else open.set(name, sum);
    }
  };
  mesh.apply = ({ add, remove }) => {
    for (const chunk of remove) count(shown.get(chunk), -1);
    for (const chunk of remove) shown.delete(chunk);
    for (const chunk of add) shown.set(chunk, { rim: rimOf(chunk), volume: volumeOf(chunk) });
    for (const chunk of add) count(shown.get(chunk), 1);
  };
  return mesh;
}

/** Descends from ten radii over a direction, and walks `distance` metres from there. */
export async function land(world, { radius, direction, distance, ...options }) {
  const report = { swaps: 0, openEdges: 0, volumeChange: 0, bytes: 0, walked: 0, errors: [] };
  const mesh = watchMesh();
  let [firstVolume, onNextSwap] = [];
  const onSwap = (swap) => {
    mesh.apply(swap);
    report.swaps++;
    report.openEdges += mesh.open.size;
    report.volumeChange = Math.max(report.volumeChange, Math.abs(mesh.volume / (firstVolume ??= mesh.volume) - 1));
    report.bytes = Math.max(report.bytes, stream.stats().bytes);
    onNextSwap?.();
  };
  const stream = streamWorld(world, { ...options, onSwap });
  // The viewer moves on before the stream has caught up, as a player does.
  const moveTo = (point) => {
    stream.update([point]);
    return Promise.race([stream.settled(), new Promise((resolve) => (onNextSwap = resolve))]);
  };
  const measure = async (point) => {
    await stream.settled();
    report.errors = report.errors.concat(errorsNear(world, mesh.shown.keys(), point, 12));
  };

  const ground = groundOf(world, radius, direction);
  for (let height = 10 * radius; height > 1; height /= 2) await moveTo(plus(ground, unit(ground), height));
  await measure(ground);

  let [state, heading] = [{ position: plus(ground, unit(ground), 0.5) }, [0.8, 0.1, 0.6]];
  for (let leg = 1; report.walked < distance && leg < distance; leg++) {
    const from = state.position;
    heading = unit(levelAt(from, heading));
    state = walk(world, state, { move: times(heading, 6) }, 1);
    const covered = Math.hypot(...plus(state.position, from, -1));
    report.walked += covered;
    // It turns away from a cliff.
    if (covered < 3) heading = plus(cross(unit(from), heading), heading, -0.3);
    await moveTo(plus(state.position, unit(from), 1.7));
    if (leg % 20 === 0) await measure(state.position);
  }
  await measure(state.position);
  const result = { ...report, volume: mesh.volume, errors: report.errors.sort((a, b) => a - b) };
  stream.dispose();
  return result;
}

/** Follows a path with `walk` under any gravity, with no jump, and gives where the feet end. */
export function followOnPlanet(world, path) {
  let [state, next] = [{ position: path[0], grounded: true }, 1];
  for (let ticks = 0; next < path.length && ticks < 12 * path.length;) {
    const way = levelAt(state.position, plus(path[next], state.position, -1));
    if (Math.hypot(...way) < 0.2) next++;
    else [state, ticks] = [walk(world, state, { move: times(unit(way), 4) }, 1 / 30), ticks + 1];
  }
  return state.position;
}
