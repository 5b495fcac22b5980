import { decode } from 'fast-png';
import { planet } from 'terrella';
import { exportBody } from 'terrella/export';
import { mul, radial, rotate, scale, simplex, sphere, subtract, translate } from 'terrella/field';
import { expect, test } from 'vitest';
import { cross, degreesBetween, largest, least, minus, quantile, times, unit } from '../support/points.js';
import { bend, texel, toSrgbByte } from '../support/textures.js';

const SMALL = { grid: 8, patch: 1, size: 16 };

/** What the maps say at each texel of every `stride`th column, the last included, and of every row. */
function readMaps({ color, normal, height, heightRange: [black, white] }, stride) {
  const images = [color, normal, height].map((bytes) => decode(bytes));
  const { width } = images[0];
  const places = [];
  for (let row = 0; row < width / 2; row++) {
    for (let column = width - 1; column >= 0; column -= stride) {
      const longitude = ((column + 0.5) / width - 0.5) * 2 * Math.PI;
      const latitude = (0.5 - (2 * (row + 0.5)) / width) * Math.PI;
      const up = [
        Math.cos(latitude) * Math.cos(longitude),
        Math.sin(latitude),
        -Math.cos(latitude) * Math.sin(longitude),
      ];
      const east = unit(cross([0, 1, 0], up));
      const [srgb, bytes, [level]] = images.map((image) => texel(image, column, row));
      const metres = black + ((white - black) * level) / 65535;
      places.push({ up, srgb, metres, normal: bend(bytes, [east, cross(up, east), up]) });
    }
  }
  return places;
}

test('every texel of a smooth body has its height to 16 bits and its normal to 8, at the poles and the date line too', async () => {
  const field = radial(mul(simplex({ seed: 3, frequency: 1.5 }), 0.15));
  const { maps } = await exportBody(field, { ...SMALL, maps: 128, radius: 100 });
  const places = readMaps(maps, 1);
  const found = field.sampleGradient(places.flatMap(({ up, metres }) => times(up, 1 + metres / 100)));
  const halfStep = (maps.heightRange[1] - maps.heightRange[0]) / 100 / 65535 / 2;
  expect(largest(places.map((_, at) => Math.abs(found[4 * at + 3])))).toBeLessThan(halfStep + 1e-6);
  const angles = places.map(({ normal }, at) => degreesBetween(normal, [...found.subarray(4 * at, 4 * at + 3)]));
  expect(largest(angles)).toBeLessThan(0.4);
  expect(largest(places.map(({ normal, up }) => degreesBetween(normal, up)))).toBeGreaterThan(20);
});

test('a planet’s maps agree with surfaceAt, but for detail finer than a texel', async () => {
  const moon = planet({ preset: 'moon', seed: 4 });
  // This is more than one band of rows.
  const { maps } = await exportBody(moon, { ...SMALL, maps: 768 });
  const errors = readMaps(maps, 59).map(({ up, srgb, metres, normal }) => {
    const ground = moon.surfaceAt(up);
    return {
      color: largest(minus(srgb, ground.color.map(toSrgbByte)).map(Math.abs)),
      height: Math.abs(metres - ground.height),
      normal: degreesBetween(normal, ground.normal),
    };
  });
  const error = (name, share) =>
    quantile(
      errors.map((each) => each[name]),
      share,
    );
  expect(error('height', 1)).toBeLessThan(0.001);
  expect(error('color', 0.5)).toBeLessThan(1.5);
  expect(error('normal', 0.5)).toBeLessThan(3);
});

test('the height map is 16-bit grey, uses its whole range, and says what that range is', async () => {
  const { maps } = await exportBody(planet({ preset: 'moon' }), { ...SMALL, maps: 34, radius: 50 });
  const { data, text, ...header } = decode(maps.height);
  expect(header).toMatchObject({ width: 34, height: 17, depth: 16, channels: 1 });
  expect([least(data), largest(data)]).toEqual([0, 65535]);
  expect(JSON.parse(text.terrella)).toEqual({ radius: 50, heightRange: maps.heightRange });
});

test('a ball has level maps', async () => {
  const { maps } = await exportBody(radial(0.25), { ...SMALL, maps: 16 });
  const places = readMaps(maps, 1);
  expect(largest(places.map(({ metres }) => Math.abs(metres - 0.25)))).toBeLessThan(1e-6);
  expect(largest(places.map(({ normal, up }) => degreesBetween(normal, up)))).toBeLessThan(0.4);
});

test.each([
  ['radial(0)', radial(0), 0],
  ['a raised ball', radial(0.25), 0.25],
  ['a turned ball far from the origin', translate(rotate(radial(0), { axis: [1, 2, 3], angle: 1 }), [900, 0, 0]), 0],
  ['a large ball', scale(radial(0), 5000), 4999],
  ['a small ball', scale(radial(0), 0.001), -0.999],
  ['a hollow ball, which is not radial', translate(subtract(radial(0), sphere({ radius: 0.5 })), [3, 0, 0]), 0],
])('the height map of %s is one grey, and its normal map one colour', async (_, body, height) => {
  const { maps } = await exportBody(body, { ...SMALL, grid: 16, maps: 64, radius: 1000 });
  expect([...new Set(decode(maps.height).data)]).toEqual([0x8000]);
  expect(maps.heightRange).toEqual([1000 * height, 1000 * height]);
  expect([...new Set(decode(maps.normal).data)]).toEqual([128, 255]);
});

test('relief of a hundred thousandth of the radius is not taken for rounding', async () => {
  const { maps } = await exportBody(radial(mul(simplex({ seed: 3 }), 1e-5)), { ...SMALL, maps: 64 });
  const { data } = decode(maps.height);
  expect([least(data), largest(data)]).toEqual([0, 65535]);
});
