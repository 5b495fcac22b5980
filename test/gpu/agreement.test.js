// The GPU against the CPU: every operation, node and preset, on a real WebGPU device.
import { buildBody, planet } from 'terrella';
import { caveWorld } from 'terrella/caves';
import { add, box, rotate } from 'terrella/field';
import { createGpu } from 'terrella/gpu';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { PRESET_NAMES } from '../../src/planet/presets.ts';
import { audit, distancesFrom, SOUND_PLANET, WATERTIGHT } from '../support/audit.js';
import { pointsBetween, wholeDepth } from '../support/caves.js';
import { CASES, judgeShader, NO_UNIFORMS, TRIPLES, wrap } from '../support/conformance.js';
import { everyNode } from '../support/fields.js';
import { MOONS } from '../support/moons.js';
import { largest, least, scattered } from '../support/points.js';
import { compare, compareGradients, expectAgreement, LACKS_WEBGPU, openDevice } from '../support/webgpu.js';

describe.skipIf(LACKS_WEBGPU)('on WebGPU', () => {
  let watch, gpu, dispatched;
  const fallbacks = [];
  beforeAll(async () => {
    watch = await openDevice();
    gpu = await createGpu({ device: watch.device, onFallback: (reason) => fallbacks.push(reason) });
    dispatched = 0;
  });
  // The CPU would agree with itself.
  afterEach(() => {
    expect([...fallbacks, ...watch.errors]).toEqual([]);
    expect(watch.counts.dispatchWorkgroups).toBeGreaterThan(dispatched);
    dispatched = watch.counts.dispatchWorkgroups;
  });
  afterAll(() => {
    gpu.dispose();
    watch.device.destroy();
  });

  test.each(CASES)('%s (%s) matches the reference', async (op, type) => {
    const routine = wrap(op, type);
    const spec = { signature: { inputs: [3], outputs: [routine.results.length] }, routine: () => routine };
    const field = { program: { shape: 'one operation', uniforms: () => NO_UNIFORMS } };
    function* work() {
      return yield { field, spec, footprint: 0, inputs: [Float32Array.from(TRIPLES.flat())], span: [0, 1] };
    }
    const { compared, wrong } = judgeShader(op, routine, (await gpu.run(work()))[0]);
    expect(wrong).toEqual([]);
    expect(compared).toBeGreaterThan(800);
  });

  // An odd grid puts vertices on the axes and their planes, where noise lattices tie.
  test.each(PRESET_NAMES)('%s has the shape, normals and colours that the CPU gives', async (preset) => {
    const [body, options] = [planet({ preset, seed: 7 }), { grid: 21, patch: 4, creases: false }];
    const [found, expected] = [await gpu.buildBody(body, options), buildBody(body, options)];
    expect(expected.positions.filter((coordinate) => Math.abs(coordinate) < 1e-6).length).toBeGreaterThan(100);
    expectAgreement(compare(found, expected), 20_000);
  });

  test.each(Object.entries(MOONS))('a moon that is %s has the colours that the CPU gives', async (_, { field }) => {
    const options = { grid: 24, patch: 2, creases: false };
    const [found, expected] = [await gpu.buildBody(field, options), buildBody(field, options)];
    expect(largest(expected.colors) - least(expected.colors)).toBeGreaterThan(0.5);
    expect(found.materials.length).toBe(expected.materials.length);
    expect(compare(found, expected).color).toBeGreaterThan(0.995);
  });

  test('a planet with creases and a focus is watertight, and a new seed compiles nothing', async () => {
    const options = { grid: 16, patch: 2, focus: { direction: [1, 2, 3], radius: 0.4, patch: 8 } };
    await gpu.buildBody(planet({ preset: 'moon', seed: 1 }), { grid: 6, patch: 1, creases: false });
    const compiled = watch.counts.createComputePipelineAsync;
    const mesh = await gpu.buildBody(planet({ preset: 'moon', seed: 2 }), options);
    expect(audit(mesh)).toMatchObject(SOUND_PLANET);
    expect(mesh.creases.filter(Boolean).length).toBeGreaterThan(0);
    expect(watch.counts.createComputePipelineAsync).toBe(compiled);
  });

  test('every kind of node has the same value and gradient', async () => {
    const nodes = Object.values(everyNode());
    const field = nodes.reduce((total, node) => add(total, node));
    const points = scattered(3000, 1.5).flat();
    expectAgreement(compareGradients(await gpu.sampleGradient(field, points), field.sampleGradient(points)), 3000);
  });

  test('a closed field is built watertight, on its surface', async () => {
    const brick = rotate(box({ size: [1.5, 1, 2] }), { axis: [1, 2, 3], angle: 0.5 });
    const mesh = await gpu.buildBody(brick, { grid: 16, patch: 2 });
    const report = audit(mesh);
    expect(report).toMatchObject(WATERTIGHT);
    expect(report.volume).toBeCloseTo(3, 2);
    expect(largest(distancesFrom(brick, mesh))).toBeLessThan(1e-4);
  });

  test('a cave world, packed for each of many regions, is one dispatch', async () => {
    const world = caveWorld({ seed: 7, strata: ['tunnels'] });
    const points = pointsBetween(wholeDepth(world), 4000, { reach: 300 });
    const [found, expected] = [await gpu.sample(world.field, points), world.field.sample(points)];
    expect(watch.counts.dispatchWorkgroups).toBe(dispatched + 1);
    const underground = expected.filter((value, at) => value > 0 && points[3 * at + 1] < -5);
    expect(underground.length).toBeGreaterThan(20);
    expect(largest(found.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(1e-3);
  });
});
