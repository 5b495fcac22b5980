import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { QUEUE } from '../../src/bake/redis.ts';
import { contentsOf, countGlbs, eventually, freePort, slowLink, start, startRedis } from '../support/baking.js';
import { MAIN, workspace } from '../support/command.js';
import { lacks } from '../support/programs.js';

const ROCKS = 'bake asteroid --grid 8 --patch 1 --size 32 --json';

/** In an empty folder of its own, so that it shares no disk with the bake. */
async function startWorker({ url }) {
  const { folder, list } = workspace();
  const worker = start(`worker --redis ${url} --workers 1`, folder);
  await eventually(() => expect(worker.output.stdout).toMatch('Taking up to 1'));
  return { ...worker, list };
}

function inspect({ url }) {
  const connection = new Redis(url, { retryStrategy: null }).on('error', () => {});
  onTestFinished(() => connection.disconnect());
  return { connection, queue: new Queue(QUEUE, { connection }).on('error', () => {}) };
}

describe.skipIf(lacks('redis'))('through Redis', () => {
  test('two workers give the bytes of a local bake, though a worker, the coordinator and Redis are each killed', async () => {
    const { run, folder } = workspace();
    const [line, out] = [`${ROCKS} --seeds 1..200`, join(folder, 'out')];
    run(`${line} -o local`);
    const local = contentsOf(join(folder, 'local'));
    const redis = await startRedis();
    const workers = await Promise.all([startWorker(redis), startWorker(redis)]);
    const coordinate = () => start(`${line} -o out --redis ${redis.url}`, folder);
    let finished = 0;
    const progress = () => eventually(() => expect(countGlbs(out)).toBeGreaterThan(finished + 10));
    const expectWholeAndKept = () => {
      const found = Object.entries(contentsOf(out)).filter(([name]) => name !== 'manifest.json');
      expect(local).toMatchObject(Object.fromEntries(found));
      expect([countGlbs(out) > finished, countGlbs(out) < 200]).toEqual([true, true]);
      finished = countGlbs(out);
    };

    const first = coordinate();
    await progress();
    await first.kill();
    expectWholeAndKept();

    const second = coordinate();
    await progress();
    await redis.kill();
    expect(await second.ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^terrella: Redis at .* run the same command again/),
    });
    expectWholeAndKept();

    const { connection, queue } = inspect(await startRedis(redis.port));
    const third = coordinate();
    await progress();
    // Frozen until it is seen to hold a job, so that the kill is sure to strand one.
    await eventually(async () => {
      process.kill(workers[0].pid, 'SIGCONT');
      await new Promise((resolve) => setTimeout(resolve, 3));
      process.kill(workers[0].pid, 'SIGSTOP');
      expect(await queue.getActiveCount()).toBe(2);
    });
    await workers[0].kill();
    const { status, stdout } = await third.ended;
    expect([status, JSON.parse(stdout).kept >= finished - 1]).toEqual([0, true]);
    expect(contentsOf(out)).toEqual(local);
    expect(workers.map(({ output, list }) => [/Baked seed/.test(output.stderr), list()])).toEqual([
      [true, []],
      [true, []],
    ]);
    expect(await connection.keys('*:files:*')).toEqual([]);
    expect(await workers[1].kill('SIGTERM')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('Redis is back'),
    });
  });

  test('a bake says when it has no worker, and one bad job is reported by its seed', async () => {
    const { folder } = workspace();
    const redis = await startRedis();
    const bake = start(`${ROCKS} --seeds 1..4 -o out --redis ${redis.url}`, folder);
    await eventually(() => expect(bake.output.stderr).toMatch('Waiting for a worker'));
    const job = (await inspect(redis).queue.getWaiting()).find(({ data }) => data.definition.seed === 3);
    await job.updateData({ ...job.data, options: { grid: 0 } });
    await startWorker(redis);
    const { status, stdout, stderr } = await bake.ended;
    expect([status, stderr]).toEqual([1, expect.stringContaining('terrella: seed 3 failed: exportBody: grid is 0')]);
    expect([JSON.parse(stdout).baked, countGlbs(join(folder, 'out'))]).toEqual([3, 3]);
  });

  test('behind a 10 Mbit/s link, a moon keeps its lock, and neither end queues a second of data', async () => {
    const { folder } = workspace();
    const redis = await startRedis();
    const link = await slowLink(redis, 10e6);
    const worker = await startWorker(link);
    // FULL_MOON=1 sends the default size, which takes twice the lock's duration to cross.
    const line = `bake moon --seeds 1 --size 32 --json${process.env.FULL_MOON ? '' : ' --patch 2 --no-creases'}`;
    const [local, remote] = [start(`${line} -o local`, folder), start(`${line} -o out --redis ${link.url}`, folder)];
    expect(await remote.ended).toMatchObject({ status: 0, stderr: '' });
    await local.ended;
    expect(readFileSync(join(folder, 'out/manifest.json'), 'utf8')).toBe(
      readFileSync(join(folder, 'local/manifest.json'), 'utf8'),
    );
    expect(statSync(join(folder, 'out/moon-1.glb')).size).toBeGreaterThan(2e6);
    expect(Math.max(link.longestQueue.up, link.longestQueue.down)).toBeLessThan(1.25e6);
    expect(worker.output.stderr).toBe('Baked seed 1\n');
  });

  test('a full Redis is named as the cause, and no old failure is held against the next run', async () => {
    const { folder } = workspace();
    const redis = await startRedis();
    const { connection, queue } = inspect(redis);
    const worker = await startWorker(redis);
    const bake = (seeds) =>
      start(
        `bake asteroid --grid 64 --patch 4 --no-creases --size 32 --json --seeds ${seeds} -o out --redis ${redis.url}`,
        folder,
      );
    const used = Number(/used_memory:(\d+)/.exec(await connection.info('memory'))[1]);
    await connection.config('SET', 'maxmemory', used + 1.5e6);
    expect(await bake('1').ended).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^terrella: Redis at .*out of memory.*maxmemory.*run the same command again/),
    });
    expect(await connection.keys('*:files:*')).toEqual([]);

    // This bake dies before it hears of the failure, which stays in Redis.
    process.kill(worker.pid, 'SIGSTOP');
    const killed = bake('1');
    await eventually(async () => expect(await queue.getWaitingCount()).toBe(1));
    await killed.kill();
    process.kill(worker.pid, 'SIGCONT');
    await eventually(async () => expect(await queue.getFailedCount()).toBe(1));
    await connection.config('SET', 'maxmemory', 0);
    const { status, stdout, stderr } = await bake('1').ended;
    expect([status, stderr, JSON.parse(stdout).baked]).toEqual([0, '', 1]);
  });

  test('a bake takes the results that fill Redis, though there is no room for its other jobs until then', async () => {
    const { folder } = workspace();
    const redis = await startRedis();
    const { connection, queue } = inspect(redis);
    const bake = (seeds) => start(`${ROCKS} --seeds ${seeds} -o out --redis ${redis.url}`, folder);
    const killed = bake('2');
    await eventually(async () => expect(await queue.getWaitingCount()).toBe(1));
    await killed.kill();
    await startWorker(redis);
    await eventually(async () => expect(await queue.getCompletedCount()).toBe(1));
    const [key] = await connection.keys('*:files:*');
    await connection.hset(key, 'ballast:1', Buffer.alloc(8e6));
    await connection.config('SET', 'maxmemory', 7e6);
    const { status, stdout } = await bake('1..3').ended;
    expect([status, JSON.parse(stdout).baked]).toEqual([0, 3]);
  });

  test('a worker reports an error that belongs to no job, once', async () => {
    const redis = await startRedis();
    const { connection } = inspect(redis);
    const worker = await startWorker(redis);
    await connection.acl('SETUSER', 'default', '-@scripting');
    await eventually(async () => {
      // BullMQ's marker wakes the worker, to try again.
      await connection.zadd(`bull:${QUEUE}:marker`, 0, '0');
      expect(await connection.info('errorstats')).toMatch(/NOPERM:count=\d\d/);
      expect(worker.output.stderr).not.toBe('');
    });
    const lines = worker.output.stderr.trim().split('\n');
    expect(lines[0]).toMatch(/^Trouble with Redis at .*NOPERM/);
    expect(lines).toEqual([...new Set(lines)]);
  });

  test('a wrong password is named as the cause, and is not printed', async () => {
    const { port } = await startRedis(undefined, '--requirepass', 'right');
    const { status, stderr } = await start(`worker --redis redis://:hunter2@127.0.0.1:${port}`).ended;
    expect([status, /WRONGPASS/.test(stderr), /hunter2/.test(stderr)]).toEqual([1, true, false]);
  });
});

