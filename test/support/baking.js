// Commands and Redis servers that run beside a test, on loopback, and end with it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, vi } from 'vitest';
import { MAIN } from './command.js';

export const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 5 });

function launch(program, args, cwd) {
  const child = spawn(program, args, { cwd });
  const output = { stdout: '', stderr: '' };
  for (const stream in output) child[stream].on('data', (text) => (output[stream] += text));
  const ended = once(child, 'close').then(([status]) => ({ status, ...output }));
  const kill = (signal = 'SIGKILL') => (child.kill(signal), ended);
  onTestFinished(() => kill());
  return { output, ended, kill, pid: child.pid };
}

export const start = (line, cwd) => launch(process.execPath, [MAIN, ...line.split(' ')], cwd);

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** It keeps nothing on disk, so killing it loses every job. */
export async function startRedis(port, ...more) {
  port ??= await freePort();
  const server = launch('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', ...more]);
  await eventually(() => expect(server.output.stdout).toMatch('Ready to accept'));
  return { ...server, port, url: `redis://127.0.0.1:${port}` };
}

/**
 * A proxy in front of a Redis. All its connections share one link, which carries bytes in each direction in the order
 * that they came, as a router with a deep buffer does. `longestQueue` is the most bytes that ever waited, each way.
 */
export async function slowLink({ port }, bitsPerSecond) {
  const longestQueue = { up: 0, down: 0 };
  const carrier = (way) => {
    let [last, waiting, freeAt] = [Promise.resolve(), 0, 0];
    return (from, to) => {
      from.on('data', (bytes) => {
        longestQueue[way] = Math.max(longestQueue[way], (waiting += bytes.length));
        const due = (freeAt = Math.max(freeAt, performance.now()) + (8000 * bytes.length) / bitsPerSecond);
        last = last.then(async () => {
          if (due > performance.now() + 1) await sleep(due - performance.now(), undefined, { ref: false });
          waiting -= bytes.length;
          to.write(bytes);
        });
      });
      from.on('error', () => {}).on('close', () => (last = last.then(() => to.destroy())));
    };
  };
  const [up, down] = [carrier('up'), carrier('down')];
  const server = createServer({ noDelay: true }, (client) => {
    const redis = connect({ port, host: '127.0.0.1', noDelay: true });
    up(client, redis);
    down(redis, client);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { url: `redis://127.0.0.1:${server.address().port}`, longestQueue };
}

/** Every file that is not hidden, by name, as base64. */
export function contentsOf(folder) {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => !name.startsWith('.')) : [];
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'base64')]));
}

export const countGlbs = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith('.glb')).length;
