// Rays and sweeps on fields that are not distances, against dense sampling and closed forms.
import { planet } from 'terrella';
import { caveWorld } from 'terrella/caves';
import * as f from 'terrella/field';
import { floor } from 'terrella/kernel';
import { fieldWorld } from 'terrella/world';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Program } from '../../src/field/program/program.ts';
import { HEIGHT, hillsWithArch } from '../support/hills.js';
import { directions, largest, minus, norm, plus, scattered, times } from '../support/points.js';

afterEach(() => vi.restoreAllMocks());

const wall = f.box({ size: [0.04, 60, 60], center: [3, 0, 0] });
/** Each has a field, and the middle of where queries start. */
const SCENES = {
  'hills with an arch': [hillsWithArch(), [0, HEIGHT.sample([0, 0, 0])[0] + 4, 0]],
  'hills 80 km out': [hillsWithArch(80_000, 0), [80_000, HEIGHT.sample([80_000, 0, 0])[0] + 4, 0]],
  'noise caves': [f.add(f.fbm({ seed: 4, frequency: 0.12 }), 0.25), [0, 0, 0]],
  'a thin wall over far flatter ground': [
    f.union(f.mul(f.heightfield(f.simplex({ frequency: 0.1 })), 0.01), wall),
    [0, 3, 0],
  ],
  'stepped cells': [f.heightfield(f.mul(f.cellular({ output: 'id', dimensions: 2, frequency: 0.3 }), 4)), [0, 7, 0]],
  'a carved moon': [
    f.subtract(f.scale(planet({ preset: 'moon' }).field, 6), f.sphere({ radius: 4, center: [0, 6, 0] })),
    [0, 4, 0],
  ],
};
const REACH = 14;

/** Starts that are well clear of the solid. */
function startsIn(field, middle, count, room) {
  const ball = directions(200).flatMap((way) => [0.3, 0.7, 1].map((share) => times(way, share * room)));
  const isClear = (start) => field.sample(ball.flatMap((offset) => plus(start, offset))).every((value) => value > 0);
  return scattered(4 * count, 5, 9)
    .map((offset) => plus(middle, offset))
    .filter(isClear)
    .slice(0, count);
}

/** Counts the points and boxes that kernels are run on. */
function watchWork() {
  const run = vi.spyOn(Program.prototype, 'run');
  return () =>
    run.mock.calls.splice(0).reduce((sum, [spec, , [input]]) => sum + input.length / spec.signature.inputs[0], 0);
}

describe.each(Object.entries(SCENES))('%s', (_, [shape, middle]) => {
  // Far out, float32 positions are 8 mm apart.
  const rounding = 2.5e-7 * middle[0];

  test.each([1, 10, 0.1])('rays agree with dense sampling, on the field times %f', (steepness) => {
    const [field, step] = [f.mul(shape, steepness), 0.002];
    const starts = startsIn(shape, middle, 60, 0.05);
    let hits = 0;
    directions(starts.length, 3).forEach((way, index) => {
      const along = Array.from({ length: REACH / step }, (_, at) => plus(starts[index], way, at * step));
      const first = field.sample(along.flat()).findIndex((value) => value <= 0);
      const hit = field.raycast(starts[index], way, { maxDistance: REACH - step });
      if (first < 0) return expect(hit).toBeUndefined();
      hits++;
      expect(Math.abs(hit.distance - (first - 0.5) * step)).toBeLessThan(0.51 * step + 2 * rounding);
      expect(field.sample(hit.position)[0]).toBeLessThanOrEqual(0);
    });
    expect(hits).toBeGreaterThan(10);
  });

  test.each([1, 10, 0.1])('sweeps agree with dense sampling, on the field times %f', (steepness) => {
    const [field, radius] = [f.mul(shape, steepness), 0.5];
    const skin = directions(1500, 5).map((way) => times(way, 0.96 * radius - rounding));
    const starts = startsIn(shape, middle, 40, 1.2 * radius);
    let hits = 0;
    directions(starts.length, 4).forEach((way, index) => {
      const hit = field.sweepSphere(starts[index], way, radius, { maxDistance: REACH });
      // Nothing lies inside the sphere anywhere on its way, and where it stops it touches the solid.
      const end = hit?.distance ?? REACH;
      for (let back = 0; back <= end; back += back < 0.2 ? 0.04 : 0.3) {
        const center = plus(starts[index], way, end - back);
        expect(field.sample(skin.flatMap((offset) => plus(center, offset))).findIndex((value) => value <= 0)).toBe(-1);
      }
      if (!hit) return;
      hits++;
      expect(Math.abs(norm(minus(hit.position, hit.center)) - radius)).toBeLessThan(0.0051);
      const around = directions(60).flatMap((offset) => plus(hit.position, offset, 0.003 + rounding));
      expect(field.sample([...hit.position, ...around]).some((value) => value <= 0)).toBe(true);
    });
    expect(hits).toBeGreaterThan(4);
  });

  test('a flatter or steeper field costs no more', () => {
    const [starts, ways, work] = [startsIn(shape, middle, 12, 0.6), directions(12, 3), watchWork()];
    const costs = [1, 0.1, 10, 0.001].map((steepness) => {
      const field = f.mul(shape, steepness);
      work();
      starts.forEach((start, index) => {
        field.raycast(start, ways[index], { maxDistance: REACH });
        field.sweepSphere(start, ways[index], 0.5, { maxDistance: REACH });
      });
      return work();
    });
    expect(costs[0]).toBeGreaterThan(0);
    expect(largest(costs) / costs[0]).toBeLessThan(1.1);
  });
});

