import { caveWorld } from 'terrella/caves';
import { add, fbm, mul, plane } from 'terrella/field';
import { buildChunk, fieldWorld } from 'terrella/world';
import { describe, expect, test } from 'vitest';
import { meshRequest } from '../../src/world/stream/world-stream.ts';
import { chunks, directions, dot, minus, norm, plus, sameBits, scattered } from '../support/points.js';

const caves = caveWorld({ seed: 5, strata: ['plain'] });
const hills = fieldWorld(add(plane(), mul(fbm({ frequency: 0.05 }), 3)));
const WORLDS = [
  ['caves', caves, caves.strata[0].arrival],
  ['hills', hills, [0, -1, 0]],
];

const EVERYWHERE = { min: [-1e5, -1e5, -1e5], max: [1e5, 1e5, 1e5] };
const logOf = (world) => (world.general ?? world).log;
const around = (middle, reach) => ({ min: plus(middle, [1, 1, 1], -reach), max: plus(middle, [1, 1, 1], reach) });

/** How far inside a brush a point is, or less than zero. */
function depthIn(edit, point) {
  if (edit.brush === 'box')
    return Math.min(...minus(point, edit.center).map((part, axis) => edit.size[axis] / 2 - Math.abs(part)));
  if (edit.brush === 'sphere') return edit.radius - norm(minus(point, edit.center));
  const axis = minus(edit.to, edit.from);
  const share = Math.min(1, Math.max(0, dot(minus(point, edit.from), axis) / dot(axis, axis)));
  return edit.radius - norm(minus(point, plus(edit.from, axis, share)));
}

/** Brushes of every shape and both modes, centred within `reach` along each axis, that reach under 1.3 m from there. */
function clutter(middle, count, reach) {
  const ways = directions(count, 3);
  return scattered(count, reach).map((offset, at) => {
    const [center, radius] = [plus(middle, offset, 1), 0.4 + 0.38 * ways[at][0]];
    const shapes = [
      { brush: 'sphere', center, radius },
      { brush: 'box', center, size: [2 * radius, 1, radius] },
      { brush: 'capsule', from: plus(center, ways[at], -0.5), to: plus(center, ways[at], 0.5), radius },
    ];
    return { ...shapes[at % 3], mode: at % 2 ? 'dig' : 'fill' };
  });
}

const COVERS = {
  sphere: (center) => ({ brush: 'sphere', center, radius: 6 }),
  box: (center) => ({ brush: 'box', center, size: [9, 8, 10] }),
  capsule: (center) => ({
    brush: 'capsule',
    from: plus(center, [2, 1, -1], 1),
    to: plus(center, [2, 1, -1], -1),
    radius: 5.5,
  }),
};
const CASES = Object.keys(COVERS).flatMap((brush) => ['dig', 'fill'].map((mode) => [brush, mode]));

describe.each(WORLDS)('in %s', (_, bare, middle) => {
  const crowded = bare.edit(clutter(middle, 2000, 2));

  test.each(CASES)('a %s that %ss over a crowd of edits is all that is packed', (brush, mode) => {
    const cover = { ...COVERS[brush](middle), mode };
    const [covered, alone] = [crowded.edit(cover), bare.edit(cover)];
    const packed = ({ field }) => field.program.uniforms(0, around(middle, 8));
    expect(packed(covered)).toEqual(packed(alone));
    for (const way of directions(4)) {
      const origin = plus(middle, way, mode === 'dig' ? -1 : -9);
      expect(covered.raycast(origin, way)).toEqual(alone.raycast(origin, way));
    }
    expect(covered.edits).toEqual([...crowded.edits, cover]);
    expect(logOf(crowded).countIn(EVERYWHERE)).toBeGreaterThan(1900);
  });

  test.each(CASES)('under a %s that %ss part of a crowd, the last brush to hold a point decides it', (brush, mode) => {
    const edits = [...clutter(middle, 500, 6), { ...COVERS[brush](middle), mode }, ...clutter(middle, 20, 5)];
    const world = bare.edit(edits);
    expect(edits.length - logOf(world).countIn(EVERYWHERE)).toBeGreaterThan(50);
    const points = scattered(1000, 6.5).map((offset) => plus(middle, offset, 1).map(Math.fround));
    const [before, after] = [bare, world].map(({ field }) => field.sample(points.flat()));
    const wrong = points.filter((point, at) => {
      const decider = edits.findLast((edit) => depthIn(edit, point) > -1e-3);
      if (decider && depthIn(decider, point) < 1e-3) return false;
      return after[at] > 0 !== (decider ? decider.mode === 'dig' : before[at] > 0);
    });
    expect(wrong).toEqual([]);
  });

  test('a worker that is sent the edits near a chunk meshes the same bits', () => {
    const general = bare.general ?? bare;
    const world = general.edit([...clutter(middle, 300, 6), COVERS.sphere(middle), ...clutter(middle, 10, 3)]);
    const place = middle.map((part) => Math.floor(part / 8));
    const edits = world.log.editsIn(
      around(
        place.map((part) => 8 * part + 4),
        7,
      ),
    );
    const [here, there] = [buildChunk(world, { place }), meshRequest(general.base.unedited, { place, edits })];
    expect(here.indices.length).toBeGreaterThan(0);
    expect(sameBits(here.positions, there.positions)).toBe(true);
  });
});

