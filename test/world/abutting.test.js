import { caveWorld } from 'terrella/caves';
import * as f from 'terrella/field';
import { buildChunk, fieldWorld } from 'terrella/world';
import { describe, expect, test } from 'vitest';
import { placesBetween } from '../support/chunks.js';
import { chunks, plus } from '../support/points.js';

const AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const DOWN = [0, -1, 0];
const box = (center, mode = 'dig', size = [2, 2, 2]) => ({ brush: 'box', mode, center, size });
const tunnels = caveWorld({ seed: 7, strata: ['tunnels'] });
const flat = fieldWorld(f.plane());

/** The vertices of the chunks around a point that lie within `reach` of it along each axis. */
function verticesNear(world, point, reach) {
  const [least, greatest] = [-1, 1].map((side) => point.map((part) => Math.floor((part + side * (reach + 0.5)) / 8)));
  return placesBetween(least, greatest)
    .map((place) => buildChunk(world, { place }))
    .flatMap(({ origin, positions }) => chunks(positions, 3).map((vertex) => plus(vertex, origin)))
    .filter((vertex) => vertex.every((part, axis) => Math.abs(part - point[axis]) < reach));
}

test('a sphere passes from one dig into the next, and stops at its far wall', () => {
  const dug = tunnels.edit([box([3.1, -396, 4]), box([5.1, -396, 4])]);
  const whole = tunnels.edit(box([4.1, -396, 4], 'dig', [4, 2, 2]));
  const [distance, expected] = [dug, whole].map((world) => world.sweepSphere([2.6, -396, 4], [1, 0, 0], 0.34).distance);
  expect(distance).toBeCloseTo(3.155, 2);
  expect(distance).toBeCloseTo(expected, 4);
});

describe.each([
  ['a cave world', tunnels],
  ['a field world', flat],
])('in %s', (_, world) => {
  describe.each([
    [[3, -396, 4]],
    [[3.1, -396.3, 4.7]],
    [[255.3, -511.1, -1023.7]],
    [[80_001, -396, -5001]],
    [[80_000.3, -396.1, 4.1]],
  ])('two digs that share a face, from %j,', (center) => {
    // Float32 steps by 8 mm at 80 km.
    const error = Math.max(1e-3, 2e-7 * center[0]);

    test.each(AXES)('are one room along [%i, %i, %i]', (...axis) => {
      const dug = world.edit([box(center), box(plus(center, axis, 2))]);
      expect(Math.abs(dug.raycast(center, axis).distance - 3)).toBeLessThan(error);
      for (const radius of [0.05, 0.34, 0.9]) {
        const { distance } = dug.sweepSphere(center, axis, radius);
        expect(Math.abs(distance - (3 - radius - 0.003))).toBeLessThan(0.003 + error);
      }
      expect(verticesNear(dug, plus(center, axis), 0.7)).toEqual([]);
    });
  });

  test('eight digs leave nothing at the edges and the corner that they share', () => {
    const centers = placesBetween([0, 0, 0], [1, 1, 1]).map((step) => plus([3, -397, 3], step, 2));
    const dug = world.edit(centers.map((center) => box(center)));
    expect(verticesNear(dug, [4, -396, 4], 1.7)).toEqual([]);
    expect(dug.raycast([4, -396, 4], DOWN).distance).toBeCloseTo(2, 3);
    expect(dug.sweepSphere([3, -397, 3], [1, 1, 1], 0.34).distance).toBeCloseTo(2.655 * Math.sqrt(3), 2);
  });

  test('a sphere rolls over the join with a millimetre to spare', () => {
    const dug = world.edit([box([3, -396, 4]), box([5, -396, 4])]);
    const start = [2.6, -397 + 0.341, 4];
    expect(dug.sweepSphere(start, [1, 0, 0], 0.34, { maxDistance: 2.5 })).toBeUndefined();
  });

  test('a wall of a centimetre between two digs still stands, however far out along the other axes', () => {
    for (const z of [4, 80_000]) {
      const dug = world.edit([box([3, -396, z]), box([5.01, -396, z])]);
      expect(dug.field.sample([4.0005, -396, z, 4.0095, -396, z]).every((value) => value < 0)).toBe(true);
      expect(dug.sweepSphere([3, -396, z], [1, 0, 0], 0.34).distance).toBeCloseTo(0.655, 2);
    }
  });

  test.each([
    box([4, 20, 4]),
    { brush: 'sphere', center: [4, 20, 4], radius: 1 },
    { brush: 'capsule', from: [3, 20, 4], to: [5, 20, 4], radius: 1 },
  ])('a $brush that is filled and then dug leaves no shell', (brush) => {
    const [fill, dig] = ['fill', 'dig'].map((mode) => ({ ...brush, mode }));
    for (const edits of [
      [fill, dig],
      [fill, fill, dig],
      [fill, dig, fill, dig],
    ]) {
      const cleared = world.edit(edits);
      expect(verticesNear(cleared, [4, 20, 4], 3)).toEqual([]);
      expect(cleared.raycast([4, 23, 4], DOWN, { maxDistance: 6 })).toBeUndefined();
      expect(cleared.sweepSphere([4, 23, 4], DOWN, 0.34, { maxDistance: 6 })).toBeUndefined();
    }
  });

  test('two fills that share a face have no air between them, however their centres round', () => {
    for (let step = 0; step < 40; step++) {
      const x = 254.9 + step / 37;
      const filled = world.edit([0, 1.3].map((offset) => box([x + offset, 20, 4], 'fill', [1.3, 2, 2])));
      const across = Array.from({ length: 21 }, (_, at) => [x + 0.65 + (at - 10) * 1e-5, 20, 4]);
      expect(Math.max(...filled.field.sample(across.flat()))).toBeLessThan(0);
    }
  });

  test('the floor of digs that overlap keeps its height and its normal', () => {
    const dug = world.edit([3, 3, 3.5, 4].map((x) => box([x, -396, 4])));
    for (const { position, normal } of [
      dug.raycast([3.6, -396, 4], DOWN),
      dug.sweepSphere([3.6, -396, 4], DOWN, 0.34),
    ]) {
      expect(position[1]).toBeCloseTo(-397, 3);
      expect(normal[1]).toBeCloseTo(1, 6);
    }
  });
});

test('a dig that reaches just up to the ground has no lid', () => {
  const dug = flat.edit(box([4, -1, 4]));
  expect(verticesNear(dug, [4, 0, 4], 0.7)).toEqual([]);
  expect(dug.raycast([4, 2, 4], DOWN).distance).toBeCloseTo(4, 3);
  expect(dug.sweepSphere([4, 2, 4], DOWN, 0.34).distance).toBeCloseTo(3.655, 3);
});

test.each([0.1, 1, 10])('a dig opens into a room that it abuts, in a field of slope %d', (slope) => {
  const room = f.translate(f.box({ size: [4, 4, 4] }), [2, 4, 4]);
  const dug = fieldWorld(f.mul(room, -slope)).edit(box([5, 4, 4]));
  expect(verticesNear(dug, [4, 4, 4], 0.7)).toEqual([]);
  expect(dug.sweepSphere([2, 4, 4], [1, 0, 0], 0.34).distance).toBeCloseTo(3.655, 3);
  expect(dug.sweepSphere([5, 4, 4], [-1, 0, 0], 0.34).distance).toBeCloseTo(4.655, 3);
});