test.each([1e-3, 1, 1e4])('a ball of radius %f is hit where geometry says, from near and from far', (radius) => {
  const ball = f.paint(f.mul(f.sphere({ radius }), 0.1), { material: 'chalk' });
  for (const away of [3, 1e4]) {
    const start = [0.6 * radius, away * radius, 0];
    expect(ball.raycast(start, [0, -2, 0])).toEqual({
      distance: expect.closeTo((away - 0.8) * radius, 5 - Math.log10(radius)),
      position: [0.6 * radius, expect.closeTo(0.8 * radius, 5 - Math.log10(radius)), 0],
      normal: [expect.closeTo(0.6, 4), expect.closeTo(0.8, 4), 0],
      material: 'chalk',
    });
    const { center } = ball.sweepSphere(start, [0, -1, 0], radius / 2);
    expect(norm(center) / radius).toBeGreaterThan(1.499);
    expect(norm(center) / radius).toBeLessThan(1.511);
  }
  expect(ball.raycast([1.001 * radius, 3 * radius, 0], [0, -1, 0])).toBeUndefined();
  expect(ball.raycast([0, 3 * radius, 0], [0, -1, 0], { maxDistance: 1.99 * radius })).toBeUndefined();
  expect(ball.raycast([0, 0, 0], [0, 1, 0]).distance).toBe(0);
  expect(ball.sweepSphere([0, 1.2 * radius, 0], [0, 1, 0], radius).distance).toBe(0);
});

test('thin things are not passed through', () => {
  const shell = f.mul(f.sub(f.abs(f.sphere({ radius: 50 })), 0.001), 10);
  expect(shell.raycast([0, 0, 0], [1, 2, 3]).distance).toBeCloseTo(49.999, 3);
  expect(shell.sweepSphere([0, 0, 0], [1, 2, 3], 2).distance).toBeCloseTo(47.994, 2);
  const wire = f.mul(f.capsule({ from: [0, -50, 0], to: [0, 50, 0], radius: 0.002 }), 10);
  expect(wire.sweepSphere([-40, 0, 3], [1, 0, 0], 5).distance).toBeCloseTo(36, 1);
  // Its gradient is zero everywhere but in the 2 cm of the ridge.
  const ridge = f.sub(1, f.smoothstep(f.abs(f.coordinate('x')), { from: [0.01, 0], to: [0, 2] }));
  expect(ridge.raycast([-777, 0, 0], [1, 0.3, 0]).position[0]).toBeCloseTo(-0.005, 3);
});

test('a large sphere meets a thin wall in a field that is level all around it', () => {
  const wall = f.smoothstep(f.box({ size: [0.004, 10, 10], center: [5.013, 0, 0] }), {
    from: [-0.001, 0.001],
    to: [-1, 1],
  });
  expect(wall.sweepSphere([-20, 0, 0], [1, 0, 0], 5).distance).toBeCloseTo(20.006, 1);
});

