import { buildBody, InputError, planet, surfaceNets } from 'terrella';
import { caveWorld } from 'terrella/caves';
import * as f from 'terrella/field';
import * as k from 'terrella/kernel';
import { afterEach, expect, test, vi } from 'vitest';
import { Program } from '../../src/field/program/program.ts';
import { evaluate } from '../../src/field/program/work.ts';
import { bodyWork } from '../../src/mesh/body/body.ts';
import { audit, countBackward, distancesFrom, triangulate, WATERTIGHT } from '../support/audit.js';
import { chunks, degreesBetween, largest, least, minus, norm, plus, unit } from '../support/points.js';

afterEach(() => vi.restoreAllMocks());

const cube = (half) => ({ min: [-half, -half, -half], max: [half, half, half] });
/** The longest side of a solid spans this many cells fewer than its grid has samples. */
const MARGINS = 4;
const rock = (seed) => f.add(f.sphere(), f.mul(f.fbm({ seed, frequency: 2, octaves: 6 }), 0.2));

test.each([1, 2, 4, 8, 16])('a torus at patch %i is watertight, with every point and normal on it', (patch) => {
  const torus = f.torus({ radius: 1, tube: 0.35 });
  const mesh = buildBody(torus, { grid: 14, patch });
  expect(audit(mesh)).toMatchObject({ ...WATERTIGHT, euler: 0 });
  expect(countBackward(torus, mesh)).toBe(0);
  const fromRing = chunks(mesh.positions, 3).map((point) => minus(point, unit([point[0], 0, point[2]])));
  expect(largest(fromRing.map((offset) => Math.abs(norm(offset) - 0.35)))).toBeLessThan((0.001 * 2.7) / (14 - MARGINS));
  expect(largest(chunks(mesh.normals, 3).map((normal, at) => degreesBetween(normal, fromRing[at])))).toBeLessThan(0.01);
});

test.each([true, false])('a mesh has just the documented arrays, where creases is %s', (creases) => {
  const focus = { direction: [0, 1, 0], radius: 0.3, patch: 2 };
  for (const options of [{}, { focus }]) {
    const mesh = buildBody(f.sphere(), { grid: 8, patch: 1, creases, ...options });
    expect(Object.keys(mesh)).toEqual(['positions', 'normals', 'colors', 'materials', 'creases', 'indices']);
  }
});

test.each([true, false])('a box is watertight, with every point on it, where creases is %s', (creases) => {
  const [size, center] = [
    [2, 1.3, 0.9],
    [5, -3, 0.4],
  ];
  const mesh = buildBody(f.box({ size, center }), { grid: 14, patch: 4, creases });
  expect(audit(mesh)).toMatchObject({ ...WATERTIGHT, euler: 2 });
  const beyond = (point) => largest(minus(point, center).map((part, axis) => Math.abs(part) - size[axis] / 2));
  expect(largest(chunks(mesh.positions, 3).map((point) => Math.abs(beyond(point))))).toBeLessThan(0.001 * 0.2);
});

test('a solid far from the origin has its points on the surface too', () => {
  const center = [300, 300, 0];
  const { positions } = buildBody(f.sphere({ center }), { grid: 20, patch: 4 });
  expect(largest(chunks(positions, 3).map((point) => Math.abs(norm(minus(point, center)) - 1)))).toBeLessThan(
    (0.001 * 2) / (20 - MARGINS),
  );
});

test.each([1, 2, 3])('rough rock %i has every point on the surface', (seed) => {
  const [grid, patch, cell] = [24, 4, 3 / (24 - MARGINS)];
  const mesh = buildBody(rock(seed), { grid, patch, bounds: cube(1.5) });
  expect(audit(mesh)).toMatchObject(WATERTIGHT);
  expect(largest(distancesFrom(rock(seed), mesh, cell / patch))).toBeLessThan(0.001 * cell);
});

