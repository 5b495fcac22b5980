import { buildBody, COVERS, InputError, loadDefinition, MATERIALS, planet, WATERS } from 'terrella';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { SURFACE } from '../../src/field/surface/radial.ts';
import { PRESET_NAMES } from '../../src/planet/presets.ts';
import { watchCompiles } from '../support/backends.js';
import { audit, SOUND_PLANET } from '../support/audit.js';
import { BARE } from '../support/bodies.js';
import { onBothBackEnds } from '../support/oracles.js';
import { chunks, directions, mean, norm, sameBits } from '../support/points.js';

afterEach(() => vi.restoreAllMocks());

const POINTS = directions(8000);
const FLAT = Float32Array.from(POINTS.flat());
const SMALL = { grid: 20, patch: 2 };
const [SNOW, ICE] = [COVERS.indexOf('snow'), COVERS.indexOf('ice')];

const earth = (climate, seed = 3) => planet({ preset: 'earth', seed, climate });
const shareOf = (values, wanted) => values.filter((value) => value === wanted).length / values.length;

/** The unit sphere, with the same weather everywhere, and under water unless `water` is `none`. */
const ball = (climate, seed = 1) =>
  planet({
    ...BARE,
    seed,
    climate: { drop: 0, lapse: 0, moistureSwing: 0, seaLevel: 0.1, patchSize: 0.01, ...climate },
  });

/** The covers along a small circle about the y axis, or about the x axis. */
function ringOf(body, radius, axis, count = 4000) {
  const ring = Array.from({ length: count }, (_, step) => {
    const [a, b] = [Math.cos, Math.sin].map((wave) => radius * wave((2 * Math.PI * step) / count));
    return axis === 'y' ? [a, 1, b] : [1, a, b];
  });
  return body.surfacesAt(ring.flat()).covers;
}
const changesIn = (covers) => covers.filter((cover, at) => at > 0 && cover !== covers[at - 1]).length;

describe('cover on the sphere', () => {
  test.each([
    ['none', SNOW, 2, -10, 0, 1],
    ['fresh', ICE, 5, -10, 0, 1],
    ['salt', ICE, -2, -14, 0.08, 0.92],
  ])('with water %s, each degree of the band has its share', (water, cover, onset, edge, least, most) => {
    const shareAt = (temperature) => shareOf(ball({ water, temperature }).surfacesAt(FLAT).covers, cover);
    expect([shareAt(onset + 1), shareAt(edge - 1)]).toEqual([0, 1]);
    for (let temperature = onset; temperature >= edge; temperature--) {
      const expected = least + ((most - least) * (onset - temperature)) / (onset - edge);
      expect(Math.abs(shareAt(temperature) - expected)).toBeLessThan(0.02);
    }
  });

  test('dry land gets no snow', () => {
    const snowAt = (moisture) =>
      shareOf(ball({ water: 'none', temperature: -50, moisture }).surfacesAt(FLAT).covers, SNOW);
    expect([29, 30].map(snowAt)).toEqual([0, 1]);
  });

  test('patches are as wide at a pole as on the equator, and differ between seeds', () => {
    const bodies = [1, 2, 3, 4, 5, 6].map((seed) => ball({ water: 'none', temperature: -4 }, seed));
    const [polar, equatorial] = ['y', 'x'].map((axis) =>
      mean(bodies.map((body) => changesIn(ringOf(body, 0.1, axis)))),
    );
    // A ring crosses some 90 borders, and cover changes at half of them.
    for (const changes of [polar, equatorial]) expect(Math.abs(changes - 48)).toBeLessThan(16);
    expect(ringOf(bodies[0], 0.1, 'y')).not.toEqual(ringOf(bodies[1], 0.1, 'y'));
  });

  test('the last open sea is a connected web of leads, unlike that of a lake', () => {
    const side = 150;
    const square = Array.from({ length: side * side }, (_, at) => [
      (at % side) / 1000,
      1,
      Math.floor(at / side) / 1000,
    ]);
    const largestOpening = (climate) => {
      const open = Array.from(ball(climate).surfacesAt(square.flat()).covers, (cover) => cover === 0);
      const total = open.filter(Boolean).length;
      const sizes = open.map((_, start) => {
        let size = 0;
        for (const stack = [start]; stack.length > 0;) {
          const at = stack.pop();
          if (!open[at]) continue;
          open[at] = false;
          size++;
          stack.push(at - side, at + side, at % side > 0 ? at - 1 : -1, (at + 1) % side > 0 ? at + 1 : -1);
        }
        return size;
      });
      return sizes.reduce((a, b) => Math.max(a, b)) / total;
    };
    // Each leaves about 28% open.
    expect(largestOpening({ water: 'salt', temperature: -11 })).toBeGreaterThan(0.9);
    expect(largestOpening({ water: 'fresh', temperature: -6 })).toBeLessThan(0.5);
  });

  test('it is colder at the poles by the drop, and on high ground by the lapse', () => {
    // Land is all snow from −10 °C. A pole is two thirds of the drop below the mean.
    const polar = (temperature) => ringOf(ball({ water: 'none', temperature, drop: 60 }), 0.05, 'y', 400);
    expect([30, 43].map((temperature) => shareOf(polar(temperature), SNOW))).toEqual([1, 0]);
    const high = (temperature) => ball({ water: 'none', temperature, seaLevel: -0.1, lapse: 200 }).surfacesAt(FLAT);
    expect([10, 22].map((temperature) => shareOf(high(temperature).covers, SNOW))).toEqual([1, 0]);
  });
});

