import { buildBody } from 'terrella';
import * as f from 'terrella/field';
import { expect, test } from 'vitest';
import { crossedAmong, crossingsOf } from '../../src/mesh/checks/crossed-triangles.ts';
import { TriangleTree } from '../../src/mesh/triangle-tree.ts';
import { chunks, cross, dot, minus, plus, scattered } from '../support/points.js';

const volume = (a, b, c, d) => dot(minus(b, a), cross(minus(c, a), minus(d, a)));

/** By the signs of tetrahedra, in float64. */
function passesThrough(from, to, [a, b, c]) {
  const turns = [volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)].map(Math.sign);
  return volume(a, b, c, from) * volume(a, b, c, to) < 0 && Math.abs(turns[0] + turns[1] + turns[2]) === 3;
}

/** For each triangle, those that cross it, by trying every pair. */
function crossingsIn(positions, corners) {
  const [points, triangles] = [chunks(positions, 3), chunks(corners, 3)];
  const pierces = (one, other) =>
    one.some((from, side) => {
      const to = one[(side + 1) % 3];
      const isClear = !other.includes(from) && !other.includes(to);
      return (
        isClear &&
        passesThrough(
          points[from],
          points[to],
          other.map((corner) => points[corner]),
        )
      );
    });
  const isWhole = (triangle) => new Set(triangle).size === 3;
  return triangles.map((one) =>
    triangles.flatMap((other, at) =>
      isWhole(one) && isWhole(other) && (pierces(one, other) || pierces(other, one)) ? at : [],
    ),
  );
}

test('a tree finds the crossings that trying every pair does, also after triangles have changed', () => {
  const [count, offsets] = [150, scattered(450, 0.8, 2)];
  const positions = Float32Array.from(
    scattered(count, 1.5).flatMap((middle, at) =>
      [0, 1, 2].flatMap((corner) => plus(middle, offsets[3 * at + corner])),
    ),
  );
  const [corners, all] = [Uint32Array.from({ length: 3 * count }, (_, at) => at), [...Array(count).keys()]];
  const tree = new TriangleTree(positions, corners, Uint32Array.from(all));
  const compare = () => {
    const expected = crossingsIn(positions, corners);
    const found = all.map((triangle) => {
      const others = new Set();
      expect(crossingsOf(tree, triangle, others)).toBe(others.size);
      return [...others].sort((a, b) => a - b);
    });
    expect(found).toEqual(expected);
    expect(expected.filter((others) => others.length > 0).length).toBeGreaterThan(40);
    expect(crossedAmong(tree, all)).toEqual(all.filter((triangle) => expected[triangle].length > 0));
  };
  compare();

  // Some now reach far across the rest to share a point, and some collapse.
  for (let triangle = 0; triangle < 45; triangle++) {
    const corner = 3 * triangle + (triangle % 3);
    corners[corner] = triangle < 36 ? 3 * (triangle + 70) : 3 * triangle + ((triangle + 1) % 3);
    tree.refit(triangle);
  }
  compare();
});

test('each side of a crease between two painted solids has its own colour', () => {
  const [red, blue] = [
    [-0.6, '#ff0000'],
    [0.6, '#0000ff'],
  ].map(([x, color]) => f.paint(f.sphere({ center: [x + 3, 2, 1] }), { color }));
  const { positions, colors, indices, creases } = buildBody(f.union(red, blue), { grid: 20, patch: 2 });
  const onCrease = chunks(indices, 3).filter((corners) => corners.some((vertex) => creases[vertex]));
  expect(onCrease.length).toBeGreaterThan(100);
  for (const corners of onCrease) {
    const isBlue = corners.reduce((sum, vertex) => sum + positions[3 * vertex], 0) > 9;
    expect(corners.map((vertex) => Math.round(colors[3 * vertex + 2]))).toEqual([+isBlue, +isBlue, +isBlue]);
  }
});