test('no point is moved to a false crease or corner, off the surface of a rough rock', () => {
  const cell = 3 / (32 - MARGINS);
  for (let seed = 0; seed < 16; seed++) {
    const mesh = buildBody(rock(seed), { grid: 32, patch: 1, bounds: cube(1.5) });
    expect(mesh.creases).toContain(1);
    expect(largest(distancesFrom(rock(seed), mesh, cell))).toBeLessThan(0.001 * cell);
  }
});

test('a field too fine for its grid is watertight, though its plain net has four quads to some edges', () => {
  const foam = f.add(f.sphere(), f.mul(f.cellular({ frequency: 6, output: 'edge' }), -1.2), 0.3);
  // The very samples that the build takes: 20 a side, with a cell and a half of margin.
  const [grid, cellSize] = [20, 3.2 / (20 - MARGINS)];
  const points = Array.from({ length: grid ** 3 }, (_, at) =>
    [1, grid, grid * grid].map((stride) => ((Math.floor(at / stride) % grid) - 9.5) * cellSize),
  );
  const samples = foam.sample(points.flat(), { footprint: cellSize });
  const plain = audit(triangulate(surfaceNets({ samples, size: [grid, grid, grid] })));
  expect(plain.open).toBe(0);
  expect(plain.pinched).toBeGreaterThan(20);
  for (const patch of [1, 2, 4]) {
    expect(audit(buildBody(foam, { grid, patch, bounds: cube(1.6) }))).toMatchObject(WATERTIGHT);
  }
});

test('skipping proven blocks spares most samples, and changes nothing', () => {
  const run = vi.spyOn(Program.prototype, 'run');
  const build = (field) => {
    run.mockClear();
    const mesh = buildBody(field, { grid: 48, patch: 1, bounds: cube(1.5) });
    const [, , [points]] = run.mock.calls.find(([spec]) => spec.name === 'value');
    return { mesh, share: points.length / 3 / 48 ** 3 };
  };
  const lumpy = f.add(f.sphere(), f.mul(f.simplex({ frequency: 2 }), 0.15));
  // This is zero everywhere, but intervals cannot tell.
  const doubt = f.mul(f.sub(f.simplex(), f.simplex()), 1000);
  const [skipping, whole] = [build(lumpy), build(f.add(lumpy, doubt))];
  expect(whole.share).toBe(1);
  expect(skipping.share).toBeLessThan(0.5);
  expect(skipping.mesh).toEqual(whole.mesh);
});

test("a user's own node is found and meshed with no more code", () => {
  const twist = f.defineNode({
    name: 'twist',
    inputs: 1,
    kernel({ x, y, z }, _, source) {
      const [c, s] = [k.cos(y), k.sin(y)];
      return source(k.vec3(x.mul(c).sub(z.mul(s)), y, x.mul(s).add(z.mul(c))));
    },
  });
  // Its width can be proven only after its height has been.
  const twisted = twist(f.box({ size: [1.4, 2, 0.9], rounding: 0.25 }));
  const mesh = buildBody(twisted, { grid: 24, patch: 2 });
  expect(audit(mesh)).toMatchObject({ ...WATERTIGHT, euler: 2 });
  expect(largest(distancesFrom(twisted, mesh))).toBeLessThan((0.001 * 2) / (24 - MARGINS));
  expect(countBackward(twisted, mesh)).toBe(0);
});

test('a solid is closed even if its samples stray past its bounds to every side of the grid', () => {
  const work = bodyWork(f.sphere(), {
    grid: 9,
    patch: 1,
    creases: false,
    bounds: { min: [-1, -0.7, -0.5], max: [1, 0.7, 0.5] },
  });
  let step = work.next();
  while (!step.done) {
    const { spec, inputs } = step.value;
    const outputs = evaluate(step.value);
    if (spec.name === 'value') outputs[0].fill(-1);
    if (spec.name === 'project') outputs[0].set(inputs[0]);
    step = work.next(outputs);
  }
  expect(audit(step.value)).toMatchObject({ ...WATERTIGHT, euler: 2 });
});