test('the wall of a step faces the way that it stands', () => {
  const stairs = f.defineNode({ name: 'stairs', kernel: ({ x, y }) => y.sub(floor(x).mul(3)) })();
  const hits = [stairs.raycast([0.5, 1.5, 0], [1, -0.2, 0.3]), stairs.sweepSphere([0.5, 1.5, 0], [1, 0, 0], 0.3)];
  for (const { normal } of hits) expect(norm(minus(normal, [-1, 0, 0]))).toBeLessThan(0.15);
  expect(stairs.raycast([0.5, 1.5, 0], [0, -1, 0]).normal).toEqual([0, 1, 0]);
});

test.each([0.505, 0.5, 0.499])('a ball that rests %f over the ground slides up to a wall, and cannot sink', (y) => {
  const yard = f.mul(f.union(f.plane(), f.plane({ normal: [-1, 0, 0], offset: -1000 })), 10);
  expect(yard.sweepSphere([0, y, 0], [1, 0, 0], 0.5).distance).toBeCloseTo(999.495, 2);
  expect(yard.sweepSphere([0, y, 0], [0, -1, 0], 0.5).distance).toBeCloseTo(0, 3);
});

test('a ray that runs along the ground or leaves it misses, with no maxDistance', () => {
  const tilted = f.plane({ normal: [-1, 2, 0] });
  expect(f.plane().raycast([0, 0.001, 0], [1, 0, 1])).toBeUndefined();
  expect(tilted.raycast([0, 0.01, 0], [2, 1.0001, 0])).toBeUndefined();
  expect(fieldWorld(tilted).raycast([0, 0.1, 0], [2, 1, 0])).toBeUndefined();
  expect(f.plane().sweepSphere([0, 0.505, 0], [1, 0, 0], 0.5)).toBeUndefined();
  expect(hillsWithArch().raycast([0, 21, 0], [1, 0.001, 0])).toBeUndefined();
});

test('one that can never be settled is refused, and says what to give', () => {
  // The bounds of these hills reach 22.5 m, and no hill does.
  const action = () => f.heightfield(HEIGHT).raycast([0, 22, 0], [1, 0, 0]);
  expect(action).toThrow(
    /raycast: after .* the search has stayed too near the surface for too long; give a maxDistance/,
  );
  expect(f.heightfield(HEIGHT).raycast([0, 22, 0], [1, 0, 0], { maxDistance: 100_000 })).toBeUndefined();
});

test('the field of a planet or of caves answers as they do, wherever it is moved', () => {
  const [mars, caves] = [planet({ preset: 'mars' }), caveWorld({ strata: ['tunnels'] })];
  const [giant, hub] = [f.translate(f.scale(mars.field, 100), [500, 0, 0]), caves.strata[0].hub];
  for (const way of directions(20)) {
    const { distance, material } = mars.raycast(times(way, 2), times(way, -1));
    expect(mars.field.raycast(times(way, 2), times(way, -1))).toMatchObject({ distance, material });
    expect(giant.raycast(plus([500, 0, 0], way, 200), times(way, -1)).distance).toBeCloseTo(100 * distance, 3);
    expect(caves.field.raycast(hub, way)).toEqual(caves.raycast(hub, way));
    expect(f.mul(caves.field, 10).raycast(hub, way).distance).toBeCloseTo(caves.raycast(hub, way).distance, 3);
    expect(caves.field.sweepSphere(hub, way, 0.34).distance).toBeCloseTo(caves.sweepSphere(hub, way, 0.34).distance, 1);
  }
});

test.each([
  [() => f.sphere().raycast([0, 0], [0, 1, 0]), 'raycast: origin is [0, 0]'],
  [() => f.sphere().raycast([0, 0, 0], [0, 0, 0]), 'raycast: direction is [0, 0, 0]'],
  [() => f.sphere().sweepSphere([0, 0, 0], [0, 1, 0], 0), 'sweepSphere: radius is 0'],
  [() => f.sphere().shade([0, 0]), 'shade: points has 2 numbers'],
])('bad arguments %# are refused', (action, message) => expect(action).toThrow(message));
