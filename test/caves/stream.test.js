import { buildChunk, caveWorld, streamCaves } from 'terrella/caves';
import { expect, onTestFinished, test } from 'vitest';
import { meshRequest } from '../../src/world/stream/world-stream.ts';
import { countEdges, distanceBetween, fingerprint, triangleCount } from '../support/chunks.js';
import { testPool } from '../support/pool.js';

const world = caveWorld({ seed: 5, strata: ['surface'] });
const ground = (x, z) => world.raycast([x, 10, z], [0, -1, 0]).position;
const dig = (center, radius = 3) => ({ brush: 'sphere', mode: 'dig', center, radius });
/** Chunks of 16, 32 and 64 m. */
const RINGS = { voxel: 0.5, detail: 10, distance: 40 };
const START = ground(200, 200);
const beside = (x, z = 0) => [START[0] + x, START[1], START[2] + z];

const meshes = new Map();

/** Stands in for workers, so that a test chooses which job ends when. Like them, it knows only what a job carries. */
function handPool(workers = 4) {
  const pool = {
    workers,
    waiting: new Set(),
    requests: [],
    submit: (_, bare, request, { signal }) =>
      new Promise((resolve, reject) => {
        const key = JSON.stringify(request);
        const finish = () => {
          if (!meshes.has(key)) meshes.set(key, meshRequest(bare, request));
          resolve({ ...meshes.get(key) });
        };
        const job = { request, finish, reject };
        pool.requests.push(request);
        pool.waiting.add(job);
        signal.addEventListener('abort', () => pool.waiting.delete(job) && reject(signal.reason));
      }),
    /** Ends up to `most` jobs, each chosen by `pick`, until it chooses none. */
    async work(most = Infinity, pick = (jobs) => jobs[(pool.requests.length * 7) % jobs.length]) {
      for (let done = 0; done < most; done++) {
        await new Promise(setImmediate);
        const job = pick([...pool.waiting]);
        if (!job) return;
        pool.waiting.delete(job);
        job.finish();
      }
    },
  };
  return pool;
}

/** A stream, and the scene that its swaps have built. */
function watch(pool, options, afterSwap = () => {}, own = world) {
  const scene = new Set();
  const onSwap = (swap) => {
    for (const chunk of swap.remove) expect(scene.delete(chunk)).toBe(true);
    for (const chunk of swap.add) scene.add(chunk);
    afterSwap(swap);
  };
  const stream = streamCaves(own, { pool, ...RINGS, ...options, onSwap });
  onTestFinished(() => {
    afterSwap = () => {};
    stream.dispose();
  });
  return { stream, scene };
}

const within =
  (radius, ...centers) =>
  (point) =>
    centers.every((center) => distanceBetween(point, center) < radius);
const gapTo = (point, { level, place }) => {
  const width = 16 << level;
  return Math.hypot(
    ...point.map((part, axis) => Math.max(place[axis] * width - part, part - (place[axis] + 1) * width, 0)),
  );
};

