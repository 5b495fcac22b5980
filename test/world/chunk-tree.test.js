import { expect, test } from 'vitest';
import { childrenOf, ChunkTree, slotsBetween } from '../../src/world/stream/octree.ts';
import { RemeshQueue } from '../../src/world/stream/remesh-queue.ts';
import { stream } from '../support/points.js';

const touch = (a, b) =>
  a.place.every((part, axis) => {
    const [[lowA, highA], [lowB, highB]] = [
      [part, a.level],
      [b.place[axis], b.level],
    ].map(([at, level]) => [at << level, (at + 1) << level]);
    return lowA <= highB && lowB <= highA;
  });

test('a slot may be split or merged just when that leaves no two leaves that touch two levels apart', () => {
  const [tree, random, seen] = [new ChunkTree(3), stream(2), new Set()];
  const roots = slotsBetween(3, [-1, -1, -1], [0, 0, 0]);
  const leavesOf = (slot) => (tree.splits.has(slot.key) ? childrenOf(slot).flatMap(leavesOf) : [slot]);
  const middle = [1, 2, 3].flatMap((level) => slotsBetween(level, [-1, -1, -1], [0, 0, 0]));
  for (let step = 0; step < 400; step++) {
    const slot = middle[Math.floor(random() * middle.length)];
    const isSplit = tree.splits.has(slot.key);
    // Mostly splits at first, and merges later.
    if (
      isSplit
        ? step < 250 || childrenOf(slot).some(({ key }) => tree.splits.has(key))
        : step > 250 || !tree.isLeaf(slot)
    )
      continue;
    const isAllowed = tree.canToggle(slot);
    tree.toggle(slot);
    const all = roots.flatMap(leavesOf);
    const isBalanced = leavesOf(slot).every((leaf) =>
      all.every((other) => Math.abs(other.level - leaf.level) < 2 || !touch(leaf, other)),
    );
    expect({ ...slot, isAllowed }).toEqual({ ...slot, isAllowed: isBalanced });
    if (!isAllowed) tree.toggle(slot);
    seen.add(`${isSplit} ${isAllowed}`);
  }
  expect(seen.size).toBe(4);
});

test('changes that come to share a leaf are one patch, which reaches all that each did', () => {
  const [queue, [a, b, c]] = [new RemeshQueue(), slotsBetween(0, [0, 0, 0], [2, 0, 0])];
  const at = (x) => ({ min: [x, 0, 0], max: [x + 1, 1, 1] });
  queue.add(at(90), []);
  expect(queue.isEmpty).toBe(true);
  [[a], [b], [c], [a, b]].forEach((leaves, place) => queue.add(at(10 * place), leaves));
  queue.begin();
  expect([...queue.begun].map(({ leaves }) => leaves.size).sort()).toEqual([1, 2]);
  expect([0, 10, 20, 30, 90].map((x) => queue.reaches(at(x)))).toEqual([true, true, true, true, false]);
});
