import fc from 'fast-check';
import { faceWeightedNormals, InputError, surfaceNets } from 'terrella';
import { expect, test } from 'vitest';
import { audit, SOUND_PLANET, triangulate } from '../support/audit.js';
import { chunks, degreesBetween, largest, mean, plus, stream } from '../support/points.js';

function gridOf(size, value) {
  const [nx, ny, nz] = size;
  const samples = Float32Array.from({ length: nx * ny * nz }, (_, at) =>
    value(at % nx, Math.floor(at / nx) % ny, Math.floor(at / nx / ny)),
  );
  return { samples, size };
}

function ball(n) {
  const middle = (n - 1) / 2;
  const grid = gridOf([n, n, n], (x, y, z) => Math.hypot(x - middle, y - middle, z - middle) - (middle - 1.5));
  return surfaceNets({ ...grid, origin: [-middle, -middle, -middle] });
}

/** The algorithm as the paper tells it, one cell and one edge at a time. */
function slowNets({ samples, size, iso }) {
  const index = ([x, y, z]) => x + size[0] * (y + size[1] * z);
  const AXES = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const crossing = (from, axis) => {
    const [a, b] = [samples[index(from)], samples[index(plus(from, AXES[axis]))]];
    return a <= iso === b <= iso ? [] : [plus(from, AXES[axis], (iso - a) / (b - a))];
  };
  const [net, vertices] = [{ positions: [], quads: [], quadEdges: [] }, new Map()];
  for (let at = 0; at < samples.length; at++) {
    const cell = [at % size[0], Math.floor(at / size[0]) % size[1], Math.floor(at / size[0] / size[1])];
    if (cell.some((part, axis) => part === size[axis] - 1)) continue;
    const around = (axis, sign) =>
      [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
      ].map(([u, v]) => plus(plus(cell, AXES[(axis + 1) % 3], sign * u), AXES[(axis + 2) % 3], sign * v));
    const points = [0, 1, 2].flatMap((axis) => around(axis, 1).flatMap((from) => crossing(from, axis)));
    if (points.length === 0) continue;
    vertices.set(at, vertices.size);
    net.positions.push(...[0, 1, 2].map((axis) => mean(points.map((point) => point[axis]))));
    for (const axis of [0, 1, 2]) {
      if (crossing(cell, axis).length === 0 || around(axis, -1).flat().includes(-1)) continue;
      const [a, b, c, d] = around(axis, -1).map((other) => vertices.get(index(other)));
      net.quads.push(...(samples[at] <= iso ? [a, b, c, d] : [a, d, c, b]));
      net.quadEdges.push(3 * at + axis);
    }
  }
  return net;
}

test.each([
  [8, 72],
  [10, 192],
  [12, 312],
])('a sphere on a grid of %i has %i quads, and faces outwards', (n, quads) => {
  const net = ball(n);
  expect([net.quads.length / 4, net.positions.length / 3]).toEqual([quads, quads + 2]);
  expect(audit(triangulate(net))).toMatchObject(SOUND_PLANET);
});

test('it equals a plain cell-by-cell mesher, at any width and with samples on the iso value', () => {
  const side = fc.integer({ min: 2, max: 6 });
  const width = fc.oneof(side, fc.constantFrom(31, 32, 33, 34, 62, 63, 64, 65, 97));
  let quads = 0;
  fc.assert(
    fc.property(width, side, side, fc.integer(), fc.constantFrom(0, 0.5), (nx, ny, nz, seed, iso) => {
      const random = stream(seed);
      const grid = { ...gridOf([nx, ny, nz], () => (random() < 0.2 ? iso : 4 * random() - 1)), iso };
      const [net, expected] = [surfaceNets(grid), slowNets(grid)];
      expect([...net.quads]).toEqual(expected.quads);
      expect([...net.quadEdges]).toEqual(expected.quadEdges);
      expect(net.positions).toHaveLength(expected.positions.length);
      expect(largest(expected.positions.map((part, at) => Math.abs(part - net.positions[at])))).toBeLessThan(2e-5);
      quads += net.quadEdges.length;
    }),
  );
  expect(quads).toBeGreaterThan(5000);
});

test('dense noise inside a border of air is closed, though four quads share some edges', () => {
  const random = stream();
  const net = surfaceNets(
    gridOf([66, 66, 66], (...cell) => (cell.some((part) => part % 65 === 0) ? 1 : random() - 0.5)),
  );
  const { open, pinched } = audit(triangulate(net));
  expect(open).toBe(0);
  expect(pinched).toBeGreaterThan(0);
});

test('origin, cell size and iso place a surface, which stays open at the border', () => {
  const net = surfaceNets({ ...gridOf([3, 3, 3], (x) => x), iso: 0.25, origin: [10, 20, 30], cellSize: 2 });
  expect(chunks(net.positions, 3)).toEqual([
    [10.5, 21, 31],
    [10.5, 23, 31],
    [10.5, 21, 33],
    [10.5, 23, 33],
  ]);
  expect([...net.quadEdges]).toEqual([36]);
});

test('samples at the ends of float32 give finite vertices, and a grid with no surface gives none', () => {
  for (const size of [3e38, 1e-45]) {
    const { positions } = surfaceNets(gridOf([2, 2, 2], (x) => (x ? size : -size)));
    expect([positions.length, positions.every(Number.isFinite)]).toEqual([3, true]);
  }
  expect(surfaceNets(gridOf([4, 4, 4], () => 1)).quads).toHaveLength(0);
});

test('face-weighted normals point outwards, discount slivers, and are zero where they cancel', () => {
  const net = ball(24);
  const normals = chunks(faceWeightedNormals(net), 3);
  expect(largest(chunks(net.positions, 3).map((position, at) => degreesBetween(position, normals[at])))).toBeLessThan(
    5,
  );

  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 1e-3, 0, 0, 1e-3);
  const withSliver = faceWeightedNormals({ positions, quads: Uint32Array.of(0, 1, 2, 3, 0, 3, 4, 5) });
  expect(degreesBetween([...withSliver.subarray(0, 3)], [0, 0, 1])).toBeCloseTo(0.0573, 3);
  expect([...faceWeightedNormals({ positions, quads: Uint32Array.of(0, 1, 2, 3, 3, 2, 1, 0) })]).toEqual(
    Array(18).fill(0),
  );
});

test.each([
  [{ size: [1, 2, 4] }, 'size is [1, 2, 4]'],
  [{ size: [2.5, 2, 2] }, 'three whole numbers'],
  [{ size: [2, 2, 3] }, 'samples has 8 values; a size of 2 × 2 × 3 needs 12'],
  [{ cellSize: 0 }, 'cellSize is 0'],
  [{ cellSize: NaN }, 'cellSize is NaN'],
  [{ samples: [0, 0, 0, 0, 0, NaN, 0, 0] }, 'samples[5] is NaN'],
  [{ samples: [0, 0, 0, 0, 0, 0, 0, -Infinity] }, 'samples[7] is -Infinity'],
  [{ samples: undefined }, 'samples is missing'],
])('%j is refused', (change, message) => {
  const action = () => surfaceNets({ samples: new Float32Array(8), size: [2, 2, 2], ...change });
  expect(action).toThrow(InputError);
  expect(action).toThrow(message);
});
