// What the first release gave for planets, through its public interface. These hashes never change.
import { buildBody, planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { expect, test } from 'vitest';
import { directions, hashOf, plus, times } from '../support/points.js';

const PLANETS = {
  moon: ['b5ef8af215f4af00', '67c0b2a8018ac0a6', '82b629880cf81129'],
  io: ['e7bf0f4a6b632220', '70f6be13d48463fd', '30816760396327d9'],
  europa: ['77b8c5b53de126fc', 'a17101c299adab7f', '2e8cb4337b07ec30'],
  mars: ['572f6dd315800a1c', '6641f75e52bcecba', '6d8e729c2afc879d'],
  earth: ['159e41bb3dda56ec', 'f18dff8f5dcd54d9', '20cdf55c2d80b55b'],
};
const EARTH = ['ad8266cda3016c32', '256bd6f4cc347d55'];

const placed = { craters: [{ direction: [1, 0, 1] }], pads: [{ direction: [0, 1, 1] }] };

test.each(['moon', 'io', 'europa', 'mars', 'earth'])('the mesh, ground and ray hits of %s', (preset) => {
  const body = planet({ preset, seed: 5, placed });
  const aims = directions(40, 2);
  const hits = directions(40).map((from, index) => body.raycast(times(from, 3), plus(aims[index], from, -2.6)));
  expect(hits.filter(Boolean).length).toBeGreaterThan(20);
  expect([
    hashOf(...Object.values(buildBody(body, { grid: 20, patch: 2 }))),
    hashOf(...Object.values(body.surfacesAt(directions(1000).flat()))),
    hashOf(JSON.stringify(hits)),
  ]).toEqual(PLANETS[preset]);
});

test('the sea, maps and picture of earth', async () => {
  const earth = planet({ preset: 'earth', seed: 5 });
  const { png, maps } = await exportBody(earth, { grid: 16, patch: 2, maps: 128, size: 128 });
  expect([
    hashOf(...Object.values(buildBody(earth.sea, { grid: 20, patch: 2 }))),
    hashOf(png, maps.color, maps.normal, maps.height, maps.sea),
  ]).toEqual(EARTH);
});
