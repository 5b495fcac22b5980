import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changed } from '../../src/explorer/state/address.ts';
import { lossNotice } from '../../src/explorer/state/notices.ts';
import { Timeline } from '../../src/explorer/state/timeline.ts';

const addressOf = (values) => changed(new Map(), values);
const valuesOf = ({ address }) => Object.fromEntries(address);
const step = (timeline, changes) => timeline.record(changed(timeline.address, changes), Object.keys(changes));

test('undo passes through every earlier state, and redo through them all again', () => {
  const change = fc.dictionary(fc.constantFrom('seed', 'relief', 'relief.gain', 'camera'), fc.nat(9), { minKeys: 1 });
  fc.assert(
    fc.property(fc.array(change, { minLength: 1 }), (changes) => {
      const timeline = new Timeline(new Map());
      const states = [{}, ...changes.map((next) => (step(timeline, next), valuesOf(timeline)))];
      expect(changes.map(() => (timeline.undo(), valuesOf(timeline)))).toEqual(states.slice(0, -1).reverse());
      expect(changes.map(() => (timeline.redo(), valuesOf(timeline)))).toEqual(states.slice(1));
      expect(timeline.canRedo).toBe(false);
    }),
  );
});

test('undo moves the camera only if the step did', () => {
  const timeline = new Timeline(addressOf({ camera: [1] }));
  step(timeline, { seed: 2, camera: undefined });
  step(timeline, { lamp: 3 });
  timeline.address = changed(timeline.address, { camera: [9] });
  timeline.undo();
  expect(valuesOf(timeline)).toEqual({ seed: 2, camera: [9] });
  timeline.undo();
  expect(valuesOf(timeline)).toEqual({ camera: [1] });
});

test('Back and Forward are undo and redo, and any other URL is a step', () => {
  const timeline = new Timeline(addressOf({ seed: 1, lamp: 2 }));
  step(timeline, { seed: 2 });
  timeline.visit(addressOf({ lamp: '2', seed: '1', camera: [5] }));
  expect([timeline.canUndo, timeline.canRedo]).toEqual([false, true]);
  timeline.visit(addressOf({ lamp: '2', seed: '2' }));
  expect([timeline.canUndo, timeline.canRedo]).toEqual([true, false]);
  timeline.visit(new Map());
  timeline.undo();
  expect(valuesOf(timeline)).toEqual({ lamp: '2', seed: '2' });
});

test('a change names the work that it cleared, and nothing else', () => {
  const before = addressOf({ seed: 1, edits: [{}, {}], camera: [1], climate: {}, a: 1, b: 2, c: 3, d: 4 });
  expect(lossNotice(before, addressOf({ d: 4 }), ['seed'])).toBe(
    'Changing seed cleared 2 edits, a, b and 1 more. Undo brings that back.',
  );
  expect(lossNotice(before, changed(before, { seed: undefined, camera: undefined }), ['seed'])).toBeUndefined();
});
