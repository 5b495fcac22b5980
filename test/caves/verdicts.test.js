import { caveWorld } from 'terrella/caves';
import { expect, test } from 'vitest';
import { BOUND } from '../../src/field/program/kernel-specs.ts';
import { sampleGrid } from '../../src/field/sampling/grid.ts';
import { CAVE_ARCHETYPES, MIXED_STRATA, pointsBetween, randomEdits, wholeDepth } from '../support/caves.js';
import { chunks, stream } from '../support/points.js';

const VOXEL = 0.25;

/** Boxes on the voxel lattice, between two heights, with sides of `least` to `most` metres. */
function randomBoxes(depth, count, [least, most], options) {
  const random = stream(5);
  return chunks(pointsBetween({ ...depth, top: depth.top - most }, count, options), 3).map((corner) => {
    const side = VOXEL * Math.round((least + (most - least) * random()) / VOXEL);
    const min = corner.map((part) => VOXEL * Math.ceil(part / VOXEL));
    return { min, max: min.map((part) => part + side) };
  });
}

/** Samples every voxel of a box, and counts those that lie outside its bound. */
function escapes(field, { min, max }, [low, high], footprint) {
  const [first, size] = [min.map((part) => part / VOXEL), max.map((part, axis) => 1 + (part - min[axis]) / VOXEL)];
  const { samples } = sampleGrid(field, { first, size, spacing: VOXEL, footprint, verdicts: false });
  let count = 0;
  for (let at = 0; at < samples.length; at++) if (!(samples[at] >= low && samples[at] <= high)) count++;
  return count;
}

test.each(CAVE_ARCHETYPES)('%s proves a tenth of the boxes 2 to 8 m wide inside it, some of them air', (archetype) => {
  const { field, strata } = caveWorld({ seed: 11, strata: [archetype] });
  const boxes = randomBoxes(strata[0], 300, [2, 8]);
  const proven = boxes.filter((box) => field.classify(box) !== 'mixed');
  expect(proven.length).toBeGreaterThan(boxes.length / 10);
  expect(proven.filter((box) => escapes(field, box, field.bound(box), 0))).toEqual([]);

  // Its open space may be narrower than those boxes.
  const open = randomBoxes(strata[0], 1500, [0.5, 2]).filter((box) => field.classify(box) === 'air');
  expect(open.length).toBeGreaterThan(0);
  expect(open.filter((box) => escapes(field, box, field.bound(box), 0))).toEqual([]);
});

test('no voxel escapes the bound of its box, over 10,000 proven ones with edits and blended boundaries among them', () => {
  const bare = caveWorld({ seed: 2_000_000_000, strata: MIXED_STRATA });
  const world = bare.edit(randomEdits(bare, 400, 60));
  const blends = world.strata.filter((_, at) => MIXED_STRATA[at].boundary).map(({ bottom }) => bottom);
  const tally = { solid: 0, air: 0, mixed: 0, edited: 0, blended: 0, escaped: 0 };
  for (const [count, footprint, out] of [
    [14_000, 0, 0],
    [3000, 1, 99_900],
  ]) {
    const boxes = randomBoxes(wholeDepth(world, 4), count, [0.5, 2.5], { reach: 60, x: out });
    const bounds = new Float32Array(2 * count);
    world.field.program.run(
      BOUND,
      footprint,
      [Float32Array.from(boxes.flatMap(({ min, max }) => [...min, ...max]))],
      [bounds],
    );
    boxes.forEach((box, at) => {
      const [low, high] = bounds.subarray(2 * at);
      const verdict = high <= 0 ? 'solid' : low > 0 ? 'air' : 'mixed';
      tally[verdict]++;
      tally.escaped += escapes(world.field, box, [low, high], footprint);
      if (verdict === 'mixed') return;
      if (world.general.log.editsIn(box).length > 0) tally.edited++;
      if (blends.some((y) => Math.abs(box.min[1] - y) < 7)) tally.blended++;
    });
  }
  expect(tally.escaped).toBe(0);
  expect(tally.solid + tally.air).toBeGreaterThan(10_000);
  expect(Math.min(tally.solid, tally.air, tally.edited, tally.blended)).toBeGreaterThan(300);
});

test('the sky and the rock below are proven at any size, and a vast box through the strata is in doubt', () => {
  const { field, strata } = caveWorld();
  const slab = (from, to) => ({ min: [-1e5, from, -1e5], max: [1e5, to, 1e5] });
  expect(field.classify(slab(10, 1e4))).toBe('air');
  expect(field.classify(slab(-1e4, strata.at(-1).bottom - 10))).toBe('solid');
  expect(field.classify(slab(-50, -49))).toBe('mixed');
});

test('a seal is solid to its very edge, but for the passage through it', () => {
  const { field, strata } = caveWorld({ seed: 4, strata: ['islands', 'plain'] });
  const { bottom, departure } = strata[0];
  const level = (y) => chunks(pointsBetween({ top: y, bottom: y }, 4000), 3);
  const far = ([x, , z]) => Math.hypot(x - departure[0], z - departure[2]) > 30;
  for (const y of [bottom + 2, bottom - 2, strata[1].top - 2]) {
    expect(field.sample(level(y).filter(far).flat()).every((value) => value <= 0)).toBe(true);
  }
  expect(
    field
      .sample(
        level(bottom + 3)
          .filter(far)
          .flat(),
      )
      .some((value) => value > 0),
  ).toBe(true);
});
