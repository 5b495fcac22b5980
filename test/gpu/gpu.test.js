import { buildBody, InputError } from 'terrella';
import { add, fbm, mul, plane, radial, simplex } from 'terrella/field';
import { createGpu } from 'terrella/gpu';
import { createPool } from 'terrella/pool';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { RING_BUFFERS } from '../../src/gpu/ring.ts';
import { largest, sameBits, scattered } from '../support/points.js';
import { IS_HARDWARE, LACKS_WEBGPU, openDevice, withLimits } from '../support/webgpu.js';

const hills = (seed) => add(plane({ normal: [1, 2, 3] }), simplex({ seed }));
/** No two are alike in seed, place or size, and no size fills its last workgroup. */
const gridOf = (place) => ({
  field: hills(place),
  size: [5 + place, 7, 9],
  origin: [place, -1, 0.5],
  cellSize: 0.25,
});

function expectSamples(found, { field, size: [nx, ny, nz], origin, cellSize }) {
  const points = Array.from({ length: nx * ny * nz }, (_, at) =>
    [at % nx, Math.floor(at / nx) % ny, Math.floor(at / nx / ny)].map((step, axis) => origin[axis] + step * cellSize),
  );
  const expected = field.sample(points.flat());
  expect(found.length).toBe(expected.length);
  expect(largest(found.map((value, at) => Math.abs(value - expected[at])))).toBeLessThan(1e-4);
}

