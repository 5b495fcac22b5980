import { loadDefinition, planet } from 'terrella';
import { fbm, mul } from 'terrella/field';
import { buildChunk, fieldWorld, findPath, planetWorld, streamWorld, walk } from 'terrella/world';
import { expect, test } from 'vitest';
import { countEdges, distanceBetween, fingerprint, placesBetween, triangleCount } from '../support/chunks.js';
import { errorsNear, followOnPlanet, groundOf, land, plus, times, unit } from '../support/landing.js';
import { directions } from '../support/points.js';
import { testPool } from '../support/pool.js';

const [earth, moon] = [planet({ preset: 'earth' }), planet({ preset: 'moon' })];
const placeOf = (point, level = 0) => point.map((part) => Math.floor(part / (8 << level)));
const around = (place) => placesBetween(plus(place, [-1, -1, -1]), plus(place, [1, 1, 1]));

test.each([
  [() => planetWorld(moon, { radius: 199 }), 'radius is 199; expected a number from 200 to 100000'],
  [() => planetWorld(moon, { radius: 100_001 }), 'radius is 100001; expected a number from 200 to 100000'],
  [() => planetWorld(moon), 'radius is missing'],
  [() => planetWorld(moon.field, { radius: 500 }), 'expected a planet'],
  [() => planetWorld(planet({ extraHeight: 1.5 }), { radius: 1e5 }), 'the limit is 200000 m; give a smaller radius'],
  [() => planetWorld(planet({ climate: { seaLevel: 0.9 } }), { radius: 500 }).spawnPoint(), 'no dry land'],
  [() => planetWorld(moon, { radius: 500, caves: 1 }), 'expected at least 1000 for a planet with caves'],
  [() => planetWorld(moon, { radius: 5000, caves: 9 }), 'caves is 9'],
  [() => planetWorld(planet({ climate: { seaLevel: 0.9 } }), { radius: 5000, caves: 1 }), 'for only 0 of 1 caves'],
  [
    () => streamWorld(planetWorld(moon, { radius: 1e5 }), { pool: testPool(), voxel: 0.0625, detail: 16 }),
    'voxel is 0.0625; expected at least 0.095 on a planet this large',
  ],
  [
    () => streamWorld(planetWorld(moon, { radius: 500 }), { pool: testPool(), detail: 65 }),
    'detail is 65; expected at most 64 with a voxel of 0.25',
  ],
  [() => fieldWorld(1).edit({ brush: 'sphere', center: [0, 1.1e5, 0], radius: 1 }), 'each from -100000 to 100000'],
])('refusal %#', (make, message) => {
  expect(make).toThrow(message);
});

test('from orbit it is the same planet, extra height and all', () => {
  const body = planet({ preset: 'moon', extraHeight: mul(fbm({ octaves: 2 }), 0.05) });
  for (const one of [earth, body]) {
    const { field } = planetWorld(one, { radius: 5000 });
    const points = one.surfacesAt(directions(500).flat()).positions;
    const [near, far] = [field, one.field].map((some, at) => {
      const [metres, options] = at ? [1, { footprint: 1 / 64 }] : [5000, { footprint: 5000 / 64 }];
      const where = times(points, metres);
      return { heights: times(some.sample(where, options), 1 / metres), colors: some.shade(where, options).colors };
    });
    const gaps = (name) => [...near[name]].map((value, at) => Math.abs(value - far[name][at])).sort((a, b) => b - a);
    expect(gaps('heights')[0]).toBeLessThan(1e-5);
    // Rounding may put a point on the other side of a patch's edge.
    expect(gaps('colors')[6]).toBeLessThan(0.002);
  }
});

test.each([200, 100_000])(
  'on an earth of %i m, a player spawns on dry land, walks, finds a path and digs',
  (radius) => {
    const world = planetWorld(earth, { radius });
    const feet = world.spawnPoint();
    const up = world.upAt(feet);
    expect(world.water.level).toBeCloseTo(0.997 * radius);
    expect(Math.hypot(...feet)).toBeGreaterThan(world.water.level);
    expect(distanceBetween(up, unit(feet))).toBeLessThan(1e-9);

    let state = { position: feet };
    for (let tick = 0; tick < 40; tick++)
      state = walk(world, state, { move: times(unit([up[2], 0, -up[0]]), 3) }, 0.05);
    expect(state.grounded).toBe(true);
    expect(distanceBetween(state.position, feet)).toBeGreaterThan(4);
    expect(Math.abs(world.field.sample(state.position)[0])).toBeLessThan(0.15);
    expect(distanceBetween(findPath(world, feet, state.position).at(-1), state.position)).toBeLessThan(1);

    const things = world.scatter({
      box: { min: plus(feet, [-10, -10, -10]), max: plus(feet, [10, 10, 10]) },
      spacing: 3,
    });
    expect(things.length).toBeGreaterThan(10);
    expect(Math.max(...world.field.sample(things.flatMap(({ position }) => position)).map(Math.abs))).toBeLessThan(
      0.05,
    );

    const dug = world.edit({ brush: 'sphere', center: feet, radius: 3 });
    const back = loadDefinition(JSON.stringify(dug));
    expect(dug.toJSON().format).toBe(2);
    expect(back.raycast(plus(feet, up), times(up, -1)).distance).toBeCloseTo(4, 1);
    const [before, after, loaded] = [world, dug, back].map((one) => buildChunk(one, { place: placeOf(feet) }));
    expect(fingerprint(loaded)).toBe(fingerprint(after));
    expect(fingerprint(before)).not.toBe(fingerprint(after));
  },
);

