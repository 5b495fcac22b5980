import { caveWorld } from 'terrella/caves';
import { expect, test } from 'vitest';
import { pointsBetween, randomEdits, wholeDepth } from '../support/caves.js';
import { chunks, dot, minus, norm, plus, sameBits } from '../support/points.js';

const world = caveWorld({ seed: 5, strata: ['plain'] });

function holds(edit, point) {
  if (edit.brush === 'box')
    return minus(point, edit.center).every((part, axis) => Math.abs(part) < edit.size[axis] / 2);
  if (edit.brush === 'sphere') return norm(minus(point, edit.center)) < edit.radius;
  const axis = minus(edit.to, edit.from);
  const share = Math.min(1, Math.max(0, dot(minus(point, edit.from), axis) / dot(axis, axis)));
  return norm(minus(point, plus(edit.from, axis, share))) < edit.radius;
}

test('the last brush that holds a point decides it, and the world that was edited stays as it was', () => {
  const edits = randomEdits(world, 150, 20);
  const points = pointsBetween(wholeDepth(world), 8000, { reach: 24 });
  const before = world.field.sample(points);
  const edited = edits.reduce((last, edit) => last.edit(edit), world);
  const after = edited.field.sample(points);
  const deciders = chunks(points, 3).map((point) => edits.findLast((edit) => holds(edit, point)));
  expect(deciders.filter((edit, at) => after[at] > 0 !== (edit ? edit.mode === 'dig' : before[at] > 0))).toEqual([]);
  expect(new Set(deciders.map((edit) => `${edit?.brush} ${edit?.mode}`)).size).toBe(7);
  expect(sameBits(world.edit(edits).field.sample(points), after)).toBe(true);
  expect(sameBits(world.field.sample(points), before)).toBe(true);
  expect([edited.edits, world.edits]).toEqual([edits, []]);
});

test('two worlds that branch from one do not see each other', () => {
  const dig = (x) => ({ brush: 'sphere', center: [x, -100, 0], radius: 1 });
  const trunk = world.edit(dig(0));
  const [left, right] = [trunk.edit(dig(-5)), trunk.edit(dig(5))];
  const opens = ({ field }) => [...field.sample([-5, -100, 0, 0, -100, 0, 5, -100, 0])].map((value) => value > 0);
  expect([opens(left), opens(right)]).toEqual([
    [true, true, false],
    [false, true, true],
  ]);
  expect(left.general.log.differences(right.general.log)).toHaveLength(2);
});

test('ten thousand edits elsewhere add nothing to what a chunk is given', () => {
  const elsewhere = randomEdits(world, 10_000, 50_000).filter(
    ({ center, from = center }) => Math.hypot(from[0], from[2]) > 100,
  );
  const near = { brush: 'sphere', center: [4, -20, 4], radius: 2 };
  const chunk = { min: [0, -24, 0], max: [8, -16, 8] };
  const packed = ({ field }) => field.program.uniforms(0.25, chunk);
  expect(elsewhere.length).toBeGreaterThan(9990);
  expect(packed(world.edit(elsewhere).edit(near))).toEqual(packed(world.edit(near)));
  expect(packed(world.edit(near)).length).toBeGreaterThan(packed(world).length);
});
