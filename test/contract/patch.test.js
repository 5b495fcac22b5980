import fc from 'fast-check';
import jsonPatch from 'fast-json-patch';
import { expect, test } from 'vitest';
import { applyChanges, changesBetween } from '../../src/contract/patch.ts';

// Few keys and values, so that two documents often share parts.
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, 0, 1, '', true),
    fc.array(tie('tree'), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom('a', 'b/c', '~1', '', '0'), tie('tree'), { noNullPrototype: true }),
  ),
}));

test('changes turn one document into the other, here and in another implementation of JSON Patch', () => {
  const kinds = new Set();
  fc.assert(
    fc.property(tree, tree, (a, b) => {
      const [before, after] = [{ root: a }, { root: b }];
      const [copy, changes] = [structuredClone(before), changesBetween(before, after)];
      for (const { op } of changes) kinds.add(op);
      expect(applyChanges(before, changes)).toEqual(after);
      expect(before).toEqual(copy);
      expect(jsonPatch.applyPatch(copy, changes, true).newDocument).toEqual(after);
    }),
    { numRuns: 2000 },
  );
  expect([...kinds].sort()).toEqual(['add', 'remove', 'replace']);
});

test('what did not change keeps its identity', () => {
  const before = { kept: { a: 1 }, list: [{ b: 1 }] };
  const after = applyChanges(before, changesBetween(before, { kept: { a: 1 }, list: [{ b: 1 }, 2] }));
  expect([after.kept === before.kept, after.list[0] === before.list[0], after.list === before.list]).toEqual([
    true,
    true,
    false,
  ]);
});

test('a key named __proto__ is a key like any other', () => {
  const after = JSON.parse('{"__proto__":{"polluted":2}}');
  const once = applyChanges({}, changesBetween({}, JSON.parse('{"__proto__":{"polluted":1}}')));
  expect(JSON.stringify(applyChanges(once, changesBetween(once, after)))).toBe(JSON.stringify(after));
  expect({}.polluted).toBeUndefined();
});
