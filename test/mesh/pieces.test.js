// The forms in which a renderer is given a body, and the progress that it is told of.
import { buildBody } from 'terrella';
import * as f from 'terrella/field';
import { expect, test } from 'vitest';
import { readRecord } from '../../src/input/record.ts';
import { evaluate, perform } from '../../src/field/program/work.ts';
import { bodyWork } from '../../src/mesh/body/body.ts';
import { estimateTriangles } from '../../src/mesh/body/request.ts';
import { radialLayout } from '../../src/mesh/body/layout.ts';
import { BUILD_PARAMETERS } from '../../src/mesh/body/options.ts';
import { piecesWork } from '../../src/mesh/body/pieces.ts';
import { radialPatches } from '../../src/mesh/body/radial-surface.ts';
import { chunks, largest, least, minus, norm, unit } from '../support/points.js';

const ridges = f.radial(f.mul(f.ridged({ octaves: 1 }), 0.3));
const settingsOf = (options) => readRecord(BUILD_PARAMETERS, options);
const FOCUSED = { grid: 10, patch: 2, focus: { direction: [1, 1, 0], radius: 0.5, patch: 8 } };

test('pieces hold every triangle in order, each piece within 32,768 vertices and its own box', () => {
  const options = { grid: 16, patch: 8 };
  const [mesh, pieces] = [buildBody(ridges, options), perform(piecesWork(ridges, options))];
  expect(pieces).toHaveLength(2);
  expect(pieces[0].creases.length).toBeGreaterThan(32_768 - 3);
  expect(pieces[0].creases.length).toBeLessThanOrEqual(32_768);
  let [corner, wrong] = [0, 0];
  for (const piece of pieces) {
    for (const vertex of piece.indices) {
      const source = mesh.indices[corner++];
      wrong += piece.creases[vertex] !== mesh.creases[source];
      for (const name of ['positions', 'normals', 'colors'])
        wrong += piece[name][3 * vertex + 1] !== mesh[name][3 * source + 1];
    }
    const along = (pick) => [0, 1, 2].map((axis) => pick(piece.positions.filter((_, at) => at % 3 === axis)));
    expect([piece.indices.length % 3, piece.box]).toEqual([0, { min: along(least), max: along(largest) }]);
  }
  expect([corner, wrong]).toEqual([mesh.indices.length, 0]);
});

test("a layout has a smooth build's directions and triangles, and each point's patch size", () => {
  const { directions, sizes, indices } = radialLayout(settingsOf(FOCUSED));
  const mesh = buildBody(ridges, { ...FOCUSED, creases: false });
  const [points, positions] = [chunks(directions, 4), chunks(mesh.positions, 3)];
  expect([sizes, `${indices}`]).toEqual([[2, 8], `${mesh.indices}`]);
  expect(
    largest(positions.map((position, at) => norm(minus(unit(position), unit(points[at].slice(0, 3)))))),
  ).toBeLessThan(1e-6);
  const placesWhere = (isChosen) => [
    ...new Set(points.filter(([x, y]) => isChosen((x + y) / Math.SQRT2)).map((point) => point[3])),
  ];
  expect([placesWhere((toward) => toward > 0.9), placesWhere((toward) => toward < 0)]).toEqual([[3], [1]]);
});

test('layouts of a size are shared, but not those with a focus', () => {
  const [first, , again] = [8, 9, 8].map((grid) => radialPatches(settingsOf({ grid, patch: 2 })));
  expect(again).toBe(first);
  expect(radialPatches(settingsOf(FOCUSED))).not.toBe(radialPatches(settingsOf(FOCUSED)));
});

test('the layouts that are kept hold at most 1.5 million points, and the one used longest ago goes first', () => {
  const layOut = (grid) => radialPatches(settingsOf({ grid, patch: 16 }));
  // About 700,000 points each.
  const [first, second] = [layOut(27), layOut(28)];
  expect(layOut(27)).toBe(first);
  layOut(29);
  expect([layOut(27) === first, layOut(28) === second]).toEqual([true, false]);
});

test('an estimate is exact with no focus, and near with one', () => {
  const ratio = (options) => (3 * estimateTriangles(options)) / buildBody(f.radial(0), options).indices.length;
  expect(ratio({ grid: 11, patch: 4 })).toBe(1);
  for (const radius of [1, 3.2]) {
    expect(Math.abs(ratio({ grid: 20, patch: 1, focus: { direction: [0, 1, 0], radius, patch: 4 } }) - 1)).toBeLessThan(
      0.2,
    );
  }
});

test.each([
  ['a radial body', ridges, FOCUSED],
  ['a smooth one', ridges, { grid: 8, patch: 1, creases: false }],
  ['a box', f.rotate(f.box(), { axis: [1, 2, 3], angle: 1 }), { grid: 20, patch: 1 }],
])('the progress of %s runs from 0 to 1 with no step back and no gap', (_, body, options) => {
  const [work, ends] = [bodyWork(body, options), [0]];
  for (let step = work.next(); !step.done; step = work.next(evaluate(step.value))) {
    const [from, to] = step.value.span;
    expect(from).toBeCloseTo(ends.at(-1), 9);
    expect(to).toBeGreaterThanOrEqual(from);
    ends.push(to);
  }
  expect(ends.at(-1)).toBeCloseTo(1, 9);
});
