import { CAVE_MATERIALS, caveWorld } from 'terrella/caves';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/random.ts';

const along = (origin, direction, distance) => origin.map((part, axis) => part + direction[axis] * distance);
const plain = caveWorld({ seed: 11, strata: ['surface', 'tunnels'] });
const DOWN = [0, -1, 0];

/** Points that fill a ball: shells of evenly spread directions, the outermost on its surface. */
function ball(center, radius, count = 1500) {
  const points = [];
  for (const [share, many] of [
    [1, count],
    [0.7, count / 5],
    [0.3, count / 25],
  ]) {
    for (let at = 0; at < many; at++) {
      const y = 1 - (2 * at + 1) / many;
      const [ring, turn] = [Math.sqrt(1 - y * y), at * 2.399963];
      points.push(...along(center, [ring * Math.cos(turn), y, ring * Math.sin(turn)], radius * share));
    }
  }
  return points;
}

const touches = (world, points) => world.field.sample(points).some((value) => value <= 0);

/** Rays from the tunnels' open air about some x, in a world with digs and fills in their way. */
function scene(x, count) {
  const random = new Random(x, 'rays');
  const { top, bottom } = plain.strata[1];
  const points = Array.from({ length: 300 * count }, () => [
    x + random.between(-30, 30),
    random.between(bottom, top),
    random.between(-30, 30),
  ]);
  const values = plain.field.sample(points.flat());
  const rays = points
    .filter((_, at) => values[at] > 1)
    .slice(0, count)
    .map((origin) => ({ origin, direction: random.unitVector(3) }));
  const edits = rays.slice(0, count / 2).map(({ origin, direction }, at) => {
    const center = along(origin, direction, 2);
    if (at % 3 === 0) return { brush: 'sphere', center, radius: 2 };
    if (at % 3 === 1) return { brush: 'box', mode: 'fill', center, size: [0.6, 0.1, 0.8] };
    return { brush: 'capsule', mode: 'fill', from: along(center, DOWN, 1), to: along(center, DOWN, -1), radius: 0.06 };
  });
  expect(rays).toHaveLength(count);
  return { world: plain.edit(edits), rays };
}

// Float32 positions are 8 mm apart at 100 km.
describe.each([
  { x: 0, slack: 0.003 },
  { x: 99_900, slack: 0.015 },
])('$x m out', ({ x, slack }) => {
  test('a ray stops at the first rock that dense samples find', () => {
    const { world, rays } = scene(x, 120);
    let hits = 0;
    for (const { origin, direction } of rays) {
      const hit = world.raycast(origin, direction, { maxDistance: 20 });
      const clear = (hit?.distance ?? 20) - 4 * slack;
      const before = Array.from({ length: Math.max(0, clear / 0.005) }, (_, at) =>
        along(origin, direction, at * 0.005),
      );
      expect(touches(world, before.flat())).toBe(false);
      if (!hit?.distance) continue;
      hits++;
      const [gx, gy, gz, value] = world.field.sampleGradient(hit.position);
      const slope = Math.hypot(gx, gy, gz);
      expect(value).toBeLessThanOrEqual(0);
      expect(-value / slope).toBeLessThan(slack);
      expect((gx * hit.normal[0] + gy * hit.normal[1] + gz * hit.normal[2]) / slope).toBeCloseTo(1, 4);
      expect(CAVE_MATERIALS).toContain(hit.material);
    }
    expect(hits).toBeGreaterThan(100);
  });

  test('a swept sphere meets no rock on its way, and stops against some', () => {
    const { world, rays } = scene(x, 48);
    let hits = 0;
    rays.forEach(({ origin, direction }, at) => {
      const radius = [0.34, 0.1, 0.7, 0.34][at % 4];
      const hit = world.sweepSphere(origin, direction, radius, { maxDistance: 10 });
      const end = hit?.distance ?? 10;
      const stops = Array.from({ length: Math.ceil(end / 0.15) }, (_, back) => end - 0.15 * back);
      const swept = stops.flatMap((distance, back) =>
        ball(along(origin, direction, distance), radius - slack, back ? 150 : 3000),
      );
      expect(touches(world, swept)).toBe(false);
      if (!hit?.distance) return;
      hits++;
      expect(Math.abs(Math.hypot(...along(hit.position, hit.center, -1)) - radius)).toBeLessThan(0.006);
      expect(touches(world, ball(hit.position, 2 * slack, 100))).toBe(true);
    });
    expect(hits).toBeGreaterThan(36);
  });
});