test('no swap shows a crack or a hole, as a viewer moves and digs and jobs end out of order', async () => {
  const pool = handPool();
  const [path, seen] = [[], { swaps: 0, mixed: 0, replaced: 0 }];
  const { stream, scene } = watch(pool, { distance: 64 }, ({ remove }) => {
    if (path.length === 0) return;
    // All this was in view when the stream first settled, and has been ever since.
    const { open, mixed } = countEdges(scene, within(54, START, ...path));
    expect(open).toBe(0);
    seen.swaps++;
    seen.mixed += mixed;
    seen.replaced += remove.length;
  });
  stream.update([START]);
  await pool.work();
  expect(stream.stats()).toMatchObject({ dropped: 0, shown: scene.size, classified: pool.requests.length });
  expect(new Set(pool.requests.map(({ level, place }) => `${level} ${place}`)).size).toBe(pool.requests.length);

  let edited = world;
  for (const x of [6, 12, 18, 24, 18, 6, -6]) {
    path.push(beside(x));
    stream.update([beside(x)]);
    await pool.work(15);
    for (const z of [192, 195]) {
      stream.setWorld((edited = edited.edit(dig(ground(208 + x / 6, z)))));
      await pool.work(x % 12 ? 1 : 25);
    }
  }
  await Promise.all([stream.settled(), pool.work()]);
  for (const [what, count] of Object.entries(seen)) expect(count, what).toBeGreaterThan(10);

  // Each chunk is the one that the whole log gives, with the seams last asked for.
  for (const chunk of scene) {
    const asked = pool.requests.filter(({ level, place }) => level === chunk.level && `${place}` === `${chunk.place}`);
    const matches = ({ level, place, voxel, coarser }) =>
      fingerprint(buildChunk(edited, { level, place, voxel, coarser })) === fingerprint(chunk);
    expect(asked.toReversed().some(matches)).toBe(true);
    if (gapTo(path.at(-1), chunk) < RINGS.detail) expect(chunk.level).toBe(0);
  }
  const { classified, solid, air, meshed, empty, dropped } = stream.stats();
  expect(solid + air + meshed).toBe(classified);
  expect(Math.min(solid, air, meshed - empty, dropped)).toBeGreaterThan(0);
});

test('chunks come nearest first, and a far one that never ends holds back neither them nor an edit', async () => {
  const pool = handPool();
  const { stream, scene } = watch(pool);
  const notFar = (jobs) => jobs.find(({ request }) => gapTo(START, request) < 25);
  stream.update([START]);
  await pool.work(Infinity, notFar);
  const gaps = pool.requests.map((request) => gapTo(START, request));
  gaps.slice(1).forEach((gap, at) => expect(gap).toBeGreaterThan(gaps[at] - 1e-9));
  expect(pool.waiting.size).toBeGreaterThan(0);
  expect(countEdges(scene, within(20, START))).toMatchObject({ open: 0 });

  const before = triangleCount(scene);
  expect(before).toBeGreaterThan(1000);
  stream.setWorld(world.edit(dig(START)));
  await pool.work(Infinity, notFar);
  expect(triangleCount(scene)).not.toBe(before);
  expect(pool.waiting.size).toBeGreaterThan(0);
});

test('an edit remeshes only the chunks that it touches, in one swap, and jobs carry no distant edit', async () => {
  const crowded = world.edit(Array.from({ length: 1000 }, (_, at) => dig([1000 + 9 * at, -30, -500])));
  const [pool, swaps] = [handPool(), []];
  const { stream, scene } = watch(pool, {}, (swap) => swaps.push(swap), crowded);
  stream.update([START]);
  await pool.work();
  const [asked, original] = [pool.requests.length, [...scene].map(fingerprint).sort()];
  expect(pool.requests.flatMap(({ edits }) => edits)).toEqual([]);

  swaps.length = 0;
  const edit = dig(ground(208, 208), 2);
  stream.setWorld(crowded.edit([edit, dig([-900, -30, 0])]));
  await pool.work();
  const remeshed = pool.requests.slice(asked);
  expect(remeshed.length).toBeGreaterThanOrEqual(4);
  expect(remeshed.length).toBeLessThanOrEqual(8);
  for (const { edits } of remeshed) expect(edits).toEqual([edit]);
  expect(swaps).toHaveLength(1);

  stream.setWorld(crowded);
  await pool.work();
  expect([...scene].map(fingerprint).sort()).toEqual(original);
});

test('a leap cancels the work that it makes stale', async () => {
  const pool = handPool();
  const { stream } = watch(pool);
  stream.update([START]);
  await pool.work(1, () => undefined);
  const stale = [...pool.waiting];
  stream.update([beside(5000)]);
  await pool.work(1, () => undefined);
  expect(stale.length).toBeGreaterThan(0);
  expect(stale.filter((job) => pool.waiting.has(job))).toEqual([]);
  expect(stream.stats().dropped).toBe(stale.length);
});

