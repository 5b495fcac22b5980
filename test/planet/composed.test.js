// A planet's field is a field like any other: it keeps its colours, and its fast path, under whatever is done to it.
import { decode } from 'fast-png';
import { buildBody, chooseLevel, loadDefinition, MATERIALS, planet } from 'terrella';
import { exportBody } from 'terrella/export';
import * as f from 'terrella/field';
import { buildChunk } from 'terrella/world';
import { describe, expect, test } from 'vitest';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { readGlb, validatorProblems } from '../support/glb.js';
import { MOON, MOONS } from '../support/moons.js';
import { chunks, directions, largest, mean, minus, norm, plus, quantile, times, unit } from '../support/points.js';
import { hashes, testPool } from '../support/pool.js';

/** How far some colours are from those that the plain moon has in the matching directions. */
function colorErrors(colors, points, toMoon) {
  const expected = chunks(MOON.surfacesAt(points.flatMap(toMoon)).colors, 3);
  return colors.map((color, index) => norm(minus(color, expected[index])));
}

/** The median of those errors. A mesh leaves out detail too fine for it, so the plain moon is tried at many spacings. */
function coarseError(colors, points, toMoon) {
  const some = [...points.keys()].filter((index) => index % Math.ceil(points.length / 400) === 0);
  const onMoon = some.flatMap((index) => toMoon(points[index]));
  const medians = Array.from({ length: 40 }, (_, step) => {
    const expected = chunks(MOON.field.shade(onMoon, { footprint: 0.005 * 1.1 ** step }).colors, 3);
    return quantile(
      some.map((index, at) => norm(minus(colors[index], expected[at]))),
      0.5,
    );
  });
  return Math.min(...medians);
}

const COARSE = 0.01;

describe.each(Object.entries(MOONS))('a moon that is %s', (_, { field, toMoon, center, isRadial }) => {
  const mesh = buildBody(field, { grid: 32, patch: 4 });
  const points = chunks(mesh.positions, 3);

  test('has its colours in shade, and on the surface of its mesh', () => {
    expect(quantile(colorErrors(chunks(field.shade(mesh.positions).colors, 3), points, toMoon), 0.99)).toBeLessThan(
      1e-3,
    );
    expect(coarseError(chunks(mesh.colors, 3), points, toMoon)).toBeLessThan(COARSE);
    expect(
      coarseError(
        points.map(() => [0.216, 0.216, 0.216]),
        points,
        toMoon,
      ),
    ).toBeGreaterThan(20 * COARSE);
    expect(quantile(field.sample(mesh.positions).map(Math.abs), 0.9)).toBeLessThan(0.01);
    expect(
      quantile(
        chunks(field.shade(mesh.positions).normals, 3).map((normal, at) =>
          norm(minus(normal, mesh.normals.subarray(3 * at))),
        ),
        0.5,
      ),
    ).toBeLessThan(0.25);
    expect([field.materials, new Set(mesh.materials).size > 2]).toEqual([MATERIALS, true]);
  });

  test(`is ${isRadial ? '' : 'not '}laid out as a sphere is`, () => {
    const count = (body) => buildBody(body, { grid: 16, patch: 1, creases: false }).indices.length;
    expect(count(field) === count(MOON)).toBe(isRadial);
  });

  test('has them in chunks', () => {
    const place = times(points[0], 100 / 32).map(Math.floor);
    const { origin, positions, colors } = buildChunk(f.scale(field, 100), { place, voxel: 1 });
    const onMoon = chunks(positions, 3).map((point) => times(plus(point, origin), 0.01));
    expect(onMoon.length).toBeGreaterThan(20);
    expect(coarseError(chunks(colors, 3), onMoon, toMoon)).toBeLessThan(COARSE);
  });

  test('has them in its GLB, its maps and its picture', async () => {
    const { glb, png, maps } = await exportBody(field, { grid: 32, patch: 2, maps: 256, size: 96 });
    const [{ positions, colors, uvs }] = (await readGlb(glb)).meshes;
    expect(await validatorProblems(glb)).toEqual([]);
    expect(quantile(field.sample(positions).map(Math.abs), 0.9)).toBeLessThan(0.03);
    if (isRadial) expect(uvs.length).toBeGreaterThan(0);
    else expect(coarseError(chunks(colors, 3), chunks(positions, 3), toMoon)).toBeLessThan(COARSE);
    expect(JSON.stringify(loadDefinition(glb))).toBe(JSON.stringify(field));

    const [color, height, [low, high]] = [decode(maps.color), decode(maps.height), maps.heightRange];
    const texels = Array.from({ length: 400 }, (_, at) => (at * 7919) % (256 * 128));
    const ground = texels.map((texel) => {
      const [east, north] = [((texel % 256) + 0.5) / 128 - 1, 0.5 - ((texel >> 8) + 0.5) / 128].map(
        (turn) => turn * Math.PI,
      );
      const way = [Math.cos(north) * Math.cos(east), Math.sin(north), -Math.cos(north) * Math.sin(east)];
      return plus(center, way, 1 + low + ((high - low) * height.data[texel]) / 65535);
    });
    const mapped = texels.map((texel) =>
      [0, 1, 2].map((part) => ((color.data[3 * texel + part] / 255 + 0.055) / 1.055) ** 2.4),
    );
    expect(quantile(field.sample(ground.flat()).map(Math.abs), 0.95)).toBeLessThan(0.02);
    expect(coarseError(mapped, ground, toMoon)).toBeLessThan(COARSE);

    // Sunlit, this moon is red, and the sky is blue.
    const pixels = chunks(decode(png).data, 3);
    expect(pixels.filter(([red, , blue]) => red > 2 * blue).length / pixels.length).toBeGreaterThan(0.15);
  });
});