describe('earth', () => {
  test('a new temperature moves no vertex, changes no material and compiles nothing', () => {
    const build = (body) => [buildBody(body, SMALL), buildBody(body.sea, SMALL), body.surfacesAt([0, 1, 0])];
    const warm = build(earth({ temperature: 20 }));
    const compiles = watchCompiles();
    const cold = build(earth({ temperature: -10 }));
    expect(compiles).not.toHaveBeenCalled();
    for (const part of [0, 1]) {
      for (const name of ['positions', 'normals', 'indices', 'materials']) {
        expect(Buffer.from(cold[part][name].buffer).equals(Buffer.from(warm[part][name].buffer))).toBe(true);
      }
      expect(mean(cold[part].colors)).toBeGreaterThan(1.5 * mean(warm[part].colors));
    }
  });

  test('cooling only adds cover', () => {
    let [earlier, added, lost] = [new Uint8Array(POINTS.length), 0, 0];
    for (let temperature = 40; temperature >= -35; temperature -= 3.7) {
      const { covers } = earth({ temperature }).surfacesAt(FLAT);
      added += covers.filter((cover, at) => cover && !earlier[at]).length;
      lost += covers.filter((cover, at) => earlier[at] && cover !== earlier[at]).length;
      earlier = covers;
    }
    expect(lost).toBe(0);
    expect(added).toBeGreaterThan(0.9 * POINTS.length);
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])('seed %i has ocean, green land, snow and pack ice, and no lava', (seed) => {
    const { waters, covers, colors, materials } = earth({}, seed).surfacesAt(FLAT);
    const green = chunks(colors, 3).filter(([r, g, b], at) => !waters[at] && g > 1.3 * r && g > 2 * b);
    expect(Math.abs(shareOf(waters, WATERS.indexOf('salt')) - 0.62)).toBeLessThan(0.2);
    expect(green.length / POINTS.length).toBeGreaterThan(0.05);
    expect(Math.min(shareOf(covers, SNOW), shareOf(covers, ICE))).toBeGreaterThan(0.01);
    expect(materials).not.toContain(MATERIALS.indexOf('lava'));
  });

  test('water stands below sea level; snow lies on land and ice on water, and each is painted where it is reported', () => {
    const body = earth({ seaLevel: 0.01, temperature: 3 });
    const { positions, waters, covers, colors } = body.surfacesAt(FLAT);
    const seaColors = onBothBackEnds(body.sea, SURFACE, FLAT.slice(0, 600), 0);
    expect(sameBits(...seaColors)).toBe(true);
    const sea = [3, 3, 3, 1].map((width) => new Float32Array(width * POINTS.length));
    body.sea.program.run(SURFACE, 0, [FLAT], sea);
    const wrong = chunks(positions, 3).filter((position, at) => {
      const isWet = norm(position) < 1.01;
      const isWhite = isWet ? sea[2][3 * at] > 0.4 : colors[3 * at + 2] > 0.4;
      return !!waters[at] !== isWet || covers[at] !== (isWhite ? (isWet ? ICE : SNOW) : 0);
    });
    // The two kernels round a point on a border differently.
    expect(wrong.length).toBeLessThan(4);
    expect(Math.min(shareOf(covers, SNOW), shareOf(covers, ICE), shareOf(covers, 0))).toBeGreaterThan(0.02);
  });

  test('its sea is a closed sphere at sea level, darker where it is deep, and comes back from JSON', () => {
    const body = earth({ seaLevel: 0.02, temperature: 60 });
    const mesh = buildBody(body.sea, SMALL);
    expect(audit(mesh)).toMatchObject(SOUND_PLANET);
    expect(chunks(mesh.positions, 3).every((position) => Math.abs(norm(position) - 1.02) < 1e-6)).toBe(true);
    const depths = Array.from(body.field.sample(mesh.positions));
    const greenWhere = (isIn) => mean(chunks(mesh.colors, 3).flatMap(([, g], at) => (isIn(depths[at]) ? [g] : [])));
    expect(greenWhere((depth) => depth > 0.06)).toBeLessThan(0.5 * greenWhere((depth) => Math.abs(depth) < 0.005));
    expect(sameBits(buildBody(loadDefinition(JSON.stringify(body.sea)), SMALL).colors, mesh.colors)).toBe(true);
  });

  test('scatter filters on water and cover', () => {
    const kinds = (where) => [
      ...new Set(
        earth()
          .scatter({ count: 30, where })
          .map(({ water, cover }) => `${water} ${cover}`),
      ),
    ];
    expect(kinds({ water: 'none', cover: 'none' })).toEqual(['none none']);
    expect(kinds({ cover: ['snow', 'ice'] }).sort()).toEqual(['none snow', 'salt ice']);
    expect(() => kinds({ cover: 'snwo' })).toThrow(/where\.cover.*snow/);
  });
});

