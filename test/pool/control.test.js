// Progress, cancelling, and which jobs reach which worker.
import { getEventListeners } from 'node:events';
import { buildBody, planet } from 'terrella';
import { sphere } from 'terrella/field';
import { beforeEach, expect, test, vi } from 'vitest';
import { VALUE } from '../../src/field/program/kernel-specs.ts';
import { WORKER_KERNELS } from '../../src/pool/jobs.ts';
import { unpackSubject } from '../../src/pool/kept-subjects.ts';
import { packSubject } from '../../src/pool/subjects.ts';
import { hashes, testPool } from '../support/pool.js';

/** Every job that a real worker was sent, with the promise of its reply. */
const sent = vi.hoisted(() => []);
vi.mock('#thread', async (importOriginal) => {
  const real = await importOriginal();
  function startThread(onDeath) {
    const thread = real.startThread(onDeath);
    function run(job, transfer) {
      sent.push({ thread, kind: job.kind, reply: thread.run(job, transfer) });
      return sent.at(-1).reply;
    }
    return { ...thread, run };
  }
  return { ...real, startThread };
});
beforeEach(() => void (sent.length = 0));

const mars = planet({ preset: 'mars' });
const ball = sphere({ radius: 1 });
const TINY = { grid: 8, patch: 1 };
/** Long enough to be interrupted on any machine. No test lets it finish. */
const HUGE = { grid: 64, patch: 8 };
const threadCount = () => new Set(sent.map(({ thread }) => thread)).size;
const kinds = () => [...new Set(sent.map(({ kind }) => kind))];

test.each([false, true])('with split %s, progress rises and ends at exactly 1', async (split) => {
  const fractions = [];
  await testPool({ workers: 2 }).buildBody(
    mars,
    { grid: 24, patch: 4 },
    { split, onProgress: (done) => fractions.push(done) },
  );
  expect(fractions.length).toBeGreaterThan(1);
  expect(fractions.filter((fraction, at) => !(fraction > (fractions[at - 1] ?? 0)))).toEqual([]);
  expect(fractions.at(-1)).toBe(1);
  expect([kinds(), threadCount()]).toEqual(split ? [['slice'], 2] : [['body'], 1]);
});

test.each([
  ['a large body alone is split', 1, HUGE, 'slice'],
  ['a small body is not split', 1, TINY, 'body'],
  ['large bodies that fill the workers are not split', 2, HUGE, 'body'],
])('by default, %s', async (_, count, options, kind) => {
  const [pool, controller] = [testPool({ workers: 2 }), new AbortController()];
  const control = { signal: controller.signal, onProgress: () => controller.abort() };
  await Promise.allSettled(Array.from({ length: count }, () => pool.buildBody(ball, options, control)));
  expect(kinds()).toEqual([kind]);
});

test('cancelling stops a worker in mid-build, and that worker takes the next job', async () => {
  const [pool, controller, reason] = [testPool({ workers: 1 }), new AbortController(), new Error('looked away')];
  const onProgress = vi.fn(() => controller.abort(reason));
  await expect(pool.buildBody(mars, HUGE, { signal: controller.signal, onProgress })).rejects.toBe(reason);
  expect(Object.keys(await sent[0].reply)).toEqual(['error']);
  expect(hashes(await pool.buildBody(ball, TINY))).toEqual(hashes(buildBody(ball, TINY)));
  expect([onProgress.mock.calls.length, threadCount()]).toEqual([1, 1]);
});

test('cancelling a split build drops the slices that wait', async () => {
  const [pool, controller] = [testPool({ workers: 2 }), new AbortController()];
  let sentBefore;
  const onProgress = () => {
    sentBefore ??= sent.length;
    controller.abort();
  };
  const building = pool.buildBody(mars, { grid: 32, patch: 4 }, { signal: controller.signal, onProgress, split: true });
  await expect(building).rejects.toMatchObject({ name: 'AbortError' });
  await pool.buildBody(ball, TINY, { split: false });
  expect(sent.slice(sentBefore).map(({ kind }) => kind)).toEqual(['body']);
});

test('a signal that has already fired starts nothing', async () => {
  await expect(testPool().buildBody(ball, TINY, { signal: AbortSignal.abort('late') })).rejects.toBe('late');
  expect(sent).toEqual([]);
});

test('an error from onProgress fails that build', async () => {
  const mistake = new Error('no such element');
  const onProgress = vi.fn(() => {
    throw mistake;
  });
  await expect(testPool({ workers: 1 }).buildBody(mars, HUGE, { onProgress })).rejects.toBe(mistake);
  expect(onProgress).toHaveBeenCalledTimes(1);
});

test('of two thousand small jobs, the stale reach no worker and the rest get their own answers', async () => {
  const [pool, stale, fresh] = [testPool({ workers: 2 }), new AbortController(), new AbortController()];
  const isStale = (x) => x % 10 > 1;
  const xs = Array.from({ length: 2000 }, (_, x) => x);
  const jobs = xs.map((x) => {
    const request = { spec: WORKER_KERNELS.indexOf(VALUE), footprint: 0, inputs: [Float32Array.of(x, 0, 0)] };
    return pool.submit('slice', ball, request, { signal: (isStale(x) ? stale : fresh).signal });
  });
  const listeners = () => getEventListeners(fresh.signal, 'abort').length;
  expect(listeners()).toBe(1);
  stale.abort('stale');
  const outcomes = (await Promise.allSettled(jobs)).map(({ value, reason }) => reason ?? value[0][0]);
  expect(outcomes).toEqual(xs.map((x) => (isStale(x) ? 'stale' : x - 1)));
  expect([sent.length, listeners()]).toEqual([400, 0]);
});

test('a worker loads a subject once while it is in use, and forgets those that are not', () => {
  const load = (radius) => unpackSubject(packSubject(sphere({ radius })));
  const [busy, idle] = [load(1), load(2)];
  for (let radius = 3; radius < 40; radius++) {
    load(radius);
    expect(load(1)).toBe(busy);
  }
  expect(load(2)).not.toBe(idle);
});