describe.skipIf(LACKS_WEBGPU)('a GPU', () => {
  let watch;
  const opened = [];
  async function open(options) {
    const reasons = [];
    const gpu = await createGpu({ device: watch.device, onFallback: (reason) => reasons.push(reason), ...options });
    opened.push(gpu);
    return { gpu, reasons };
  }
  beforeAll(async () => void (watch = await openDevice()));
  afterEach(() => {
    for (const gpu of opened.splice(0)) gpu.dispose();
    expect([...watch.errors, ...watch.live]).toEqual([]);
  });
  afterAll(() => watch.device.destroy());

  test('samples many grids of many seeds in one dispatch', async () => {
    const [{ gpu, reasons }, before] = [await open(), watch.counts.dispatchWorkgroups];
    const grids = Array.from({ length: 20 }, (_, place) => gridOf(place));
    (await gpu.sampleGrids(grids)).forEach((samples, place) => expectSamples(samples, grids[place]));
    expect([watch.counts.dispatchWorkgroups - before, reasons]).toEqual([1, []]);
    expect([await gpu.sampleGrids([]), await gpu.sample(hills(1), [])]).toEqual([[], new Float32Array(0)]);
  });

  test('skips a frame while every buffer is in flight, and reads back four times as many grids as it has', async () => {
    const { gpu, reasons } = await open();
    await gpu.sampleGrids([gridOf(0)]);
    const [started, before] = [[], watch.counts.dispatchWorkgroups];
    for (let round = 1; round <= 4; round++) {
      for (let flight; started.length < 99 && (flight = gpu.trySampleGrids([gridOf(started.length)]));)
        started.push(flight);
      expect(started.length).toBe(round * RING_BUFFERS);
      await Promise.all(started);
    }
    (await Promise.all(started)).forEach(([samples], place) => expectSamples(samples, gridOf(place)));
    expect([watch.counts.dispatchWorkgroups - before, watch.live.size, reasons]).toEqual([
      4 * RING_BUFFERS,
      RING_BUFFERS + 1,
      [],
    ]);
  });

  test.each([
    ['buffers', { maxStorageBufferBindingSize: 16_384 }],
    ['dispatches', { maxComputeWorkgroupsPerDimension: 10 }],
  ])('cuts up work that is too large for its %s', async (_, limits) => {
    const { gpu, reasons } = await open({ device: withLimits(watch.device, limits) });
    const [before, sizes] = [watch.counts.dispatchWorkgroups, vi.spyOn(watch.device, 'createBuffer')];
    onTestFinished(() => sizes.mockRestore());
    const grids = [gridOf(1), { ...gridOf(2), size: [21, 22, 23] }, gridOf(3)];
    (await gpu.sampleGrids(grids)).forEach((samples, place) => expectSamples(samples, grids[place]));
    expect(watch.counts.dispatchWorkgroups - before).toBeGreaterThan(4 * RING_BUFFERS);
    expect(largest(sizes.mock.calls.map(([{ size }]) => size))).toBeLessThanOrEqual(
      limits.maxStorageBufferBindingSize ?? 2 ** 27,
    );
    expect(reasons).toEqual([]);
  });

  test('finishes on the CPU when the device is lost in mid-flight, and says so once', async () => {
    const { device } = await openDevice();
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const gpu = await createGpu({ device });
    await gpu.sampleGrids([gridOf(0)]);
    const flights = [1, 2].map((place) => gpu.trySampleGrids([gridOf(place)]));
    const [rock, options] = [radial(mul(fbm(), 0.1)), { grid: 8, patch: 2 }];
    const building = gpu.buildBody(rock, options);
    device.destroy();
    (await Promise.all(flights)).forEach(([samples], place) => expectSamples(samples, gridOf(place + 1)));
    expect(await building).toEqual(buildBody(rock, options));
    expectSamples((await gpu.trySampleGrids([gridOf(3)]))[0], gridOf(3));
    expect(gpu.adapter).toBeUndefined();
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/carries on with the CPU, because the device/)]]);
  });

  test('hands work that the device refuses to the pool, and never returns stale results', async () => {
    const pool = createPool({ workers: 1 });
    onTestFinished(() => pool.dispose());
    const [run, points] = [vi.spyOn(pool, 'run'), scattered(100, 2).flat()];
    const { gpu, reasons } = await open({ pool });
    await gpu.sample(hills(1), points);
    expect(run).toHaveBeenCalledTimes(0);
    const bind = watch.device.createBindGroup.bind(watch.device);
    vi.spyOn(watch.device, 'createBindGroup').mockImplementationOnce((group) => bind({ ...group, entries: [] }));
    expect(sameBits(await gpu.sample(hills(2), points), hills(2).sample(points))).toBe(true);
    expect([run.mock.calls.length, reasons.length]).toEqual([1, 1]);
  });

  test('rejects what is unfinished when disposed, and leaves a given device working', async () => {
    const { gpu, reasons } = await open();
    await gpu.sampleGrids([gridOf(0)]);
    const flight = gpu.trySampleGrids([gridOf(1)]);
    expect(watch.live.size).toBeGreaterThan(0);
    gpu.dispose();
    await expect(flight).rejects.toThrow(/disposed/);
    await expect(gpu.sample(hills(1), [0, 0, 0])).rejects.toThrow(/disposed/);
    const next = await open();
    expectSamples((await next.gpu.sampleGrids([gridOf(2)]))[0], gridOf(2));
    expect([...reasons, ...next.reasons]).toEqual([]);
    const name = expect.stringMatching(IS_HARDWARE ? /\w/ : /swiftshader/i);
    expect(next.gpu.adapter).toEqual({ name, isSoftware: !IS_HARDWARE });
  });

  test.each([
    [() => createGpu({ device: {} }), /createGpu: device is an object; expected a GPUDevice/],
    [(gpu) => gpu.sample({}, [0, 0, 0]), /sample: field is an object; expected a field/],
    [(gpu) => gpu.sampleGradient(hills(1), [0, 0]), /sampleGradient: points has 2 numbers/],
    [(gpu) => gpu.sampleGrids([{ ...gridOf(0), size: [2, 2.5, 2] }]), /grids\[0\].size is \[2, 2.5, 2\]/],
    [(gpu) => gpu.sampleGrids([{ ...gridOf(0), size: [999, 999, 999] }]), /997002999 samples; the limit is/],
    [(gpu) => gpu.buildBody(hills(1), { grid: 2 }), /buildBody: grid is 2/],
  ])('refuses bad input by name: %#', async (call, message) => {
    const error = await call((await open()).gpu).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});
