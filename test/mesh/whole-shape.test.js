// A mesh must be the solid's shape: with its thin and far parts, and with no face through another.
import { buildBody, InputError } from 'terrella';
import * as f from 'terrella/field';
import { floor } from 'terrella/kernel';
import { describe, expect, test } from 'vitest';
import { audit, countBackward, countCrossings, distancesFrom, facesOf, WATERTIGHT } from '../support/audit.js';
import { chunks, largest, least, minus, norm, sameBits } from '../support/points.js';
import { testPool } from '../support/pool.js';
import { KIND_NAMES, trySolid } from '../support/solids.js';

const ball = (radius) => (4 / 3) * Math.PI * radius ** 3;
const near = (mesh, center, reach) => chunks(mesh.positions, 3).filter((point) => norm(minus(point, center)) < reach);

function expectShape(mesh, euler, volume) {
  const report = audit(mesh);
  expect(report).toMatchObject({ ...WATERTIGHT, euler });
  expect(Math.abs(report.volume / volume - 1)).toBeLessThan(0.01);
}

describe('thin and far parts', () => {
  test.each([32, 48, 64, 128])('a ball stretched thirty times has its whole length at grid %i', (grid) => {
    const mesh = buildBody(f.scale(f.sphere(), [30, 1, 1]), { grid });
    const xs = chunks(mesh.positions, 3).map(([x]) => x);
    expect(largest(xs) - least(xs)).toBeCloseTo(60, 0);
    expectShape(mesh, 2, 30 * ball(1));
  });

  test('a shell that is thinner than a cell has no hole', () => {
    expectShape(buildBody(f.sub(f.abs(f.sphere()), 0.01)), 4, ball(1.01) - ball(0.99));
  });

  test.each([
    ['a distance', (field) => field],
    ['level away from its surface', (field) => f.smoothstep(field, { from: [-0.02, 0.02], to: [-1, 1] })],
  ])('a small part far from a large one is kept, in a field that is %s', (_, reshape) => {
    const center = [100, 3, 1];
    const mesh = buildBody(reshape(f.union(f.sphere({ radius: 10 }), f.sphere({ radius: 0.1, center }))));
    expectShape(mesh, 4, ball(10));
    expect(near(mesh, center, 0.101).length).toBeGreaterThan(100);
    expect(near(mesh, center, 0.099)).toEqual([]);
  });

  test('a hairline slot through a box parts it', () => {
    const slot = f.box({ size: [0.002, 2, 2], center: [0.1, 0, 0] });
    expectShape(buildBody(f.subtract(f.box(), slot), { patch: 1 }), 4, 0.998);
  });

  test('workers give the same bits on a refined grid', async () => {
    const needle = f.scale(f.sphere(), [30, 1, 1]);
    const pooled = await testPool({ workers: 2 }).buildBody(needle);
    expect(sameBits(pooled.positions, buildBody(needle).positions)).toBe(true);
  });

  test('what is too thin for any grid is refused', () => {
    const build = () => buildBody(f.sub(f.abs(f.sphere()), 0.0002), { patch: 1 });
    expect(build).toThrow(InputError);
    expect(build).toThrow(/too thin for a grid of 64.*thicken it/);
  });
});

test('two cutters that touch leave no wall between them', () => {
  const [left, right] = [-0.25, 0.25].map((x) => f.box({ size: [0.5, 2, 1], center: [x, 0, 0] }));
  const mesh = buildBody(f.subtract(f.subtract(f.box({ size: [2, 1, 2] }), left), right), { grid: 33, patch: 2 });
  expectShape(mesh, 0, 3);
  const areas = chunks(facesOf(mesh).areas, 3).map((twice) => norm(twice) / 2);
  expect(areas.reduce((sum, area) => sum + area)).toBeCloseTo(18, 2);
  expect(least(areas)).toBeGreaterThan(0);
});

test('a field that moves in steps has no face turned inward', () => {
  const stepped = f.defineNode({
    name: 'stepped',
    inputs: 1,
    kernel: (point, _, source) => floor(source(point).mul(8)).add(0.5).div(8),
  });
  const mesh = buildBody(stepped(f.sphere()), { grid: 32, patch: 2 });
  expectShape(mesh, 2, ball(1));
  expect(countBackward(f.sphere(), mesh)).toBe(0);
});

// Seed 37 has a knot on this grid that no collapse can free.
test.each([1, 2, 3, 37])('no faces of rough rock %i pass through each other', (seed) => {
  const rock = f.add(f.sphere(), f.mul(f.fbm({ seed, frequency: 2 }), 0.2));
  const mesh = buildBody(rock, { grid: 32, patch: 2, bounds: { min: [-1.4, -1.4, -1.4], max: [1.4, 1.4, 1.4] } });
  expect(audit(mesh)).toMatchObject(WATERTIGHT);
  expect(countCrossings(mesh)).toBe(0);
  expect(largest(distancesFrom(rock, mesh, 0.05))).toBeLessThan(1e-4);
});

describe.each(KIND_NAMES)('random solids that are %s', (kind) => {
  test.each([1, 2, 3, 4])('seed %i is manifold, with every part and its volume', (seed) => {
    const result = trySolid(kind, seed);
    expect(result).toMatchObject({ ...WATERTIGHT, missing: 0 });
    expect(result.error).toBeLessThan(0.02);
  });
});