test('a Redis that refuses or never answers gets a one-line error, and no folder is made', async () => {
  const { folder, list } = workspace();
  const silent = createServer(() => {}).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  onTestFinished(() => silent.close());
  const lines = [
    `${ROCKS} --seeds 1 -o out --redis redis://127.0.0.1:${await freePort()}`,
    `worker --redis redis://127.0.0.1:${silent.address().port}`,
  ];
  const ended = await Promise.all(lines.map((line) => start(line, folder).ended));
  const said = (cause) => ({
    status: 1,
    stderr: expect.stringMatching(`^terrella: cannot reach Redis at .*${cause}.*; start it, or check --redis\n$`),
  });
  expect([...ended, list()]).toMatchObject([said('ECONNREFUSED'), said('no answer'), []]);
});

test('without the optional packages, the error says what to install', async () => {
  const hook = `export const resolve = (name, context, next) => next(name === 'bullmq' ? 'not-installed' : name, context)`;
  const register = `import { register } from 'node:module'; register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)})`;
  const args = [
    '--import',
    `data:text/javascript,${encodeURIComponent(register)}`,
    MAIN,
    'worker',
    '--redis',
    `redis://127.0.0.1:${await freePort()}`,
  ];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect([status, stderr]).toEqual([
    1,
    'terrella: --redis needs two optional packages; run: npm install bullmq ioredis\n',
  ]);
});
