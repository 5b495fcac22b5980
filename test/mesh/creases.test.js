import { buildBody, planet } from 'terrella';
import * as f from 'terrella/field';
import { describe, expect, test } from 'vitest';
import { audit, countBackward, facesOf, SOUND_PLANET, WATERTIGHT } from '../support/audit.js';
import { BARE, boxFaults, drawBox } from '../support/bodies.js';
import { chunks, degreesBetween, largest, mean, minus, norm, unit } from '../support/points.js';

const withAndWithout = (body, options) => [true, false].map((creases) => buildBody(body, { ...options, creases }));
const flagged = ({ positions, creases }) => chunks(positions, 3).filter((_, vertex) => creases[vertex]);
/** A planet's patch cell, in radians. */
const cellOf = ({ grid, patch }) => 2 / ((grid - 4) * patch);

describe.each([1, 2, 4, 8])('at patch %i', (patch) => {
  const seeds = Array.from({ length: patch === 1 ? 48 : 24 / patch }, (_, seed) => seed);

  test("a turned box's edges are followed and its corners hit, with no fold", () => {
    for (const seed of seeds) {
      const { grid, size, ...turn } = drawBox(seed);
      const field = f.rotate(f.box({ size }), turn);
      const [sharp, blunt] = withAndWithout(field, { grid, patch });
      expect({ seed, ...audit(sharp), ...boxFaults({ size, ...turn }, sharp) }).toMatchObject({
        ...{ seed, ...WATERTIGHT, euler: 2 },
        ...{ missedCorners: 0, cutting: 0 },
      });
      expect(countBackward(field, sharp)).toBe(0);
      expect(boxFaults({ size, ...turn }, blunt).cutting).toBeGreaterThan(20);
    }
  });

  test('a sphere has nothing flagged, and is bit-equal to snapping off', () => {
    for (const body of [f.sphere({ center: [0.3, 0, 0] }), planet(BARE)]) {
      // At grid 6 neighbouring normals are far enough apart to be taken for a crease.
      for (const grid of [6, 9]) {
        const [sharp, blunt] = withAndWithout(body, { grid, patch });
        expect(flagged(sharp)).toEqual([]);
        expect(sharp).toEqual(blunt);
      }
    }
  });
});

test('each triangle of a box is shaded flat, up to its hard edges', () => {
  const worstShading = (mesh) => {
    const [faces, normals] = [chunks(facesOf(mesh).areas, 3), chunks(mesh.normals, 3)];
    return largest(Array.from(mesh.indices, (vertex, at) => degreesBetween(normals[vertex], faces[(at / 3) | 0])));
  };
  const field = f.rotate(f.box({ size: [1, 1.5, 2] }), { axis: [1, 2, 3], angle: 1 });
  const [sharp, blunt] = withAndWithout(field, { grid: 16, patch: 2 }).map(worstShading);
  expect(sharp).toBeLessThan(0.5);
  expect(blunt).toBeGreaterThan(30);
});

const AXIS = unit([0.3, 0.5, 0.8]);
/** Each crease is a circle about the axis, at an angle from it and a distance from the centre. */
const CIRCLES = {
  'a crater rim': {
    body: planet({ ...BARE, placed: { craters: [{ direction: AXIS, radius: 0.5, depth: 0.5, rim: 0.2 }] } }),
    angle: 2 * Math.asin(0.5 / 2),
    radius: 1 + 0.5 * 0.2,
  },
  'a dune crest': {
    body: f.radial(
      ((crest) => f.mul(crest, crest, 0.2))(f.sub(1, f.abs(f.plane({ normal: AXIS, offset: Math.cos(1.1) })))),
    ),
    angle: 1.1,
    radius: 1.2,
  },
};

