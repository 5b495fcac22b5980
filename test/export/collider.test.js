import { planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { abs, add, box, cylinder, fbm, mul, sphere, sub, torus, translate, union } from 'terrella/field';
import { expect, test } from 'vitest';
import { audit, SOUND_PLANET, WATERTIGHT } from '../support/audit.js';
import { distanceBetween } from '../support/distance.js';
import { readGlb } from '../support/glb.js';
import { chunks } from '../support/points.js';

const moon = planet({ preset: 'moon' });
const MOON = { grid: 27, patch: 1, radius: 500 };

/** Checks that the reported error is within the limit, and that sampling finds nearly that much and no more. */
async function colliderOf(body, options) {
  const { glb, collider: report } = await exportBody(body, { size: 16, collider: true, ...options });
  const [visible, collider] = (await readGlb(glb)).meshes;
  const measured = distanceBetween(visible, collider);
  expect(report.error).toBeLessThanOrEqual(report.maxError);
  expect(measured).toBeLessThanOrEqual(report.error);
  expect(measured).toBeGreaterThan(0.8 * report.error - 0.1 * report.maxError);
  expect(audit(collider)).toMatchObject(WATERTIGHT);
  return { visible, collider, ...report };
}

test('a table’s collider has four legs that reach the floor', async () => {
  const feet = [-0.9, 0.9].flatMap((x) => [-0.5, 0.5].map((z) => [x, z]));
  const legs = feet.map(([x, z]) => translate(cylinder({ radius: 0.04, height: 0.7 }), [x, 0.35, z]));
  const table = union(translate(box({ size: [2, 0.08, 1.2] }), [0, 0.72, 0]), ...legs);
  const { collider, maxError } = await colliderOf(table, { patch: 1 });
  expect(maxError).toBeCloseTo(0.01, 4);
  expect(collider.indices.length / 3).toBeLessThan(1000);
  for (const [footX, footZ] of feet) {
    const sole = chunks(collider.positions, 3).filter(
      ([x, y, z]) => y < 0.02 && Math.hypot(x - footX, z - footZ) < 0.05,
    );
    expect(sole.length).toBeGreaterThanOrEqual(3);
  }
});

test('a 500 m moon’s collider keeps to the error that is set, and is lighter for a greater one', async () => {
  const counts = [];
  for (const colliderError of [1, undefined, 20]) {
    const { collider, maxError } = await colliderOf(moon, { ...MOON, colliderError });
    expect(maxError).toBeCloseTo(colliderError ?? 5.26, 1);
    expect(audit(collider)).toMatchObject(SOUND_PLANET);
    counts.push(collider.indices.length / 3);
  }
  expect(counts[1]).toBeLessThan(counts[0] / 1.5);
  expect(counts[2]).toBeLessThan(counts[1] / 3);
});

test.each([
  [
    'a rough rock',
    add(sphere(), mul(fbm({ seed: 1, frequency: 2 }), 0.3)),
    { grid: 20, patch: 2, colliderError: 0.05 },
  ],
  ['a hollow ball', sub(abs(sphere()), 0.1), { grid: 18, patch: 1 }],
  ['a ring far from the origin', translate(torus(), [3000, 0, 0]), { grid: 24, patch: 1 }],
  ['a planet with many creases', planet({ preset: 'mars' }), { grid: 10, patch: 4, colliderError: 0.04 }],
  ['a textured planet', moon, { grid: 12, patch: 2, maps: 32, radius: 1e-6 }],
])('the collider of %s is lighter, closed, and as near as it says', async (_, body, options) => {
  const { visible, collider } = await colliderOf(body, options);
  expect(collider.indices.length).toBeLessThan(visible.indices.length);
});

test('no part vanishes or goes flat, though the error is greater than the body', async () => {
  const pair = union(sphere(), translate(sphere({ radius: 0.2 }), [2, 0, 0]));
  const { visible, collider } = await colliderOf(pair, { grid: 32, patch: 1, colliderError: 100 });
  expect(audit(collider).euler).toBe(4);
  expect(audit(collider).volume).toBeGreaterThan(0.75 * audit(visible).volume);
  expect(collider.indices.length).toBeLessThan(visible.indices.length / 4);
});

test('with an error of 0, the collider is the visible mesh', async () => {
  const { meshes, collider } = await exportBody(moon, { grid: 8, size: 16, collider: true, colliderError: 0 });
  expect([meshes[1].triangles, collider]).toEqual([meshes[0].triangles, { error: 0, maxError: 0 }]);
});
