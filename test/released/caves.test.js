// What the first release gave for cave worlds, through its public interface. These hashes never change.
import { buildChunk, caveWorld } from 'terrella/caves';
import { describe, expect, test } from 'vitest';
import { CAVE_ARCHETYPES, MIXED_STRATA, pointsBetween, randomEdits, wholeDepth } from '../support/caves.js';
import { chunks, directions, hashOf } from '../support/points.js';

const WALLS = {
  surface: '93a1315ae55537fc',
  tunnels: 'd09118f1bb37e3aa',
  flooded: 'ad699a09fc3875e9',
  plain: '3a33a8092dfd1481',
  crystal: 'dbfd33c9ac7ba79d',
  maze: '40c3e38fa81761aa',
  shafts: '28bec1a75f354e77',
  islands: 'bd46488dfd0a0e54',
};
const COVER = ['72aeec51a238d7b2', '71f554e107e6f981'];
const LEVELS = [
  ['e30b7a74918975ff', 'e1318b5c6bc39c72'],
  ['6bdf5c94249d2c35', 'ca351645a36b5d03'],
  ['d17c7548d0d847e2', '1aa8f11102759af0'],
  ['9355d2183b916269', '38fcd8c3d561f4d0'],
  ['e40c9cfb4245bc58', 'eed2b7c99886f430'],
];
const VALUES = ['cc0066590e37af21', 'e2eec33fa1e6526d'];
const QUERIES = {
  0: { rays: '29a0c50d9b1fd35f', sweeps: '067e59a03ccc010c' },
  80000: { rays: 'b78df382ef064233', sweeps: '04bbaaf914c7768e' },
};
const SPAWNS = 'fa5605526a9e2ab3';

const hashOfChunks = (all) =>
  hashOf(
    ...all.flatMap(({ verdict, origin, positions, normals, colors, materials, covers, indices }) => [
      `${verdict} ${origin}`,
      ...[positions, normals, colors, materials, covers, indices],
    ]),
  );
const placeOf = (point, level) => point.map((metres) => Math.floor(metres / (8 << level)));
const distinct = (arrays) => new Set(arrays.flatMap((array) => [...new Set(array)])).size;

const bare = caveWorld({ seed: 7, strata: MIXED_STRATA.slice(0, 3) });
const dug = bare.edit(randomEdits(bare, 120, 30));

test.each(CAVE_ARCHETYPES)('the shape, colours and materials of %s', (archetype) => {
  const world = caveWorld({ seed: 11, strata: [archetype] });
  const { hub, arrival, departure } = world.strata[0];
  const meshes = [hub, arrival, departure].map((point) => buildChunk(world, { level: 2, place: placeOf(point, 2) }));
  expect(distinct(meshes.map(({ materials }) => materials))).toBeGreaterThan(1);
  expect(hashOfChunks(meshes)).toBe(WALLS[archetype]);
});

test('snow and ice on open land', () => {
  const world = caveWorld({ seed: 3, strata: [{ archetype: 'surface', climate: { temperature: -2 } }] });
  const places = [-2, -1, 0, 1].flatMap((x) => [-2, -1].map((y) => [x, y, x]));
  const meshes = places.map((place) => buildChunk(world, { level: 2, place }));
  const columns = places.map(([x, y]) => world.columnAt(41 * x, 57 * y));
  expect(distinct(meshes.map(({ covers }) => covers))).toBe(3);
  expect([hashOfChunks(meshes), hashOf(JSON.stringify(columns))]).toEqual(COVER);
});

describe.each([0, 1, 2, 3, 4])('chunks of level %i', (level) => {
  const seams = [
    [1, 0, 0],
    [0, -1, 0],
    [-1, 1, -1],
  ];
  const centers = dug.edits.filter(({ brush }) => brush === 'sphere').slice(0, 6 - level);

  test('with seams and edits', () => {
    const build = (world) =>
      centers.flatMap(({ center }) =>
        [[], seams].map((coarser) => buildChunk(world, { level, place: placeOf(center, level), coarser })),
      );
    const hashes = [bare, dug].map(build).map(hashOfChunks);
    expect(hashes[0]).not.toBe(hashes[1]);
    expect(hashes).toEqual(LEVELS[level]);
  });
});

test('values, gradients and bounds among edits', () => {
  const points = pointsBetween(wholeDepth(dug), 6000, { reach: 35 });
  const bounds = chunks(points.subarray(0, 90), 3).map((min) => dug.field.bound({ min, max: min.map((x) => x + 3) }));
  expect([hashOf(dug.field.sampleGradient(points)), hashOf(JSON.stringify(bounds))]).toEqual(VALUES);
});

describe.each([0, 80_000])('queries %i m out', (x) => {
  const points = chunks(pointsBetween(wholeDepth(dug), 900, { reach: 35, x }), 3);
  const origins = points.filter((point, index) => index % 40 === 0 || dug.field.sample(point)[0] > 0.5).slice(0, 90);
  const headings = directions(origins.length);

  test('rays', () => {
    const hits = origins.map((origin, index) => dug.raycast(origin, headings[index], { maxDistance: 300 }));
    expect(hits.filter((hit) => hit?.distance > 0).length).toBeGreaterThan(40);
    expect(hashOf(JSON.stringify(hits))).toBe(QUERIES[x].rays);
  });

  test('swept spheres', () => {
    const hits = origins.map((origin, index) =>
      dug.sweepSphere(origin, headings[index], [0.34, 0.02, 1.5][index % 3], { maxDistance: 60 }),
    );
    expect(hits.filter((hit) => hit?.distance > 0).length).toBeGreaterThan(30);
    expect(hashOf(JSON.stringify(hits))).toBe(QUERIES[x].sweeps);
  });
});

test('spawn points', () => {
  expect(hashOf(JSON.stringify([0, 1, 2].map((stratum) => dug.spawnPoint({ stratum }))))).toBe(SPAWNS);
});