test('mountains past 100 km along an axis can be walked on and dug', () => {
  const world = planetWorld(planet({ preset: 'moon', extraHeight: 0.2 }), { radius: 100_000 });
  const feet = world.spawnPoint({ near: groundOf(world, 100_000, [0, 1, 0]) });
  expect(feet[1]).toBeGreaterThan(105_000);
  expect(distanceBetween(walk(world, { position: feet }, {}, 0.5).position, feet)).toBeLessThan(0.1);
  expect(world.edit({ brush: 'sphere', center: feet, radius: 2 }).field.sample(feet)[0]).toBeCloseTo(2, 1);
});

test.each([
  ['a pole', [0, -1, 0]],
  ['an edge of the lattice', [1, 0.3, -1]],
  ['a corner of the lattice', [-1, 1, 1]],
])('at %s, chunks meet, lie within 5 cm of the ground, and are the same without verdicts', (_, direction) => {
  const world = planetWorld(moon, { radius: 5000 });
  const spot = groundOf(world, 5000, direction);
  const chunks = around(placeOf(spot)).map((place) => buildChunk(world, { place }));
  expect(triangleCount(chunks)).toBeGreaterThan(10_000);
  expect(chunks.filter(({ verdict }) => verdict !== 'mixed').length).toBeGreaterThan(3);
  const edges = countEdges(chunks, (point) => distanceBetween(point, spot) < 7);
  expect([edges.open, edges.joined > 50]).toEqual([0, true]);
  for (const chunk of chunks)
    expect(fingerprint(buildChunk(world, { place: chunk.place, verdicts: false }))).toBe(fingerprint(chunk));
  expect(Math.max(...errorsNear(world, chunks, spot, 12))).toBeLessThan(0.05);
});

test('the vertices that a seam borrows from the next level lie on the ground too, where that level has them', () => {
  const world = planetWorld(planet({ preset: 'enceladus' }), { radius: 5000 });
  const worldPoints = ({ origin, positions }) =>
    Array.from({ length: positions.length / 3 }, (_, at) => plus(origin, positions.subarray(3 * at, 3 * at + 3)));
  let shared = 0;
  for (const direction of directions(40)) {
    const spot = times(direction, 5000 - world.field.sample(times(direction, 5000))[0]);
    const [x, y, z] = placeOf(spot);
    const side = x % 2 ? 1 : -1;
    const fine = buildChunk(world, { place: [x, y, z], coarser: [[side, 0, 0]] });
    const coarse = buildChunk(world, { level: 1, place: [(x + side) >> 1, y >> 1, z >> 1] });
    const theirs = new Set(worldPoints(coarse).map(String));
    shared += worldPoints(fine).filter((point) => theirs.has(String(point))).length;
    expect(Math.max(0, ...errorsNear(world, [fine], spot, 14))).toBeLessThan(0.03);
  }
  expect(shared).toBeGreaterThan(300);
});

test.each(['mercury', 'enceladus'])('float32 leaves the craters and cracks of a 100 km %s smooth', (preset) => {
  const { field } = planetWorld(planet({ preset }), { radius: 100_000 });
  // The ground is all but straight over 3 cm, so a sag between these points is rounding.
  const lines = directions(100_000).flatMap((direction) =>
    [0, 1, 2].flatMap((step) => plus(times(direction, 100_000), [step / 64, 0, 0])),
  );
  const samples = field.sampleGradient(lines);
  let worst = 0;
  for (let at = 0; at < samples.length; at += 12) {
    const sag = samples[at + 7] - (samples[at + 3] + samples[at + 11]) / 2;
    worst = Math.max(worst, Math.abs(sag) / Math.hypot(...samples.subarray(at + 4, at + 7)));
  }
  expect(worst).toBeLessThan(0.05);
});

test.each([
  ['Enceladus', { preset: 'enceladus' }],
  ['a moon whose craters are wider than it is', { preset: 'moon', craters: { frequency: 0.1, density: 1 } }],
])('the ground of %s has the shape that it has from orbit', (_, options) => {
  const [body, points] = [planet(options), directions(5000).flat()];
  const near = planetWorld(body, { radius: 5000 }).field.sample(times(points, 5000), { footprint: 5000 / 64 });
  const far = body.field.sample(points, { footprint: 1 / 64 });
  expect(Math.max(...near.map((value, at) => Math.abs(value / 5000 - far[at])))).toBeLessThan(1e-5);
});

