import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Queue } from 'bullmq';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { QUEUE } from '../../src/bake/redis.ts';
import { contentsOf, countGlbs, eventually, freePort, start, startRedis } from '../support/baking.js';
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
