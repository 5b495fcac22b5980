// Taking one point to a surface, and untangling one cell: the steps that a build rarely needs, and must not get wrong.
import { surfaceNets } from 'terrella';
import * as f from 'terrella/field';
import { expect, test } from 'vitest';
import { evaluate } from '../../src/field/program/work.ts';
import { PROJECT } from '../../src/mesh/body/project.ts';
import { makeManifold } from '../../src/mesh/nets/make-manifold.ts';
import { audit, triangulate } from '../support/audit.js';
import { directions, largest, minus, norm, times } from '../support/points.js';

function project(field, start, line, reach) {
  const inputs = [start, line, [reach]].map((values) => Float32Array.from(values));
  const [position, normal, [lost]] = evaluate({ field, spec: PROJECT, footprint: 0, inputs });
  return { position: [...position], normal: [...normal], lost };
}

const near = (vector) => vector.map((part) => expect.closeTo(part, 3));

test.each([
  ['keeps to its line, from outside', [0.6, 1.2, 0], [0, 2, 0], [0.6, 0.8, 0]],
  ['keeps to its line, from inside', [0.6, 0.4, 0], [0, 1, 0], [0.6, 0.8, 0]],
  ['goes downhill where its line misses', [0, 0, -1.3], [1, 0, 0], [0, 0, -1]],
  ['goes downhill where it has no line', [0.72, 0.96, 0], [0, 0, 0], [0.6, 0.8, 0]],
])('a point %s', (_, start, line, expected) => {
  expect(project(f.sphere(), start, line, 0.5)).toEqual({ position: near(expected), normal: near(expected), lost: 0 });
});

test('a point with no surface in reach stays, and is lost', () => {
  expect(project(f.sphere(), [2, 0, 0], [1, 0, 0], 0.9)).toMatchObject({ position: [2, 0, 0], lost: 1 });
  expect(project(f.constant(1), [2, 0, 0], [0, 0, 0], 1)).toEqual({ position: [2, 0, 0], normal: [0, 1, 0], lost: 1 });
});

test('with no slope to follow, it finds a surface in any direction', () => {
  const misses = directions(40).map((direction) => {
    const center = times(direction, 1.1);
    const { position, lost } = project(f.min(f.sphere({ center, radius: 0.5 }), 0.05), [0, 0, 0], [0, 0, 0], 1);
    return lost + Math.abs(norm(minus(position, center)) - 0.5);
  });
  expect(largest(misses)).toBeLessThan(1e-4);
});

test('an endless field is packed for all that a point can reach', () => {
  const ends = new Float64Array(6);
  PROJECT.extent([[9, 9, 9, 1, 2, 3], [], [9, 100]], 1, ends);
  expect([...ends]).toEqual([-100, -99, -98, 102, 103, 104]);
});

test.each([0, 1, 2])('two samples that share only a diagonal across axis %i are joined, on any face', (axis) => {
  const [along, across] = [1, 2].map((turn) => 2 ** ((axis + turn) % 3));
  for (const first of [0, 2 ** axis]) {
    const samples = new Float32Array(8)
      .fill(1)
      .with(first, -1)
      .with(first + along + across, -1);
    makeManifold(samples, [2, 2, 2]);
    expect(samples[first + along] + samples[first + across]).toBe(1);
  }
});

test('every pattern of a cell is untangled, by turning only its least samples solid', () => {
  const size = [4, 5, 6];
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => 1 + (bits & 1) + 4 * (2 + ((bits >> 1) & 1) + 5 * (3 + (bits >> 2))),
  );
  const changes = Array.from({ length: 256 }, (_, inside) => {
    const samples = new Float32Array(120).fill(99);
    corners.forEach((at, corner) => (samples[at] = (inside >> corner) & 1 ? -1 : 9 - corner));
    makeManifold(samples, size);
    // Vertices about a sample of zero coincide until the net is relaxed, so each is given a place of its own.
    const { positions, quads } = surfaceNets({ samples, size });
    const { open, pinched, euler } = audit(triangulate({ positions: positions.map((_, at) => at), quads }));
    expect({ inside, open, pinched, odd: euler % 2 }).toEqual({ inside, open: 0, pinched: 0, odd: 0 });
    return [...corners.keys()].filter((corner) => samples[corners[corner]] === 0);
  });
  expect([0b00000111, 0b00001001, 0b01111110].map((inside) => changes[inside])).toEqual([[], [2], [7]]);
  expect(changes[0b10000001]).toHaveLength(2);
});
