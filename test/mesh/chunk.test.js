// Chunks of plain fields, whose true surfaces are known. test/caves/chunks.test.js has those of cave worlds.
import * as f from 'terrella/field';
import { expect, test } from 'vitest';
import { readChunk, sampledBox } from '../../src/mesh/chunk/place.ts';
import { meshChunk } from '../../src/mesh/chunk/chunk.ts';
import { audit, distancesFrom, WATERTIGHT } from '../support/audit.js';
import { fingerprint, placesBetween, STEPS } from '../support/chunks.js';
import { chunks, degreesBetween, largest, minus, norm, plus } from '../support/points.js';

const rock = (center, radius) =>
  f.add(f.sphere({ center, radius }), f.mul(f.fbm({ frequency: 0.11, octaves: 3 }), 0.4));
const placed = ({ origin, positions }) => chunks(positions, 3).map((point) => plus(point, origin));

function joined(parts) {
  let count = 0;
  const indices = parts.flatMap((part) => {
    const first = (count += part.positions.length / 3) - part.positions.length / 3;
    return Array.from(part.indices, (vertex) => first + vertex);
  });
  return { positions: parts.flatMap(placed).flat(), indices };
}

test('a ball inside one chunk is closed, and has its size, place and normals', () => {
  const [center, radius] = [[-15, 47, 80], 11];
  const chunk = meshChunk(f.sphere({ center, radius }), { level: 2, place: [-1, 1, 2] });
  expect(chunk).toMatchObject({ level: 2, place: [-1, 1, 2], origin: [-32, 32, 64], verdict: 'mixed' });
  const report = audit(chunk);
  expect(report).toMatchObject({ ...WATERTIGHT, euler: 2 });
  expect(report.volume / ((4 / 3) * Math.PI * radius ** 3)).toBeCloseTo(1, 1);
  const offsets = placed(chunk).map((point) => minus(point, center));
  expect(largest(offsets.map((offset) => Math.abs(norm(offset) - radius)))).toBeLessThan(0.04);
  expect(largest(chunks(chunk.normals, 3).map((normal, at) => degreesBetween(normal, offsets[at])))).toBeLessThan(0.01);
});

test.each([
  ['air', 50, []],
  ['solid', -50, []],
  ['air', 50, [[1, 0, 0]]],
  ['solid', -50, [[0, -1, 1]]],
])('a chunk that is all %s is skipped (%#)', (verdict, value, coarser) => {
  const mesh = (verdicts) => meshChunk(f.add(f.plane(), value), { place: [0, 0, 0], coarser, verdicts });
  expect(mesh(undefined)).toEqual({ ...mesh(false), verdict });
  expect(mesh(false)).toMatchObject({ verdict: 'mixed', indices: new Uint32Array(), normals: new Float32Array() });
});

/** The eight octants about the origin. Those in `coarse` are one chunk of level 1; of the rest, only the nearest child. */
function octants(field, coarse, verdicts) {
  const all = placesBetween([-1, -1, -1], [0, 0, 0]);
  const isCoarse = (place) =>
    (coarse >> all.findIndex((other) => other.every((part, axis) => part === place[axis] >> 1))) & 1;
  return all.map((place, at) =>
    (coarse >> at) & 1
      ? meshChunk(field, { level: 1, place, voxel: 1, verdicts })
      : meshChunk(field, { place, voxel: 1, verdicts, coarser: STEPS.filter((step) => isCoarse(plus(place, step))) }),
  );
}

test.each([
  ['none', 0],
  ['a corner below', 0b00000001],
  ['a corner above', 0b10000000],
  ['an edge', 0b00100010],
  ['a face along x', 0b01010101],
  ['a face along y', 0b11001100],
  ['a face along z', 0b00001111],
  ['every other', 0b01101001],
  ['all but one', 0b11110111],
])('a rock about a corner is closed where the coarser chunks are %s', (_, coarse) => {
  const field = rock([0.7, -1.2, 0.4], 8);
  const parts = octants(field, coarse, true);
  const whole = joined(parts);
  expect(audit(whole)).toMatchObject({ open: 0, collapsed: 0, euler: 2 });
  expect(largest(distancesFrom(field, whole, 1))).toBeLessThan(0.5);
  expect(octants(field, coarse, false).map(fingerprint)).toEqual(parts.map(fingerprint));

  const normals = new Map();
  const differing = parts.flatMap((part) =>
    placed(part).filter((point, vertex) => {
      const normal = `${part.normals.subarray(3 * vertex, 3 * vertex + 3)}`;
      return normal !== (normals.get(`${point}`) ?? normals.set(`${point}`, normal).get(`${point}`));
    }),
  );
  expect(differing).toEqual([]);
  expect(normals.size).toBeLessThan(whole.positions.length / 3 - 50);
});

test.each(STEPS.filter((step) => norm(step) === 1))('verdicts miss no speck beside the seam at %i %i %i', (...step) => {
  // Each holds one sample of level 0, just inside the rim, where level 1 proves that there is only air.
  const specks = [5, 12, 19].map((along) =>
    step.map((side, axis) => (side < 0 ? 3 : side > 0 ? 29 : along + 3 * axis)),
  );
  const field = f.add(
    f.union(...specks.map((center) => f.sphere({ center, radius: 0.3 }))),
    f.mul(f.plane({ normal: [1, 2, 3] }), 1e-3),
  );
  const [on, off] = [true, false].map((verdicts) =>
    meshChunk(field, { place: [0, 0, 0], voxel: 1, coarser: [step], verdicts }),
  );
  expect(on.indices).toHaveLength(36 * specks.length);
  expect(on).toEqual(off);
});

test('a chunk reads two cells past its lower faces, and no further than float32 can place them', () => {
  expect(sampledBox({ level: 1, place: [1, 0, -1] }, 0.5)).toEqual({ min: [30, -2, -34], max: [64, 32, 0] });
  for (const x of [65_536, -65_537]) expect(readChunk({ place: [x, 0, 0], voxel: 2 }).place).toEqual([x, 0, 0]);
});

test.each([
  [{ place: [65_537, 0, 0], voxel: 2 }, 'chunk [65537, 0, 0] of level 0 lies past the limit, 4194304 m', ['place']],
  [{ place: [0, 0, -65_538] }, 'lies past the limit, 524288 m', ['place']],
  [{ place: [0, 0.5, 0] }, 'expected three whole numbers', ['place']],
  [{ place: [0, 0, 0], level: 17 }, 'from 0 to 16', ['level']],
  [{ place: [0, 0, 0], coarser: [[0, 0, 0]] }, 'expected the step to a neighbour', ['coarser', 0]],
  [{ place: [0, 0, 0], coarser: [[0, 2, 0]] }, 'from -1 to 1', ['coarser', 0]],
])('%j is refused', (options, message, path) => {
  expect(() => readChunk(options)).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), path }),
  );
});
