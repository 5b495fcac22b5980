// Whatever is done to a file, its reader gives a value that can be saved and read again, or an InputError.
import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { InputError, loadDefinition } from 'terrella';
import { caveWorld, loadEdits } from 'terrella/caves';
import { galaxySvg, loadGalaxy, zoneOf } from 'terrella/galaxy';
import { describe, expect, test } from 'vitest';

const sample = (name) => readFileSync(new URL(`../samples/${name}`, import.meta.url));
const again = (load) => (given) => {
  const text = JSON.stringify(load(given));
  return () => expect(JSON.stringify(load(text))).toBe(text);
};

/** Each reads, and gives a check of what it read. A check may not throw at all. */
const READERS = {
  'planet-1.json': again(loadDefinition),
  'field-1.json': again(loadDefinition),
  'caves-1.json': again(loadDefinition),
  'edits-1.json': (given) => {
    const edits = loadEdits(given);
    return () => expect(caveWorld().edit(edits).edits).toEqual(edits);
  },
  'galaxy-1.json': (given) => {
    const galaxy = loadGalaxy(given);
    return () =>
      expect(galaxySvg(galaxy) + JSON.stringify(zoneOf(galaxy, galaxy.entrance))).not.toMatch(/NaN|undefined/);
  },
};

const pathsIn = (value, path = []) =>
  Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
    [...path, key],
    ...pathsIn(inner, [...path, key]),
  ]);

const AWKWARD = [
  undefined,
  null,
  0,
  -1,
  1,
  0.5,
  1e-300,
  1e300,
  2 ** 53,
  '',
  '1',
  'Infinity',
  '__proto__',
  'constructor',
  true,
  [],
  {},
];
const replacements = fc.oneof({ arbitrary: fc.constantFrom(...AWKWARD), weight: 4 }, fc.jsonValue({ maxDepth: 2 }));

function outcomes(read, inputs) {
  const counts = { read: 0, refused: 0 };
  const attempt = (input) => {
    let check;
    try {
      check = read(input);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    check?.();
    counts[check ? 'read' : 'refused']++;
  };
  fc.assert(fc.property(inputs, attempt), { numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
  return counts;
}

const damaged = (bytes, reach = bytes.length) =>
  fc
    .tuple(fc.nat(reach - 1), fc.nat(3), fc.uint8Array({ maxLength: 3 }))
    .map(([at, cut, added]) => Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]));

describe.each(Object.entries(READERS))('%s', (name, read) => {
  const bytes = sample(name);

  test('with any value replaced or removed', () => {
    const paths = pathsIn(JSON.parse(bytes));
    const edited = fc.tuple(fc.noBias(fc.constantFrom(...paths)), replacements).map(([path, value]) => {
      const file = JSON.parse(bytes);
      path.slice(0, -1).reduce((inner, key) => inner[key], file)[path.at(-1)] = value;
      return JSON.stringify(file);
    });
    const { read: accepted, refused } = outcomes(read, edited);
    expect(Math.min(accepted, refused)).toBeGreaterThan(3);
  });

  test('with any bytes cut or added', () => {
    expect(outcomes(read, damaged(bytes)).refused).toBeGreaterThan(30);
  });
});

test('a GLB with any bytes of its head changed', () => {
  const bytes = sample('planet-1.glb');
  const changed = fc
    .tuple(fc.nat(20 + bytes.readUInt32LE(12)), fc.nat(255))
    .map(([at, byte]) => Buffer.from(bytes).fill(byte, at, at + 1));
  expect(outcomes(again(loadDefinition), changed).refused).toBeGreaterThan(30);
});
