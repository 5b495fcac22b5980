import { spawnSync } from 'node:child_process';
import { buildBody, InputError, planet } from 'terrella';
import { plane, sphere } from 'terrella/field';
import { createPool } from 'terrella/pool';
import { expect, test } from 'vitest';
import { hashes, testPool, watchWorkers } from '../support/pool.js';

const moon = planet({ preset: 'moon' });
const ball = sphere({ radius: 1 });
const TINY = { grid: 8, patch: 1 };
/** Long enough to be interrupted on any machine. No test lets it finish. */
const HUGE = { grid: 64, patch: 8 };
const BALL = hashes(buildBody(ball, TINY));

const outcomesOf = async (builds) =>
  (await Promise.allSettled(builds)).map(({ value, reason }) => (value ? hashes(value) : reason.message));
const DIED = expect.stringContaining('a worker died during this build');

test('a worker that dies fails only its own job', async () => {
  const [workers, pool] = [watchWorkers(), testPool({ workers: 2 })];
  const options = { grid: 32, patch: 4 };
  const outcomes = await outcomesOf([
    pool.buildBody(moon, HUGE, { onProgress: () => workers[0].terminate() }),
    pool.buildBody(moon, options),
    ...Array.from({ length: 4 }, () => pool.buildBody(ball, TINY)),
  ]);
  expect(outcomes).toEqual([DIED, hashes(buildBody(moon, options)), BALL, BALL, BALL, BALL]);
});

test('a worker that dies in a split build fails that build, and not the next', async () => {
  const [workers, pool] = [watchWorkers(), testPool({ workers: 1 })];
  const split = pool.buildBody(moon, HUGE, { split: true, onProgress: () => workers[0].terminate() });
  expect(await outcomesOf([split, pool.buildBody(ball, TINY)])).toEqual([DIED, BALL]);
});

test('a worker that dies while starting fails only its own job', async () => {
  const pool = testPool({ workers: 1 });
  process.once('worker', (worker) => worker.terminate());
  expect(await outcomesOf([pool.buildBody(ball, TINY), pool.buildBody(ball, TINY)])).toEqual([DIED, BALL]);
});

test('a worker that dies while idle fails nothing', async () => {
  const [workers, pool] = [watchWorkers(), testPool({ workers: 1 })];
  await pool.buildBody(ball, TINY);
  await workers[0].terminate();
  expect(await outcomesOf([pool.buildBody(ball, TINY)])).toEqual([BALL]);
  expect(workers.length).toBe(2);
});

test.each([false, true])(
  'with split %s, dispose rejects running and waiting builds and ends the workers',
  async (split) => {
    const [workers, pool] = [watchWorkers(), createPool({ workers: 2 })];
    const control = { split, onProgress: () => pool.dispose() };
    const outcomes = await outcomesOf([1, 2, 3].map(() => pool.buildBody(moon, HUGE, control)));
    expect(outcomes).toEqual(Array(3).fill('the pool was disposed before this build finished'));
    await pool.dispose();
    await expect(pool.buildBody(ball, TINY)).rejects.toThrow('this pool has been disposed');
    // A thread that has stopped has no id.
    expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
  },
);

test('a script that forgets to dispose waits for its builds, and then exits', () => {
  const script = `
    import { sphere } from 'terrella/field';
    import { createPool } from 'terrella/pool';
    const pool = createPool({ workers: 1 });
    for (const split of [false, true]) console.log((await pool.buildBody(sphere(), ${JSON.stringify(TINY)}, { split })).indices.length);`;
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    encoding: 'utf8',
    timeout: 120_000,
  });
  expect([status, stdout, stderr]).toEqual([0, `${buildBody(sphere(), TINY).indices.length}\n`.repeat(2), '']);
});

test.each([
  [{ workers: 0 }, 'createPool: workers is 0; expected a whole number from 1 to 256'],
  [{ workers: 1.5 }, 'createPool: workers is 1.5'],
  [{ worker: 2 }, 'did you mean "workers"?'],
  [4, 'createPool: expected an object'],
])('createPool(%o) is refused', (options, message) => {
  expect(() => createPool(options)).toThrow(InputError);
  expect(() => createPool(options)).toThrow(message);
});

test.each([
  [['mars'], 'buildBody: body is "mars"; expected a planet or a field'],
  [[ball, { grid: 1000 }], 'buildBody: grid is 1000'],
  [[ball, TINY, { signal: new AbortController() }], 'signal is an AbortController; expected an AbortSignal'],
  [[ball, TINY, { onProgress: 1 }], 'onProgress is 1; expected a function'],
  [[ball, TINY, { splt: true }], 'did you mean "split"?'],
])('bad arguments reject before any worker starts (%#)', async (args, message) => {
  const workers = watchWorkers();
  const error = await testPool()
    .buildBody(...args)
    .catch((reason) => reason);
  expect([error instanceof InputError, error.message, workers]).toEqual([true, expect.stringContaining(message), []]);
});

test.each([
  ['an open field', plane(), TINY],
  ['too many triangles', moon, { grid: 256, patch: 16 }],
])('%s is refused just as on this thread', async (_, body, options) => {
  const pool = testPool({ workers: 1 });
  const expected = await (async () => buildBody(body, options))().catch((reason) => reason);
  expect(expected).toBeInstanceOf(InputError);
  for (const split of [false, true]) {
    const error = await pool.buildBody(body, options, { split }).catch((reason) => reason);
    expect([error instanceof InputError, error.message, error.path]).toEqual([true, expected.message, expected.path]);
  }
});
