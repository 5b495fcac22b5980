import { buildChunk, caveWorld } from 'terrella/caves';
import { coverAt, COVERS } from 'terrella/cover';
import { expect, test } from 'vitest';
import { waterParts } from '../../src/export/caves/water.ts';
import { pointsBetween } from '../support/caves.js';
import { chunks, mean, quantile } from '../support/points.js';

const worldAt = (climate, seed = 4) =>
  caveWorld({ seed, strata: [{ archetype: 'surface', water: 24, climate }, 'maze'] });
const places = (out = 0) => chunks(pointsBetween({ top: 0, bottom: 0 }, 1500, { reach: 400, x: out, z: -out }), 3);

test.each([
  ['fresh', 0],
  ['salt', 99_500],
])('a column by %s water, %i m out, has the cover that coverAt gives for its weather', (water, out) => {
  const world = worldAt({ temperature: -4, water, moistureSwing: 60, patchSize: 6, fray: 0 });
  const seen = new Set();
  for (const [x, , z] of places(out)) {
    const { surface, temperature, moisture, cover } = world.columnAt(x, z);
    expect(cover).toBe(coverAt({ seed: 4, x, z, surface, temperature, moisture }));
    seen.add(`${surface} ${cover}`);
  }
  expect([...seen].sort()).toEqual(['land none', 'land snow', `${water} none`, `${water} ice`].sort());
});

test('a column lies where a ray from the sky lands, and high ground is colder and whiter', () => {
  const world = worldAt({ temperature: 3 });
  const columns = places().map(([x, , z]) => ({ x, z, ...world.columnAt(x, z) }));
  const misses = columns
    .slice(0, 60)
    .map(({ x, z, height }) => Math.abs(world.raycast([x, 5, z], [0, -1, 0]).position[1] - height));
  expect(quantile(misses, 0.5)).toBeLessThan(0.3);
  const whiteAbove = (low, high) =>
    mean(columns.filter(({ height }) => height > low && height < high).map(({ cover }) => +(cover === 'snow')));
  const level = world.strata[0].waterLevel;
  expect(whiteAbove(level, level + 2)).toBeLessThan(0.05);
  expect(whiteAbove(level + 10, 0)).toBeGreaterThan(0.4);
});

test('meshes carry the cover of their columns, and it moves no vertex and replaces no material', () => {
  const [bare, cold] = [null, { temperature: -1 }].map((climate) => worldAt(climate));
  const tally = { snow: 0, none: 0, wrong: 0, dark: 0 };
  for (const [x, , z] of places().slice(0, 8)) {
    const place = [x, cold.columnAt(x, z).height, z].map((part) => Math.floor(part / 8));
    const [before, chunk] = [bare, cold].map((world) => buildChunk(world, { place }));
    for (const name of ['positions', 'indices', 'materials']) expect(chunk[name]).toEqual(before[name]);
    expect(before.covers.every((cover) => cover === 0)).toBe(true);
    for (let vertex = 0; vertex < chunk.covers.length; vertex += 9) {
      const [px, py, pz] = chunk.origin.map((part, axis) => part + chunk.positions[3 * vertex + axis]);
      const column = cold.columnAt(px, pz);
      if (chunk.normals[3 * vertex + 1] < 0.7 || Math.abs(py - column.height) > 1) continue;
      tally[column.cover]++;
      if (COVERS[chunk.covers[vertex]] !== column.cover) tally.wrong++;
      if (column.cover === 'snow' && chunk.colors[3 * vertex + 2] < 0.9) tally.dark++;
    }
  }
  expect(Math.min(tally.snow, tally.none)).toBeGreaterThan(50);
  // A chunk reads the land at its own footprint, which can tip a temperature over a whole degree.
  expect(tally.wrong + tally.dark).toBeLessThan(0.01 * (tally.snow + tally.none));
});

test('an export has ice on the frozen patches of its water, and none in the warm', () => {
  const box = { min: [-60, -64, -60], max: [60, 0, 60] };
  const [water, ice] = waterParts(worldAt({ temperature: -3, patchSize: 6, fray: 0 }), 0, 'lake', box);
  const corners = chunks(ice.mesh.positions, 12);
  expect([water.name, ice.name]).toEqual(['lake_water', 'lake_ice']);
  const area = corners.reduce((sum, ends) => sum + (ends[6] - ends[0]) * (ends[8] - ends[2]), 0);
  expect(area / 120 ** 2).toBeCloseTo(8 / 15, 1);
  expect(corners.filter(([x, , z]) => coverAt({ seed: 4, x, z, surface: 'fresh', temperature: -3 }) !== 'ice')).toEqual(
    [],
  );
  expect(waterParts(worldAt({ temperature: 9 }), 0, 'lake', box)).toHaveLength(1);
});

test('with no climate there is no cover, and with no land there is no climate or column', () => {
  expect(worldAt(null).columnAt(0, 0)).toMatchObject({ temperature: null, cover: 'none' });
  expect(() => caveWorld({ strata: [{ archetype: 'maze', climate: {} }] })).toThrow(
    'stratum "maze": strata[0].climate needs open land',
  );
  expect(() => caveWorld({ strata: ['maze'] }).columnAt(0, 0)).toThrow('columnAt: this world has no open land');
});
