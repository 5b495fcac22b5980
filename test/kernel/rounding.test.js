// No kernel may depend on exact cancellation, or on two roundings agreeing. scripts/sweep-gpu.js tries a real compiler.
import { planet } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { constant, defineNode, weightedCells } from 'terrella/field';
import { simplexNoise } from 'terrella/kernel';
import { expect, test } from 'vitest';
import { VALUE } from '../../src/field/program/kernel-specs.ts';
import { PRESET_NAMES } from '../../src/planet/presets.ts';
import { CAVE_ARCHETYPES, pointsBetween, wholeDepth } from '../support/caves.js';
import { everyNode } from '../support/fields.js';
import { looseEvaluator } from '../support/loose-rounding.js';
import { chunks, directions, largest, scattered } from '../support/points.js';

/** ROUNDING_POINTS=2000 searches harder. */
const EFFORT = Number(process.env.ROUNDING_POINTS ?? 100);

function largestError(field, points, region) {
  const evaluate = looseEvaluator(VALUE.routine(field.program), field.program.uniforms(0, region));
  const expected = field.sample(points.flat());
  return largest(points.map((point, index) => Math.abs(evaluate(point)[0] - expected[index])));
}

test.each(PRESET_NAMES)('%s keeps its shape however it is rounded', (preset) => {
  expect(largestError(planet({ preset, seed: 7 }).field, directions(EFFORT))).toBeLessThan(1e-4);
});

test.each(Object.entries(everyNode()))('so does the node %s', (_, field) => {
  expect(largestError(field, scattered(EFFORT, 1.5))).toBeLessThan(1e-4);
});

test.each(CAVE_ARCHETYPES)('so does the cave archetype %s', (archetype) => {
  const world = caveWorld({ seed: 7, strata: [archetype] });
  const { top, bottom } = wholeDepth(world);
  const points = chunks(pointsBetween({ top, bottom }, EFFORT, { reach: 20 }), 3);
  expect(largestError(world.field, points, { min: [-20, bottom, -20], max: [20, top, 20] })).toBeLessThan(1e-3);
});

test('so do weighted cells at their least weight, where a site lies exactly on the limit of the search', () => {
  const field = weightedCells({ seed: 1, dimensions: 2, output: 'edge', weight: constant(1), weightRange: [1, 1.5] });
  expect(largestError(field, scattered(300, 5))).toBeLessThan(1e-4);
});

test("so does simplex noise along its cells' diagonals, where all three axes tie", () => {
  // Half of all gradients are level along the diagonal, so one salt may show nothing.
  const kernel = (point) => [1, 2, 3, 4, 5].map((salt) => simplexNoise(point, salt)).reduce((a, b) => a.add(b));
  const field = defineNode({ name: 'diagonal', kernel })();
  const points = scattered(500, 0.25).map(([along]) => {
    // In the cell whose first corner is (5/6, −1/6, −1/6), offsets from that corner have to be rounded.
    const x = Math.fround(along + 0.25 + 5 / 6);
    return [x, x - 1, x - 1];
  });
  expect(largestError(field, points)).toBeLessThan(1e-4);
});
