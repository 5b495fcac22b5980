// Random boolean shapes that are hard to mesh, and a volume to hold their meshes to.
import { buildBody, InputError } from 'terrella';
import * as f from 'terrella/field';
import { audit } from './audit.js';
import { largest, minus, plus, stream, times } from './points.js';

/** Each kind gives a field, and boxes that do not overlap and together hold its solid. */
const KINDS = {
  thin({ between, turned }) {
    const wall = between(0.008, 0.04);
    const shapes = [
      f.box({ size: [between(1, 2), wall, between(1, 2)] }),
      f.sub(f.abs(f.sphere({ radius: between(0.5, 1) })), wall / 2),
      f.subtract(f.box({ size: [1, 1, 1] }), f.box({ size: [1 - 2 * wall, 1, 1 - 2 * wall], center: [0, wall, 0] })),
      f.union(f.sphere({ radius: 0.2 }), f.box({ size: [2.5, 2 * wall, 2 * wall] })),
    ];
    return { field: turned(shapes[Math.floor(between(0, 4))]), boxes: [around([0, 0, 0], 1.5)] };
  },
  touching({ between, turned }) {
    const [width, at] = [Math.round(between(2, 6)) / 8, Math.round(between(-2, 2)) / 8];
    const pair = [-1, 1].map((side) => f.box({ size: [width, 2, 1], center: [at + (side * width) / 2, 0, 0] }));
    const balls = [-1, 1].map((side) => f.sphere({ radius: width, center: [side * width, 0, 0] }));
    const shapes = [f.subtract(f.box({ size: [2.5, 1, 2] }), f.union(...pair)), f.union(...pair), f.union(...balls)];
    return { field: turned(shapes[Math.floor(between(0, 3))]), boxes: [around([0, 0, 0], 1.8)] };
  },
  stretched({ between }) {
    const scale = [between(0.5, 2), between(0.5, 2), between(0.5, 2)].with(Math.floor(between(0, 3)), between(10, 80));
    const bitten = f.subtract(f.sphere(), f.box({ center: [between(0, 1), between(0, 1), between(0, 1)] }));
    const shape = [f.sphere(), bitten, f.torus({ radius: 0.7, tube: 0.25 })][Math.floor(between(0, 3))];
    return { field: f.scale(shape, scale), boxes: [{ min: times(scale, -1), max: scale }] };
  },
  'far apart'({ between, turned }) {
    const parts = [1, between(0.02, 0.3), between(0.02, 1)].map((radius, index) => {
      const center = times([between(1, 1.5), between(-1, 1), between(-1, 1)], index * between(30, 40));
      const shape = between(0, 1) < 0.5 ? f.sphere({ radius }) : turned(f.box({ size: [radius, radius, radius] }));
      return { field: f.translate(shape, center), box: around(center, radius) };
    });
    return { field: f.union(...parts.map(({ field }) => field)), boxes: parts.map(({ box }) => box) };
  },
};

export const KIND_NAMES = Object.keys(KINDS);

function around(center, half) {
  return { min: plus(center, [1, 1, 1], -half), max: plus(center, [1, 1, 1], half) };
}

export function randomSolid(kind, seed) {
  const random = stream(Math.imul(seed, 0x9e3779b1) >>> 0);
  const between = (low, high) => low + (high - low) * random();
  const turned = (field) =>
    between(0, 1) < 0.5 ? field : f.rotate(field, { axis: [between(-1, 1), between(-1, 1), 1], angle: between(0, 3) });
  return KINDS[kind]({ between, turned });
}

/** Counts the solid ones among points that fill a box evenly (Roberts's R3 sequence). */
export function denseVolume(field, { min, max }, count) {
  const [sides, points] = [minus(max, min), new Float32Array(3 * count)];
  [0.8191725133961645, 0.6710436067037893, 0.5497004779019703].forEach((step, axis) => {
    for (let at = 0; at < count; at++) points[3 * at + axis] = min[axis] + sides[axis] * ((step * at) % 1);
  });
  let inside = 0;
  for (const value of field.sample(points)) inside += value < 0;
  return (sides[0] * sides[1] * sides[2] * inside) / count;
}

/** Meshes a random solid. Gives the refusal, or the audit, the error in volume and how many parts have no vertex. */
export function trySolid(kind, seed, options) {
  const { field, boxes } = randomSolid(kind, seed);
  try {
    const mesh = buildBody(field, options);
    const report = audit(mesh);
    const volume = boxes.reduce((sum, box) => sum + denseVolume(field, box, kind === 'thin' ? 6e6 : 5e5), 0);
    const hasVertex = ({ min, max }) => {
      const margin = 0.01 * largest(minus(max, min));
      const within = (at, axis) =>
        mesh.positions[at + axis] > min[axis] - margin && mesh.positions[at + axis] < max[axis] + margin;
      return mesh.creases.some((_, vertex) => within(3 * vertex, 0) && within(3 * vertex, 1) && within(3 * vertex, 2));
    };
    return {
      ...report,
      error: Math.abs(report.volume / volume - 1),
      missing: boxes.filter((box) => !hasVertex(box)).length,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.message };
  }
}
