import { buildBody, chooseLevel, InputError, planet } from 'terrella';
import { radial, sphere } from 'terrella/field';
import { expect, test } from 'vitest';
import { BARE } from '../support/bodies.js';
import { chunks, largest, mean, minus, norm } from '../support/points.js';

const ball = planet(BARE);
const SCREEN = { fieldOfView: 1, viewportHeight: 1000 };
const at = (distance, more, body = ball) => chooseLevel(body, { ...SCREEN, distance, ...more });
const fineness = ({ grid, patch }) => (grid - 4) * patch;
/** From far to near, half a percent apart. */
const DISTANCES = Array.from({ length: 1500 }, (_, step) => 1.01 * 1.005 ** (1499 - step));

test('coming nearer never coarsens the level, and passes through every grid', () => {
  let previous;
  const remembering = DISTANCES.map((distance) => (previous = at(distance, { previous })));
  for (const levels of [DISTANCES.map((distance) => at(distance)), remembering]) {
    expect(levels.map(fineness)).toEqual(levels.map(fineness).toSorted((a, b) => a - b));
    expect([...new Set(levels.map(({ grid }) => grid))]).toEqual([8, 12, 16, 24, 32, 48, 64, 96, 128]);
  }
});

test('the choice is clamped, at both ends and by the budget', () => {
  expect(at(1e30)).toEqual({ grid: 8, patch: 1 });
  for (const distance of [0, 0.5, 1, 1.001]) expect(at(distance)).toEqual({ grid: 128, patch: 4 });
  expect(at(0, { maxTriangles: 20_000_000 })).toEqual({ grid: 128, patch: 8 });
  expect(at(0, { maxTriangles: 1 })).toEqual({ grid: 8, patch: 1 });
  const triangles = buildBody(ball, { grid: 24, patch: 1 }).indices.length / 3;
  expect([triangles - 1, triangles].map((maxTriangles) => at(0, { maxTriangles }).grid)).toEqual([16, 24]);
});

test('±1% about a threshold never flips it', () => {
  const thresholds = DISTANCES.filter((distance) => at(distance) !== at(distance * 1.005));
  expect(thresholds).toHaveLength(10);
  for (const distance of thresholds) {
    const [near, far] = [0.99 * distance, 1.01 * 1.005 * distance];
    expect([at(far, { previous: at(near) }), at(near, { previous: at(far) })]).toEqual([at(near), at(far)]);
  }
});

test('nor does it from close above the ground, where 1% of the distance is much of the altitude', () => {
  const coarse = { cellPixels: 150 };
  const thresholds = DISTANCES.filter((distance) => at(distance, coarse) !== at(distance * 1.005, coarse));
  expect(thresholds.filter((distance) => distance < 1.2).length).toBeGreaterThan(0);
  for (const distance of thresholds) {
    const [near, far] = [distance, 1.005 * distance].map((start) => at(start, coarse));
    expect(at(1.01 * distance, { ...coarse, previous: near })).toEqual(near);
    expect(at(0.99 * 1.005 * distance, { ...coarse, previous: far })).toEqual(far);
  }
});

test.each([15, 40, 100])('from %i radii, the nearest cells look about 3 px wide', (distance) => {
  const { positions, indices } = buildBody(ball, at(distance));
  const points = chunks(positions, 3);
  const sides = chunks(indices, 3).flatMap((corners) =>
    corners
      .map((from, side) => norm(minus(points[from], points[corners[(side + 1) % 3]])))
      .toSorted((a, b) => a - b)
      .slice(0, 2),
  );
  const pixels = (mean(sides) / (distance - 1)) * (500 / Math.tan(0.5));
  expect(pixels).toBeGreaterThan(1.4);
  expect(pixels).toBeLessThan(3);
});

test('a body is as large as its sampled heights, not its bounds', () => {
  const asteroid = planet({ preset: 'asteroid' });
  const radius = largest(chunks(buildBody(asteroid, { grid: 48, patch: 1 }).positions, 3).map(norm));
  const proven = -asteroid.field.bound({ min: [-1, -1, -1], max: [1, 1, 1] })[0];
  const disagreements = (body, size) =>
    DISTANCES.filter((distance) => at(size * distance, {}, body) !== at(distance)).length / DISTANCES.length;
  expect(disagreements(asteroid, radius)).toBeLessThan(0.05);
  expect(disagreements(asteroid, proven)).toBeGreaterThan(0.15);
  expect(disagreements(radial(2), 3)).toBeLessThan(0.01);
});

test('any other field is as large as the grid that it is built on', () => {
  for (const distance of [15, 40, 100]) {
    const ratio = fineness(at(50 * distance, {}, sphere({ radius: 50 }))) / fineness(at(distance));
    expect(ratio).toBeGreaterThanOrEqual(1);
    expect(ratio).toBeLessThan(1.7);
  }
});

test('a change of patch keeps the base quads', () => {
  const [coarse, fine] = [1, 4].map((patch) => buildBody(ball, { grid: 12, patch }).positions);
  expect(fine.subarray(0, coarse.length)).toEqual(coarse);
});

test.each([
  [{ distance: -1 }, 'chooseLevel: distance is -1'],
  [{ distance: 2, fieldOfView: 60 }, 'fieldOfView is 60'],
  [{ distance: 2, previous: { grid: 8, patch: 3 } }, 'previous.patch is 3'],
  [{}, 'distance is missing'],
])('%j is refused', (view, message) => {
  expect(() => chooseLevel(ball, { ...SCREEN, ...view })).toThrow(InputError);
  expect(() => chooseLevel(ball, { ...SCREEN, ...view })).toThrow(message);
});