test('a scaled and moved planet has the mesh, the level and the sea of the plain one', async () => {
  const earth = planet({ preset: 'earth' });
  const moved = f.translate(f.scale(earth.field, 4), [0, 64, 0]);
  const [plain, large] = [earth, moved].map((body) => buildBody(body, { grid: 16, patch: 2, creases: false }));
  const errors = chunks(large.positions, 3).map((point, at) =>
    norm(minus(plus([0, 64, 0], [...plain.positions.subarray(3 * at, 3 * at + 3)], 4), point)),
  );
  expect(largest(errors)).toBeLessThan(1e-4);
  const view = (distance) => ({ distance, fieldOfView: 1, viewportHeight: 600 });
  expect(chooseLevel(moved, view(80))).toEqual(chooseLevel(earth, view(20)));
  const [, sea] = (await readGlb((await exportBody(moved, { grid: 12, patch: 1, size: 32 })).glb)).meshes;
  expect(mean(chunks(sea.positions, 3).map((point) => norm(minus(point, [0, 64, 0]))))).toBeCloseTo(4 * 0.997, 3);
});

test('maps of a warped body keep the peaks that its mesh misses, wherever the warp has carried it', async () => {
  const needle = f.smoothstep(f.sphere({ center: [0.6, 0.48, 0.64], radius: 0 }), { from: [0.06, 0], to: [0, 0.6] });
  const { field } = planet({ preset: 'moon', extraHeight: needle });
  const rangeOf = async (body) =>
    (await exportBody(body, { grid: 16, patch: 1, maps: 256, size: 32 })).maps.heightRange;
  const [low, high] = await rangeOf(field);
  expect(high).toBeGreaterThan(0.4);
  expect(await rangeOf(f.warp(field, [0, 0, 0]))).toEqual([expect.closeTo(low, 3), expect.closeTo(high, 3)]);
  expect((await rangeOf(f.warp(field, [3, 0, 0])))[0]).toBeCloseTo(low, 0);
});

test('paint over a moved moon is placed where the moon now is', () => {
  const field = f.paint(f.translate(MOON.field, [10, 0, 0]), {
    material: 'frost',
    where: f.sub(f.coordinate('x'), 10),
  });
  const { positions, materials } = buildBody(field, { grid: 12, patch: 1, creases: false });
  expect(Array.from(materials, (index) => field.materials[index] === 'frost')).toEqual(
    chunks(positions, 3).map(([x]) => x > 10.5),
  );
});

test("the chunks of a planet's field have its snow and ice", () => {
  const earth = planet({ preset: 'earth', climate: { temperature: 0 } });
  const { origin, positions, covers } = buildChunk(f.scale(earth.field, 60), { place: [0, 0, 0], voxel: 2 });
  const expected = earth.surfacesAt(chunks(positions, 3).flatMap((point) => plus(point, origin))).covers;
  expect(new Set(covers).size).toBe(3);
  expect(mean(Array.from(covers, (cover, at) => +(cover === expected[at])))).toBeGreaterThan(0.9);
});

