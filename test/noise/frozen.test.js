// Noise shapes every saved world, so its values never change.
import * as f from 'terrella/field';
import { expect, test } from 'vitest';
import { hashOf, scattered } from '../support/points.js';

const POINTS = scattered(20_000, 40).flat();
const weighted = { weight: f.add(f.simplex(), 1.5), weightRange: [0.5, 3], drift: 0.4, time: 2 };

test.each([
  ['simplex', {}, '4af26b090b7c4bbc'],
  ['simplex', { dimensions: 2 }, '83cb0b9a1c1cedcd'],
  ['cellular', { output: 'nearest' }, 'a7ee819be163b376'],
  ['cellular', { output: 'edge' }, '23af01c8f30078be'],
  ['cellular', { output: 'id', dimensions: 2 }, '0e788c3d36165e55'],
  ['stripes', { wave: [3, 1, 2] }, 'b3c2a0acaf072e70'],
  ['weightedCells', { ...weighted, output: 'web', dimensions: 2 }, '650efdca1bdc9185'],
])('%s keeps its bits (%#)', (name, options, hash) => {
  expect(hashOf(f[name]({ seed: 1, ...options }).sampleGradient(POINTS))).toBe(hash);
});