describe('definitions', () => {
  test('only earth has air, and without it there is no cover and no sea, on the same ground', () => {
    expect(PRESET_NAMES.filter((preset) => planet({ preset }).toJSON().climate)).toEqual(['earth']);
    for (const body of [planet({ preset: 'moon' }), earth(null)]) {
      const { waters, covers } = body.surfacesAt(FLAT);
      expect([shareOf(waters, 0), shareOf(covers, 0), body.sea]).toEqual([1, 1, undefined]);
    }
    expect(sameBits(earth(null).surfacesAt(FLAT).positions, earth().surfacesAt(FLAT).positions)).toBe(true);
    expect(earth({ water: 'none' }).sea).toBeUndefined();
  });

  test('a climate that was added or taken away stays so when saved', () => {
    const saved = (body) => loadDefinition(JSON.stringify(body)).toJSON().climate;
    expect(saved(earth(null))).toBe(null);
    expect(saved(planet({ preset: 'moon', climate: { water: 'Fresh' } }))).toMatchObject({ water: 'fresh', drop: 42 });
  });

  test('a planet saved as a field with no climate, mountains or flattening still loads', () => {
    const moon = planet({ preset: 'moon' });
    const text = JSON.stringify(moon.field, (key, value) =>
      ['climate', 'mountains', 'flattening'].includes(key) ? undefined : value,
    );
    expect(loadDefinition(text).toJSON()).toEqual(moon.field.toJSON());
  });

  test.each([
    [true, 'climate is true; expected an object, or null for an airless body'],
    [{ temperature: -300 }, 'climate.temperature is -300; expected a number from -273 to 1000'],
    [{ sealevl: 0 }, /unknown key "sealevl" in climate.*seaLevel/],
    [{ water: 'brine' }, /climate\.water.*brine/],
  ])('the climate %j is refused by name', (climate, message) => {
    expect(() => earth(climate)).toThrow(InputError);
    expect(() => earth(climate)).toThrow(message);
  });
});