test('the budget draws the horizon in, and it recovers in the open sky', async () => {
  const pool = handPool();
  const unlimited = watch(pool).stream;
  unlimited.update([START]);
  await pool.work();
  const budget = unlimited.stats().bytes / 2;
  const bytes = () =>
    [...scene].flatMap(Object.values).reduce((sum, part) => sum + (ArrayBuffer.isView(part) ? part.byteLength : 0), 0);
  const { stream, scene } = watch(pool, { budget }, () => {
    expect(stream.stats().bytes).toBeLessThanOrEqual(budget);
    expect(bytes()).toBeLessThanOrEqual(stream.stats().bytes);
  });
  for (const x of [0, 12, -6]) {
    stream.update([ground(200 + x, 200)]);
    await pool.work();
    expect(stream.stats().horizon).toBeLessThan(RINGS.distance);
    expect(bytes()).toBeGreaterThan(budget / 4);
  }
  stream.update([[0, 500, 0]]);
  await pool.work();
  expect(stream.stats()).toMatchObject({ horizon: RINGS.distance, bytes: 0, shown: 0 });
});

test('workers mesh around two viewers, one at the edge of the world, and dispose takes it all back', async () => {
  const viewers = [START, ground(99_999, 0)];
  const edited = world.edit(dig(START));
  const { stream, scene } = watch(testPool({ workers: 2 }), { detail: 12, distance: 12 }, undefined, edited);
  stream.update(viewers);
  await stream.settled();
  for (const viewer of viewers) expect([...scene].filter((chunk) => gapTo(viewer, chunk) < 12)).not.toEqual([]);
  for (const chunk of scene)
    expect(fingerprint(chunk)).toBe(fingerprint(buildChunk(edited, { place: chunk.place, voxel: 0.5 })));

  stream.dispose();
  expect(scene.size).toBe(0);
  expect(() => stream.update(viewers)).toThrow('disposed');
});

test('a failed job stops the stream, and is reported', async () => {
  const pool = testPool({ workers: 1 });
  const { stream } = watch(pool);
  await pool.dispose();
  stream.update([START]);
  await expect(stream.settled()).rejects.toThrow('this pool has been disposed');
  expect(() => stream.update([START])).toThrow('this pool has been disposed');
});

test('bad input is refused with its cause', () => {
  const pool = testPool();
  expect(() => streamCaves(world, {})).toThrow('streamCaves: pool is missing; expected a pool made by createPool');
  expect(() => streamCaves(world.field, { pool })).toThrow('expected a world made by caveWorld');
  expect(() => streamCaves(world, { pool, detail: 100 })).toThrow('detail is 100; expected at most 64');
  expect(() => streamCaves(world, { pool, detail: 1, distance: 300 })).toThrow('distance is 300; expected at most 256');
  const { stream } = watch(pool);
  expect(() => stream.update([1, 2, 3])).toThrow('update: viewers[0] is 1; expected [x, y, z]');
  expect(() => stream.update([[2e5, 0, 0]])).toThrow('each from -100000 to 100000');
  expect(() => stream.setWorld(caveWorld({ seed: 6, strata: ['surface'] }))).toThrow(
    'setWorld: this world has another seed',
  );
});

test('the first chunks are meshed without proofs, while one worker is held back', async () => {
  const pool = handPool(3);
  const { stream } = watch(pool);
  stream.update([START]);
  await pool.work(8, (jobs) => {
    expect(jobs).toHaveLength(2);
    return jobs[0];
  });
  await pool.work(1, (jobs) => jobs[0]);
  await new Promise(setImmediate);
  expect(pool.waiting.size).toBe(6);
  await pool.work();
  expect(pool.requests.map(({ verdicts }) => verdicts)).toEqual(pool.requests.map((_, at) => at >= 8));
});

test('a stream of the greatest distance settles, with land at the highest levels', async () => {
  const pool = handPool();
  const { stream, scene } = watch(pool, { voxel: 0.25, detail: 16, distance: 4096 });
  stream.update([[0, 900, 0]]);
  await pool.work();
  await stream.settled();
  expect(stream.stats().horizon).toBe(4096);
  expect([...scene].map(({ level }) => level)).toEqual(expect.arrayContaining([7, 8]));
});