describe('in a box of air', () => {
  const room = plain.edit([
    { brush: 'box', center: [0, -300, 0], size: [40, 10, 40] },
    { brush: 'box', mode: 'fill', center: [12, -300, 0], size: [0.01, 10, 4] },
    { brush: 'sphere', mode: 'fill', center: [-9, -300, 0.3], radius: 0.01 },
  ]);

  test('a wall and a bead a centimetre thick are met', () => {
    expect(room.raycast([0.03, -300, 0], [7, 0, 0]).distance).toBeCloseTo(11.965, 3);
    expect(room.sweepSphere([0, -300, 0], [1, 0, 0], 2).distance).toBeCloseTo(9.99, 2);
    expect(room.sweepSphere([0, -300, 0], [-1, 0, 0], 0.34).distance).toBeCloseTo(9 - Math.sqrt(0.355 ** 2 - 0.09), 1);
    expect(room.sweepSphere([0, -300, 0], [-1, 0, 0], 0.27).distance).toBeCloseTo(19.725, 2);
  });

  test('a sphere that has stopped can slide or leave, but not go on', () => {
    const { center, normal } = room.sweepSphere([0, -300, 5], [0.3, -1, 0], 0.34);
    expect(normal).toEqual([0, 1, 0]);
    expect(room.sweepSphere(center, [0, 0, 1], 0.34, { maxDistance: 3 })).toBeUndefined();
    expect(room.sweepSphere(center, normal, 0.34, { maxDistance: 3 })).toBeUndefined();
    expect(room.sweepSphere(center, DOWN, 0.34).distance).toBeLessThan(0.005);
  });

  test('nothing beyond maxDistance is hit, and a start in rock hits at once', () => {
    expect(room.raycast([0, -300, 0], DOWN, { maxDistance: 4.99 })).toBeUndefined();
    expect(room.sweepSphere([0, -300, 0], DOWN, 1, { maxDistance: 3.99 })).toBeUndefined();
    expect(room.raycast([0, -400, 0], DOWN)).toMatchObject({ distance: 0, material: 'bedrock' });
    expect(room.sweepSphere([0, -304.8, 0], [0, 1, 0], 0.34, { maxDistance: 0 }).distance).toBe(0);
  });
});

test('a long ray crosses the sky, meets what was put there, and ends with the world', () => {
  const near = plain.raycast([5, 1, 5], DOWN);
  expect(plain.raycast([5, 90_001, 5], DOWN).distance - 90_000).toBeCloseTo(near.distance, 2);
  expect(plain.raycast([0, 50, 0], [1, 0, 0])).toBeUndefined();
  const balloon = plain.edit({ brush: 'sphere', mode: 'fill', center: [70_000, 50, 0], radius: 1 });
  expect(balloon.raycast([0, 50, 0], [1, 0, 0]).distance).toBeCloseTo(69_999, 1);
});

describe('spawnPoint', () => {
  function expectStanding(world, feet) {
    const at = (height) => along(feet, DOWN, -height);
    expect(
      touches(
        world,
        [0.34, 0.6, 0.88, 1.15, 1.42].flatMap((height) => ball(at(height), 0.34)),
      ),
    ).toBe(false);
    expect(touches(world, at(-0.1))).toBe(true);
  }

  test.each([0, 1])('stands the capsule on a dry floor of stratum %i', (stratum) => {
    const feet = plain.spawnPoint({ stratum });
    const { top, bottom, waterLevel: water = bottom } = plain.strata[stratum];
    expectStanding(plain, feet);
    expect(feet[1]).toBeGreaterThan(water);
    expect(feet[1]).toBeLessThan(top);
  });

  const { hub, arrival, bottom } = plain.strata[1];
  const rock = { brush: 'box', mode: 'fill', center: hub, size: [300, 28, 300] };
  const hall = { brush: 'box', center: hub, size: [200, 6, 4] };

  test('passes over a nearer floor that is sealed off', () => {
    const world = plain.edit([
      rock,
      { ...hall, center: along(arrival, DOWN, 0) },
      { brush: 'box', center: hub, size: [4, 4, 4] },
    ]);
    const feet = world.spawnPoint({ stratum: 1 });
    expectStanding(world, feet);
    expect(Math.hypot(...along(feet, hub, -1))).toBeGreaterThan(4);
  });

  test('prefers a dry ledge, and wades if there is none', () => {
    const flooded = caveWorld({
      seed: 11,
      strata: ['surface', { archetype: 'tunnels', water: hub[1] - bottom - 2 }],
    }).edit([rock, hall]);
    expect(flooded.spawnPoint({ stratum: 1 })[1]).toBeCloseTo(hub[1] - 3, 1);
    const ledge = { brush: 'box', mode: 'fill', center: [16, hub[1] - 3, 0], size: [4, 4, 4] };
    expect(flooded.edit(ledge).spawnPoint({ stratum: 1 })[1]).toBeCloseTo(hub[1] - 1, 1);
  });

  test('says so when there is nowhere to stand', () => {
    const filled = plain.edit({ ...rock, size: [300, 60, 300] });
    expect(() => filled.spawnPoint({ stratum: 1 })).toThrow('spawnPoint: stratum "tunnels" has no level floor');
  });
});

test.each([
  [() => plain.raycast([0, Infinity, 0], DOWN), 'raycast: origin is [0, Infinity, 0]; expected [x, y, z]'],
  [() => plain.raycast([0, 0, 0], [0, 0, 0]), 'direction is [0, 0, 0]; expected [x, y, z], not all zero'],
  [() => plain.sweepSphere([0, 0, 0], DOWN), 'sweepSphere: radius is missing; expected a number from 0.01 to 4'],
  [() => plain.spawnPoint({ stratum: 2 }), 'spawnPoint: stratum is 2; expected a whole number from 0 to 1'],
])('bad query %# is refused', (query, message) => {
  expect(query).toThrow(message);
});