test('hollows and separate parts are all kept', () => {
  const parts = f.union(
    f.subtract(f.sphere(), f.sphere({ radius: 0.6 })),
    f.sphere({ radius: 0.5, center: [2, 0, 0] }),
  );
  const report = audit(buildBody(parts, { grid: 24, patch: 4 }));
  expect(report).toMatchObject({ ...WATERTIGHT, euler: 6 });
  expect(report.volume).toBeCloseTo((4 / 3) * Math.PI * (1 - 0.6 ** 3 + 0.5 ** 3), 2);
});

test('bounds cut an open field, or a planet, to a closed piece', () => {
  const slab = audit(buildBody(f.plane({ normal: [0, 1, 0], offset: 0.3 }), { grid: 12, patch: 2, bounds: cube(1) }));
  expect(slab).toMatchObject({ ...WATERTIGHT, euler: 2 });
  expect(slab.volume).toBeCloseTo(4 * 1.3, 3);
  const bounds = { min: [-0.3, 0.6, -0.3], max: [0.3, 1.5, 0.3] };
  const piece = buildBody(planet({ preset: 'moon' }), { grid: 16, patch: 2, bounds });
  expect(audit(piece)).toMatchObject(WATERTIGHT);
  expect(least(chunks(piece.positions, 3).map(([, y]) => y))).toBeCloseTo(0.6, 4);
});

test('focus on a closed field puts 16 beside 1 with no crack or fold', () => {
  const center = [3, 1, 0];
  const torus = f.torus({ tube: 0.35, center });
  const mesh = buildBody(torus, { grid: 14, patch: 1, focus: { direction: [1, 0, 0], radius: 0.3, patch: 16 } });
  expect(audit(mesh)).toMatchObject({ ...WATERTIGHT, euler: 0 });
  expect(countBackward(torus, mesh)).toBe(0);
  const near = (x) => chunks(mesh.positions, 3).filter((point) => norm(minus(point, plus(center, [x, 0, 0]))) < 0.45);
  expect(near(1).length).toBeGreaterThan(100 * near(-1).length);
});

test.each([
  ['an open field', f.plane(), {}, 'not closed'],
  ['noise', f.simplex(), {}, 'not closed'],
  ['an empty field', f.constant(1), {}, 'no solid'],
  ['an empty intersection', f.intersect(f.sphere(), f.sphere({ center: [5, 0, 0] })), {}, 'no solid'],
  ['bounds that miss', f.sphere({ center: [9, 0, 0] }), { bounds: cube(1) }, 'no sample'],
  ['a speck far away', f.sphere({ radius: 1e-3, center: [1e4, 0, 0] }), {}, 'too small for float32'],
  ['a field that is not finite', f.div(f.sphere(), 0), { bounds: cube(2) }, 'must be finite'],
  ['flat bounds', f.sphere(), { bounds: { min: [0, 0, 0], max: [1, 0, 1] } }, 'more than min on every axis'],
  ['a focus with no direction', f.sphere(), { focus: { direction: [0, 0, 0] } }, 'focus.direction'],
  [
    'vast bounds',
    f.sphere(),
    { bounds: { min: [-6e8, 0, 0], max: [1, 1, 1] } },
    'bounds.max is [1, 1, 1]; expected more than min on every axis, with both within ±500000000',
  ],
  ['a cave world', caveWorld(), {}, 'buildBody: a cave world has no end'],
  ["a cave world's definition", caveWorld().toJSON(), {}, 'open it with loadDefinition'],
  ['a file of edits', caveWorld().saveEdits(), {}, 'body is an edits file'],
  ['a name', 'mars', {}, 'expected a planet or a field'],
])('%s is refused', (_, body, options, message) => {
  expect(() => buildBody(body, { grid: 12, ...options })).toThrow(InputError);
  expect(() => buildBody(body, { grid: 12, ...options })).toThrow(message);
});