test('the finest chunk at the centre of the largest planet is solid, with no map of the whole sphere', () => {
  expect(buildChunk(planetWorld(moon, { radius: 100_000 }), { place: [0, 0, 0] }).verdict).toBe('solid');
});

test('the ground is rough at every scale from a metre up, but for a pad', () => {
  const padded = planet({ preset: 'moon', placed: { pads: [{ direction: [0, 1, 0], radius: 0.1 }] } });
  const { field } = planetWorld(padded, { radius: 100_000 });
  /** How far the middle of a span lies from the line between its ends, as a share of the span. */
  const sag = (place, span) => {
    const heights = field.sample(Array.from({ length: 200 }, (_, at) => times(unit(place(at * span)), 100_000)).flat());
    const sags = heights.slice(2).map((next, at) => Math.abs(heights[at + 1] - (heights[at] + next) / 2));
    return sags.reduce((sum, one) => sum + one) / sags.length / span;
  };
  for (const span of [1, 4, 16, 64]) expect(sag((way) => [100_000, way, 30_000], span)).toBeGreaterThan(0.03);
  expect(sag((way) => [way, 100_000, 0], 4)).toBeLessThan(0.005);
});

test('snow lies in patches about 6 m wide', () => {
  const climate = { temperature: -4, drop: 0, lapse: 0, moistureSwing: 0, water: 'none' };
  const world = planetWorld(planet({ preset: 'earth', climate }), { radius: 5000 });
  // How many edges of the mesh join snow to bare ground, out of all.
  let [borders, edges] = [0, 0];
  for (const direction of directions(80)) {
    const spot = times(direction, 5000 - world.field.sample(times(direction, 5000))[0]);
    const { covers, indices } = buildChunk(world, { level: 1, place: placeOf(spot, 1) });
    for (let at = 0; at < indices.length; at += 3, edges++) borders += covers[indices[at]] !== covers[indices[at + 1]];
  }
  // An edge is half a metre long. About one in eight would leave a patch, and some of those a snowy one for a bare one.
  // The planet's own patches, which are 300 m wide here, would give under one in 500.
  expect(borders / edges).toBeGreaterThan(0.01);
  expect(borders / edges).toBeLessThan(0.07);
});

test('a descent and a walk show one whole, closed planet after every swap, within a tight budget', async () => {
  const [radius, budget] = [200, 8e6];
  const options = { radius, direction: [1, 1, 1], distance: 30, voxel: 0.5, budget, pool: testPool({ workers: 1 }) };
  const report = await land(planetWorld(moon, { radius }), options);
  expect(report.swaps).toBeGreaterThan(8);
  expect(report.openEdges).toBe(0);
  expect(report.volumeChange).toBeLessThan(0.05);
  expect(report.volume / ((4 / 3) * Math.PI * radius ** 3)).toBeCloseTo(1, 0);
  expect(report.bytes).toBeLessThan(budget);
  expect(report.walked).toBeGreaterThan(30);
});

test('a walker goes from the spawn point into a cave and down to its last room, which changes nothing far off', () => {
  const [plain, world] = [0, 2].map((caves) => planetWorld(moon, { radius: 1000, caves }));
  const [{ mouth, lastRoom }, other] = world.caves;
  expect([plain.caves, loadDefinition(JSON.stringify(world)).caves]).toEqual([[], world.caves]);
  expect(distanceBetween(mouth, other.mouth)).toBeGreaterThan(200);
  expect(plain.field.sample(lastRoom)[0]).toBeLessThan(-10);
  const path = [findPath(world, world.spawnPoint(), mouth), findPath(world, mouth, lastRoom)].flat();
  expect(distanceBetween(followOnPlanet(world, path), lastRoom)).toBeLessThan(0.5);

  const far = directions(300)
    .map((direction) => times(direction, 990))
    .filter((point) => world.caves.every((cave) => distanceBetween(point, cave.mouth) > 200));
  expect(world.field.sample(far.flat())).toEqual(plain.field.sample(far.flat()));
  // A chunk packs the cave for its own box, and a point for itself.
  const chunks = around(placeOf(lastRoom, 1)).map((place) => buildChunk(world, { level: 1, place }));
  const edges = countEdges(chunks, (point) => distanceBetween(point, lastRoom) < 14);
  expect([edges.open, edges.joined > 50]).toEqual([0, true]);
});

test('a cave that is asked for in a direction lies near it', () => {
  const wanted = [
    [0, -1, 0],
    [1, 1, 1],
  ];
  const { caves } = planetWorld(moon, { radius: 20_000, caves: wanted });
  const gaps = caves.map(({ mouth }, at) => 20_000 * distanceBetween(unit(mouth), unit(wanted[at])));
  expect(gaps.map((gap) => gap > 40 && gap < 700)).toEqual([true, true]);
});