describe("Mars with a user's volcano", () => {
  const summit = unit([1, 1, 0]);
  const volcano = f.smoothstep(f.sphere({ center: summit, radius: 0 }), { from: [0.3, 0.02], to: [0, 0.4] });
  const [mars, volcanic] = [undefined, volcano].map((extraHeight) => planet({ preset: 'mars', seed: 7, extraHeight }));

  test('is higher by just that much, and is the same elsewhere', () => {
    const ways = [summit, ...directions(600)];
    const rises = volcano.sample(ways.flat());
    expect(rises.filter((rise) => rise > 0.01).length).toBeGreaterThan(5);
    ways.forEach((way, at) => {
      if (rises[at] === 0) expect(volcanic.surfaceAt(way)).toEqual(mars.surfaceAt(way));
      else expect(volcanic.surfaceAt(way).height - mars.surfaceAt(way).height).toBeCloseTo(rises[at], 4);
    });
  });

  test('is coloured as the high ground that it now is', () => {
    const raised = planet({ preset: 'moon', craters: { layers: 0 }, palette: { high: '#00ff00' }, extraHeight: 0.2 });
    expect(raised.surfaceAt([0, 1, 0]).color).toEqual([0, 1, 0].map((part) => expect.closeTo(part, 4)));
  });

  test('answers rays, however steep the term, and scatters on it', () => {
    const needle = f.smoothstep(f.sphere({ center: [0, 1, 0], radius: 0 }), { from: [0.004, 0], to: [0, 2] });
    const spiked = planet({ preset: 'mars', extraHeight: needle });
    expect(Math.abs(spiked.raycast([-5, 2.5, 0], [1, 0, 0]).position[0])).toBeLessThan(0.01);
    for (const way of [summit, ...directions(10)]) {
      const [hit, ground] = [volcanic.raycast(times(way, 3), times(way, -1)), volcanic.surfaceAt(way)];
      expect([hit.distance, hit.material, hit.water]).toEqual([
        expect.closeTo(2 - ground.height, 5),
        ground.material,
        'none',
      ]);
    }
    const places = volcanic.scatter({ count: 10, where: { height: [0.3, 1] } });
    expect(places.map(({ position }) => norm(minus(unit(position), summit)) < 0.2)).toEqual(Array(10).fill(true));
  });

  test('has pads that lie on it, and a sea that knows of it', () => {
    const padded = planet({ preset: 'mars', seed: 7, extraHeight: volcano, placed: { pads: [{ direction: summit }] } });
    expect(padded.surfaceAt(summit)).toMatchObject({
      material: 'pad',
      height: expect.closeTo(volcanic.surfaceAt(summit).height, 5),
    });
    const blueOf = (extraHeight) =>
      mean(buildBody(planet({ preset: 'earth', extraHeight }).sea, { grid: 8, patch: 1 }).colors);
    expect(blueOf(-0.2)).toBeLessThan(0.9 * blueOf(0.2));
  });

  test('is meshed radially, on workers too, and saves as a planet', async () => {
    const options = { grid: 20, patch: 2, creases: false };
    const mesh = buildBody(volcanic, options);
    expect(mesh.indices).toEqual(buildBody(mars, options).indices);
    expect(audit(mesh)).toMatchObject(SOUND_PLANET);
    expect(hashes(await testPool({ workers: 1 }).buildBody(volcanic, options))).toEqual(hashes(mesh));
    const { glb } = await exportBody(volcanic, { ...options, maps: 64, size: 32 });
    for (const file of [JSON.stringify(volcanic), glb]) {
      expect(loadDefinition(file).surfaceAt(summit)).toEqual(volcanic.surfaceAt(summit));
      expect(loadDefinition(file).toJSON()).toEqual(volcanic.toJSON());
    }
    expect(loadDefinition({ preset: 'mars', seed: 7, extraHeight: volcano.toJSON() }).toJSON()).toEqual(
      volcanic.toJSON(),
    );
  });

  test.each([
    [() => planet({ extraHeight: 'tall' }), 'planet: extraHeight is "tall"; expected a field'],
    [() => loadDefinition({ extraHeight: 'tall' }), 'extraHeight is "tall"'],
    [() => planet({ extraHeight: f.div(0, 0) }).surfaceAt([0, 1, 0]), 'surfaceAt: the field is NaN at [0, 1, 0]'],
    [
      () => loadDefinition('{\n"extraHeight": { "nodes": [\n{ "type": "cone" }] } }'),
      'line 3: extraHeight.nodes[0].type is "cone"',
    ],
  ])('bad term %# is refused', (action, message) => expect(action).toThrow(message));
});