describe.each(Object.entries(CIRCLES))('%s', (_, { body, angle, radius }) => {
  const beyond = (point) => (degreesBetween(point, AXIS) * Math.PI) / 180 - angle;
  const offCurve = (point) => Math.hypot(radius * beyond(point), norm(point) - radius);

  test.each([1, 2, 4, 8])('lies on its true curve at patch %i, unbroken and unfolded', (patch) => {
    const options = { grid: patch < 8 ? 24 : 16, patch };
    const [sharp, blunt] = withAndWithout(body, options);
    const cell = cellOf(options);
    const straddling = ({ positions, indices }) => {
      const sides = chunks(positions, 3).map((point) => beyond(point) / cell);
      const across = (ends) => ends.some((end) => sides[end] > 0.02) && ends.some((end) => sides[end] < -0.02);
      return chunks(indices, 3).filter(across).length;
    };
    const cellsAround = (2 * Math.PI * Math.sin(angle)) / cell;
    expect(audit(sharp)).toMatchObject(SOUND_PLANET);
    expect(flagged(sharp).length).toBeGreaterThan(cellsAround);
    expect(largest(flagged(sharp).map(offCurve)) / cell).toBeLessThan(0.01);
    expect(straddling(sharp)).toBe(0);
    expect(straddling(blunt)).toBeGreaterThan(cellsAround);

    // Cells differ in size, and each triangle has two sides of one and its diagonal.
    const [before, after] = [blunt, sharp].map(({ positions }) => chunks(positions, 3).map(unit));
    const apart = (a, b) => norm(minus(before[a], before[b]));
    const sides = chunks(blunt.indices, 3).map(
      ([a, b, c]) => [apart(a, b), apart(b, c), apart(c, a)].sort((x, y) => x - y)[1],
    );
    const moves = before.map((point, at) => norm(minus(point, after[at])));
    expect(largest(moves)).toBeLessThan(0.5 * largest(sides));
  });
});

test('eroded Mars has no fold, and its flagged points lie on true creases', () => {
  const [mars, options] = [planet({ preset: 'mars' }), { grid: 32, patch: 8 }];
  const [sharp, blunt] = withAndWithout(mars, options);
  expect(audit(sharp)).toMatchObject(SOUND_PLANET);
  expect(flagged(blunt)).toEqual([]);
  expect(mean(sharp.creases.subarray(0, blunt.creases.length))).toBeLessThan(0.1);

  // At a crease the normal turns by much even over an eighth of a cell.
  const footprint = cellOf(options);
  const isCreased = (point) => {
    const around = [0, 1, 2].flatMap((axis) =>
      [-1, 1].map((side) => point.with(axis, point[axis] + (side * footprint) / 16)),
    );
    const slopes = chunks(mars.field.sampleGradient(around.flat(), { footprint }), 4).map((all) => all.slice(0, 3));
    return +[0, 2, 4].some((at) => degreesBetween(slopes[at], slopes[at + 1]) > 15);
  };
  const some = (points) => points.filter((_, at) => at % Math.floor(points.length / 400) === 0);
  expect(flagged(sharp).length).toBeGreaterThan(400);
  expect(mean(some(flagged(sharp)).map(isCreased))).toBeGreaterThan(0.95);
  expect(mean(some(chunks(blunt.positions, 3)).map(isCreased))).toBeLessThan(0.1);
});

test.each([1, 2, 3, 4])("dune body %i reaches its crests' true height at grid 12, patch 1", (seed) => {
  const height = 0.2;
  const body = planet({ ...BARE, seed, aeolian: true, dunes: { height, sandLevel: -1 } });
  const [sharp, blunt] = withAndWithout(body, { grid: 12, patch: 1 });
  // The crest is height · ((1 − |noise|)² − 0.45), where the noise is zero.
  const shortfalls = (mesh) =>
    chunks(mesh.positions.subarray(0, blunt.positions.length), 3)
      .filter((_, vertex) => sharp.creases[vertex])
      .map((point) => (1 + 0.55 * height - norm(point)) / height);
  expect(audit(sharp)).toMatchObject(SOUND_PLANET);
  expect(shortfalls(sharp).length).toBeGreaterThan(30);
  expect(largest(shortfalls(sharp))).toBeLessThan(0.005);
  expect(mean(shortfalls(blunt))).toBeGreaterThan(0.1);
});
