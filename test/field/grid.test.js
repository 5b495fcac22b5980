import fc from 'fast-check';
import { faceWeightedNormals, meshField, surfaceNets } from 'terrella';
import { add, box, div, fbm, mul, plane, sphere, union } from 'terrella/field';
import { expect, test } from 'vitest';
import { PROVEN, sampleGrid } from '../../src/field/sampling/grid.ts';

const between = (min, max) => fc.double({ min, max, noNaN: true });
const triple = (part) => fc.tuple(part, part, part);
const rock = (seed) => add(sphere({ radius: 1 }), mul(fbm({ seed, octaves: 3 }), 0.1));

/** A plane's bounds are exact, so proven air comes right up to proven rock. */
const fields = fc.oneof(
  fc.integer().map(rock),
  between(-1, 1).map((offset) => add(plane(), offset)),
  triple(between(-1, 1)).map((center) => union(box({ center }), sphere({ radius: 0.12, center: [1, 1, 1] }))),
);

test('proofs keep every sign, and leave every corner of a crossed cell exact, on grids of one tile or many', () => {
  let skipped = 0;
  const check = (field, size, first) => {
    const [on, off] = [true, false].map((verdicts) =>
      sampleGrid(field, { first, size, spacing: 0.07, footprint: 0, verdicts }),
    );
    const samples = on.samples ?? off.samples.map(() => (on.verdict === 'air' ? PROVEN : -PROVEN));
    const [nx, ny, nz] = size;
    const corners = [0, 1, nx, nx + 1].flatMap((corner) => [corner, corner + nx * ny]);
    const wrong = off.samples.findIndex((value, at) => {
      const isCell = at % nx < nx - 1 && Math.floor(at / nx) % ny < ny - 1 && at < nx * ny * (nz - 1);
      const isCrossed = isCell && corners.some((corner) => off.samples[at + corner] <= 0 !== value <= 0);
      skipped += +(samples[at] !== value);
      return (
        samples[at] <= 0 !== value <= 0 ||
        (isCrossed && corners.some((corner) => samples[at + corner] !== off.samples[at + corner]))
      );
    });
    expect(wrong).toBe(-1);
  };
  const sizes = triple(fc.integer({ min: 2, max: 56 }));
  fc.assert(fc.property(fields, sizes, triple(fc.integer({ min: -25, max: 5 })), check), { seed: 1, numRuns: 150 });
  expect(skipped).toBeGreaterThan(1e6);
});

test.each([12, 41])('meshField at %i³ gives the net of the plain samples, with its normals', (side) => {
  const [field, size, origin, cellSize] = [rock(1), [side, side + 1, side + 2], [-1.5, -0.75, -1.5], 3 / side];
  const points = Array.from({ length: size[0] * size[1] * size[2] }, (_, at) =>
    [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / size[0] / size[1])].map(
      (step, axis) => origin[axis] + step * cellSize,
    ),
  );
  const net = surfaceNets({ samples: field.sample(points.flat()), size, origin, cellSize });
  expect(net.quads.length).toBeGreaterThan(400);
  expect(meshField(field, { size, origin, cellSize })).toEqual({ ...net, normals: faceWeightedNormals(net) });
});

test.each([
  [rock(1), { size: [8, 8, 7.5] }, 'meshField: size is'],
  [rock(1), { size: [9000, 9000, 9000] }, 'product is at most'],
  [rock(1), { size: [8, 8, 8], cellsise: 1 }, 'did you mean "cellSize"'],
  [{}, { size: [8, 8, 8] }, 'a planet or a field'],
  [div(1, plane()), { size: [8, 8, 8] }, 'it must be finite'],
])('meshField names what is wrong: %#', (field, options, message) => {
  expect(() => meshField(field, options)).toThrow(message);
});
