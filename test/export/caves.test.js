import { decode } from 'fast-png';
import { loadDefinition } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { exportCaves } from 'terrella/export';
import { beforeAll, describe, expect, test } from 'vitest';
import { audit, WATERTIGHT } from '../support/audit.js';
import { CAVE_ARCHETYPES } from '../support/caves.js';
import { readGlb, validatorProblems } from '../support/glb.js';
import { chunks } from '../support/points.js';

const world = caveWorld({ seed: 5, strata: ['maze', { archetype: 'maze', name: 'sump', water: 12 }] });
const SMALL = { radius: 20, voxel: 1, size: 64 };

const extent = (positions, axis) => {
  const values = positions.filter((_, at) => at % 3 === axis).sort();
  return [values[0], values.at(-1)];
};

describe('an exported cave world', () => {
  let files, meshes;
  beforeAll(async () => {
    files = await exportCaves(world, { ...SMALL, size: 320 });
    ({ meshes } = await readGlb(files.glb));
  }, 120_000);

  test('is a valid GLB that carries its definition', async () => {
    expect(await validatorProblems(files.glb)).toEqual([]);
    expect(loadDefinition(files.glb).toJSON()).toEqual(world.toJSON());
  });

  test('has a mesh for each stratum, in metres and on its walls', () => {
    expect(meshes.map(({ name }) => name)).toEqual(['1_maze', '2_sump', '2_sump_water']);
    world.strata.forEach(({ top, bottom }, place) => {
      const { positions, indices } = meshes[place];
      const [[low, high], [west, east]] = [extent(positions, 1), extent(positions, 0)];
      expect([low > bottom - 4, high < top + 4]).toEqual([true, true]);
      expect([west, east].map((x) => Math.abs(Math.abs(x) - 20) < 1.5)).toEqual([true, true]);
      const misses = world.field.sample(positions, { footprint: 1 }).map(Math.abs).sort();
      expect(misses[Math.floor(0.95 * misses.length)]).toBeLessThan(0.25);
      expect(files.meshes[place].triangles).toBe(indices.length / 3);
    });
  });

  test('has its water as a translucent sheet at the water line', () => {
    const { positions, material } = meshes[2];
    expect([extent(positions, 1), material.getAlphaMode()]).toEqual([
      Array(2).fill(world.strata[1].waterLevel),
      'BLEND',
    ]);
  });

  test('is pictured with both mouths, a route and a lit view in each row', () => {
    const { width, height, data } = decode(files.png);
    expect([width, height]).toEqual([320, 218]);
    const count = (row, [left, right], isOne) => {
      let found = 0;
      for (let y = 109 * row + 15; y < 109 * (row + 1); y++)
        for (let x = left; x < right; x++) found += +isOne(...data.subarray(3 * (y * width + x)).subarray(0, 3));
      return found;
    };
    for (const row of [0, 1]) {
      expect(count(row, [0, 140], (r, g) => r < 120 && g > 240)).toBeGreaterThan(10);
      expect(count(row, [0, 140], (r, g) => r > 240 && g < 110)).toBeGreaterThan(10);
      expect(count(row, [0, 140], (r, g, b) => r > 240 && g > 230 && b < 130)).toBeGreaterThan(45);
      // A maze's rock is red.
      expect(count(row, [142, 318], (r, g) => r > 60 && r > 1.2 * g)).toBeGreaterThan(3000);
    }
  });
});

test('a solid export has no open edge, and holds as much rock as the field', async () => {
  const { meshes } = await readGlb((await exportCaves(world, { ...SMALL, solid: true })).glb);
  for (const mesh of meshes.slice(0, 2)) {
    const [xs, ys, zs] = [0, 1, 2].map((axis) => extent(mesh.positions, axis));
    const points = [];
    for (let x = xs[0] + 0.5; x < xs[1]; x++)
      for (let y = ys[0] + 0.5; y < ys[1]; y++) for (let z = zs[0] + 0.5; z < zs[1]; z++) points.push(x, y, z);
    const rock = world.field.sample(points, { footprint: 1 }).filter((value) => value <= 0).length;
    const { open, volume } = audit(mesh);
    expect(open).toBe(0);
    expect(volume / rock).toBeCloseTo(1, 1);
  }
});

/** How many vertices have more than one fan of triangles around them. */
function countPinchedVertices({ indices }) {
  const rims = new Map();
  indices.forEach((vertex, at) => {
    const [from, to] = [1, 2].map((step) => indices[at - (at % 3) + ((at + step) % 3)]);
    rims.set(vertex, (rims.get(vertex) ?? new Map()).set(from, to));
  });
  return [...rims.values()].filter((rim) => {
    const [first] = rim.keys();
    let steps = 1;
    for (let at = rim.get(first); at !== first && steps <= rim.size; at = rim.get(at)) steps++;
    return steps !== rim.size;
  }).length;
}

test.each([
  ['tunnels', 7, { radius: 24 }],
  ...CAVE_ARCHETYPES.map((archetype, at) => [archetype, 20 + at, { radius: 24, voxel: [1, 2][at % 2] }]),
])('a solid export of %s at seed %i is a manifold, welded or not', async (archetype, seed, options) => {
  const given = caveWorld({ seed, strata: [archetype] });
  const { glb } = await exportCaves(given, { ...options, size: 64, solid: true });
  const [rock] = (await readGlb(glb)).meshes;
  expect(audit(rock)).toMatchObject(WATERTIGHT);
  expect(new Set(chunks(rock.positions, 3).map(String)).size).toBe(rock.positions.length / 3);
  expect(countPinchedVertices(rock)).toBe(0);
});

test('a stratum that is filled in is still pictured, and has no mesh', async () => {
  const { top, bottom } = world.strata[1];
  const filled = world.edit({ brush: 'box', mode: 'fill', center: [0, (top + bottom) / 2, 0], size: [400, 46, 400] });
  const { glb, meshes } = await exportCaves(filled, SMALL);
  expect([meshes.map(({ name }) => name), await validatorProblems(glb)]).toEqual([['1_maze', '2_sump_water'], []]);
});

test.each([
  [world.field, {}, 'expected a cave world'],
  [world, { voxel: 0.3 }, 'voxel is 0.3; expected one of'],
  [world, { raduis: 20 }, 'did you mean "radius"?'],
  [world, { radius: 256, voxel: 0.125 }, 'triangles; the limit is 24 million'],
  [caveWorld({ strata: Array(9).fill('maze') }), { size: 4096 }, 'pixels; the limit is 48 million'],
])('bad input %# is refused with its cause', async (given, options, message) => {
  await expect(exportCaves(given, options)).rejects.toThrow(message);
});