test.each(Object.keys(COVERS))('a %s drops exactly the brushes that lie inside it', (brush) => {
  const [edits, cover] = [clutter([0, 0, 0], 500, 5.5), COVERS[brush]([0, 0, 0])];
  const ways = [
    ...directions(800),
    ...chunks(Float32Array.of(1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1), 3),
  ];
  const outline = ({ center, from = center, to = center, radius, size }) =>
    size
      ? ways.slice(0, 100).map((way) => center.map((part, axis) => part + (Math.sign(way[axis]) * size[axis]) / 2))
      : ways.flatMap((way) => [plus(from, way, radius), plus(to, way, radius)]);
  const kept = new Set(
    logOf(hills.edit([...edits, cover]))
      .editsIn(EVERYWHERE)
      .map((edit) => JSON.stringify(edit)),
  );
  const verdicts = hills.edit(edits).edits.map((edit) => {
    const depth = outline(edit).reduce((least, point) => Math.min(least, depthIn(cover, point)), Infinity);
    if (depth >= 0 && depth < 0.01) return 'too close to tell';
    return `${depth < 0 ? 'outside' : 'inside'}, ${kept.has(JSON.stringify(edit)) ? 'kept' : 'dropped'}`;
  });
  expect(new Set(verdicts.filter((verdict) => verdict !== 'too close to tell'))).toEqual(
    new Set(['outside, kept', 'inside, dropped']),
  );
});

test('edits that are flush with their cover, or the same as it, do not pile up', () => {
  const block = (_, at) => ({
    brush: 'box',
    mode: 'fill',
    center: [(at % 10) * 0.3 + 0.15, 0.15, Math.floor(at / 10) * 0.3 + 0.15],
    size: [0.3, 0.3, 0.3],
  });
  const room = { brush: 'box', center: [1.5, 1, 1.5], size: [3, 2, 3] };
  expect(hills.edit([...Array.from({ length: 100 }, block), room]).log.countIn(EVERYWHERE)).toBe(1);
  for (const cover of Object.values(COVERS)) {
    const again = Array.from({ length: 1000 }, (__, at) => ({
      ...cover([70_000.1, 0.2, 3]),
      mode: at % 3 ? 'dig' : 'fill',
    }));
    expect(hills.edit(again).log.countIn(EVERYWHERE)).toBeLessThanOrEqual(16);
  }
});

test('undoing a cover brings back what it hid, and a saved world has the same values', () => {
  const crowded = hills.edit(clutter([0, 0, 0], 100, 2));
  const points = scattered(2000, 7).flat();
  const before = crowded.field.sample(points);
  const covered = crowded.edit(COVERS.sphere([0, 0, 0]));
  expect(sameBits(covered.field.sample(points), before)).toBe(false);
  for (const undone of [crowded, hills.edit(covered.edits.slice(0, -1))])
    expect(sameBits(undone.field.sample(points), before)).toBe(true);
  const loaded = hills.edit(JSON.parse(JSON.stringify(covered)).edits);
  expect(sameBits(loaded.field.sample(points), covered.field.sample(points))).toBe(true);
  expect(covered.log.differences(crowded.log)).toEqual([around([0, 0, 0], 6)]);
});

test('a few covered edits stay in the field', () => {
  const count = (few) => hills.edit([...clutter([0, 0, 0], few, 2), COVERS.sphere([0, 0, 0])]).log.countIn(EVERYWHERE);
  expect([15, 16].map(count)).toEqual([16, 1]);
});
