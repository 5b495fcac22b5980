import { buildBody, InputError, planet } from 'terrella';
import { fbm, mul, radial } from 'terrella/field';
import { expect, test } from 'vitest';
import { sphereNet, sphereQuadCount } from '../../src/mesh/body/sphere-net.ts';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { chunks, cross, degreesBetween, dot, largest, least, minus } from '../support/points.js';

const rough = radial(mul(fbm({ octaves: 8, gain: 0.8 }), 0.6));

test("every quad of the sphere's net is convex and far from a sliver, at any grid", () => {
  for (const grid of [...Array.from({ length: 43 }, (_, step) => 6 + step), 63, 64, 96, 127, 128]) {
    const { positions, quads } = sphereNet(grid);
    const points = chunks(positions, 3);
    const turns = chunks(quads, 4).flatMap((quad) =>
      quad.map((vertex, corner) => {
        const [before, here, after] = [quad.at(corner - 1), vertex, quad[(corner + 1) % 4]].map((at) => points[at]);
        return dot(here, cross(minus(after, here), minus(before, here)));
      }),
    );
    expect(quads.length / 4).toBe(sphereQuadCount(grid));
    expect(least(turns) * ((grid - 4) / 2) ** 2, `grid ${grid}`).toBeGreaterThan(0.1);
  }
});

test.each([1, 2, 4, 8, 16])('patch %i is a closed, unfolded sphere even for wild heights', (patch) => {
  const mesh = buildBody(rough, { grid: 12, patch });
  expect(audit(mesh)).toMatchObject(SOUND_PLANET);
  expect(mesh.indices).toHaveLength(6 * 312 * patch * patch);
});

test("every point lies on the field, with the field's own normal, at the footprint of a patch cell", () => {
  const body = radial(mul(fbm({ octaves: 10 }), 0.1));
  const mesh = buildBody(body, { grid: 20, patch: 4 });
  const samples = chunks(body.sampleGradient(mesh.positions, { footprint: 1 / 32 }), 4);
  const normals = chunks(mesh.normals, 3);
  expect(largest(samples.map((sample) => Math.abs(sample[3])))).toBeLessThan(1e-6);
  expect(largest(samples.map((sample, at) => degreesBetween(sample.slice(0, 3), normals[at])))).toBeLessThan(0.01);
  expect(largest(body.sample(mesh.positions).map(Math.abs))).toBeGreaterThan(1e-3);
});

test.each([true, false])("changing one mesh's arrays changes no later one, where creases is %s", (creases) => {
  const build = () => buildBody(rough, { grid: 8, patch: 2, creases });
  const expected = structuredClone(build());
  for (const array of Object.values(build())) array.fill(0);
  expect(build()).toEqual(expected);
});

test.each([
  [{ grid: 5 }, 'grid is 5; expected a whole number from 6 to 256'],
  [{ grid: 1e9 }, 'grid is 1000000000'],
  [{ patch: 3 }, 'patch is 3; expected one of 1, 2, 4, 8, 16'],
  [{ grid: 256, patch: 16 }, 'grid 256 with patch 16 makes 153'],
  [{ grid: 100, patch: 1, focus: { direction: [0, 1, 0], radius: 3.2 } }, 'and that focus makes 22'],
])('%j is refused', (options, message) => {
  expect(() => buildBody(planet(), options)).toThrow(InputError);
  expect(() => buildBody(planet(), options)).toThrow(message);
});

test('every pair of patch sizes is stitched, and the finer one is used only near the focus', () => {
  const direction = [2, -1, 0.5];
  for (const [patch, fine] of [1, 2, 4, 8].flatMap((n) => [2, 4, 8, 16].filter((m) => m > n).map((m) => [n, m]))) {
    const mesh = buildBody(rough, { grid: 12, patch, focus: { direction, radius: 0.4, patch: fine } });
    expect(audit(mesh), `${fine} beside ${patch}`).toMatchObject(SOUND_PLANET);
  }
  const angles = (options) =>
    chunks(buildBody(radial(0), { grid: 16, ...options }).positions, 3).map((at) => degreesBetween(at, direction));
  const [focused, coarse, fine] = [
    { patch: 1, focus: { direction, radius: 0.4, patch: 4 } },
    { patch: 1 },
    { patch: 4 },
  ].map(angles);
  const within = (all, from, to) => all.filter((angle) => angle > from && angle < to).length;
  expect([within(focused, 0, 20), within(focused, 50, 180)]).toEqual([within(fine, 0, 20), within(coarse, 50, 180)]);
});
