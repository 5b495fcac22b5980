import { buildBody, planet } from 'terrella';
import { add, box, fbm, intersect, mul, sphere, torus, union } from 'terrella/field';
import { createPool } from 'terrella/pool';
import { afterAll, expect, test } from 'vitest';
import { GRADIENT, VALUE } from '../../src/field/program/kernel-specs.ts';
import { WHOLE } from '../../src/field/program/work.ts';
import { everyNode, twist } from '../support/fields.js';
import { sameBits, scattered } from '../support/points.js';
import { hashes } from '../support/pool.js';

const pool = createPool({ workers: 2 });
afterAll(() => pool.dispose());

const SMALL = { grid: 16, patch: 2 };
const CASES = [
  ['an eroded planet', planet({ preset: 'mars', seed: 7 }), { grid: 16, patch: 4 }],
  ['a planet with a focus', planet({ preset: 'europa', seed: 'ice' }), { ...SMALL, focus: { direction: [1, 2, 3] } }],
  ['a noisy torus', add(torus({ radius: 1, tube: 0.4 }), mul(fbm({ octaves: 3 }), 0.1)), { grid: 24, patch: 2 }],
  [
    'a box that bounds cut',
    box({ size: [1, 2, 1] }),
    { grid: 40, patch: 2, bounds: { min: [-1, -2, -1], max: [1, 0.5, 1] } },
  ],
  ['a ball without creases', sphere({ radius: 3 }), { ...SMALL, creases: false }],
  [
    "a user's own node",
    intersect(twist(box({ size: [1, 1.5, 0.6] }), { rate: 1.3, seed: 4 }), sphere({ radius: 2 })),
    SMALL,
  ],
];

test.each(CASES)('%s is the same on one worker, split, and on this thread', async (_, body, options) => {
  const expected = buildBody(body, options);
  expect(expected.indices.length).toBeGreaterThan(3000);
  // The first is repeated, in case a worker gave away an array that it keeps.
  for (const split of [false, true, false]) {
    expect(hashes(await pool.buildBody(body, options, { split }))).toEqual(hashes(expected));
  }
});

test('each body of a batch gets its own mesh, past the number that a worker keeps', async () => {
  const bodies = Array.from({ length: 60 }, (_, seed) => planet({ preset: 'asteroid', seed: seed % 40 }));
  const options = { grid: 8, patch: 1 };
  const meshes = await Promise.all(bodies.map((body, at) => pool.buildBody(body, options, { split: at % 7 === 0 })));
  expect(meshes.map(hashes)).toEqual(bodies.map((body) => hashes(buildBody(body, options))));
  expect(new Set(meshes.map((mesh) => hashes(mesh).positions)).size).toBe(40);
});

test('options may be changed as soon as the call returns', async () => {
  const [ball, options] = [sphere({ radius: 1 }), { grid: 8, patch: 1 }];
  const expected = hashes(buildBody(ball, options));
  const building = pool.buildBody(ball, options);
  options.grid = 12;
  expect(hashes(await building)).toEqual(expected);
});

test('run answers any evaluation as the field would, and leaves its inputs intact', async () => {
  const field = add(...Object.values(everyNode()).slice(0, 12), union(...Object.values(everyNode(2)).slice(12, 24)));
  const points = Float32Array.from(scattered(5001, 2).flat());
  const ask = (spec, inputs) => ({ field, spec, footprint: 0.05, inputs: [inputs], span: WHOLE });
  function* work() {
    const [values] = yield ask(VALUE, points);
    const [none] = yield ask(VALUE, new Float32Array());
    const [unknownToWorkers] = yield ask({ ...VALUE }, points);
    const [gradients] = yield ask(GRADIENT, points);
    return { values, none, unknownToWorkers, gradients };
  }
  const { values, none, unknownToWorkers, gradients } = await pool.run(work());
  expect([values.length, none.length]).toEqual([5001, 0]);
  for (const found of [values, unknownToWorkers])
    expect(sameBits(found, field.sample(points, { footprint: 0.05 }))).toBe(true);
  expect(sameBits(gradients, field.sampleGradient(points, { footprint: 0.05 }))).toBe(true);
});
