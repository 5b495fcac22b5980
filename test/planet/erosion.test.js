import { planet } from 'terrella';
import { expect, test } from 'vitest';
import { centralDifference, exactValue } from '../support/oracles.js';
import { chunks, degreesBetween, directions, largest, quantile } from '../support/points.js';

const slopesOf = ({ field }, points) => chunks(field.sampleGradient(points.flat()), 4).map((all) => all.slice(0, 3));

test.each([{ preset: 'mars' }, { seed: 2, eroded: true }])(
  'the gradient of %j matches float64 central differences in its gullies',
  (options) => {
    const [eroded, plain] = [planet(options), planet({ ...options, eroded: false })];
    const everywhere = directions(600);
    const [before, after] = [slopesOf(plain, everywhere), slopesOf(eroded, everywhere)];
    // Ground that erosion leaves alone would flatter the figures.
    const points = everywhere.filter((_, at) => degreesBetween(before[at], after[at]) > 2).slice(0, 200);
    expect(points).toHaveLength(200);

    const value = exactValue(eroded.field);
    const errors = slopesOf(eroded, points).map((slope, at) =>
      degreesBetween(slope, centralDifference(value, points[at], 1e-5)),
    );
    expect(quantile(errors, 0.5)).toBeLessThan(0.01);
    expect(quantile(errors, 0.95)).toBeLessThan(0.1);
  },
);

test('the footprint does not change what steers the gullies', () => {
  // Both footprints keep the one octave of erosion whole, and differ in the relief that they keep.
  const options = { seed: 4, relief: { octaves: 10, gain: 0.6 }, erosion: { octaves: 1 } };
  const points = directions(2000).flat();
  const [[fine, plainFine], [coarse, plainCoarse]] = [0, 1 / 40].map((footprint) =>
    [true, false].map((eroded) => planet({ ...options, eroded }).field.sample(points, { footprint })),
  );
  const most = (measure) => largest(fine.map((_, at) => Math.abs(measure(at))));
  expect(most((at) => plainFine[at] - plainCoarse[at])).toBeGreaterThan(1e-3);
  expect(most((at) => fine[at] - plainFine[at])).toBeGreaterThan(0.01);
  expect(most((at) => fine[at] - plainFine[at] - (coarse[at] - plainCoarse[at]))).toBeLessThan(1e-6);
});
