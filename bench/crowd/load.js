// Starts daemons, and loads them with clients that do as little as the protocol allows, so that one core can run 256.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import WebSocket from 'ws';

const DAEMON = fileURLToPath(new URL('daemon.js', import.meta.url));
const CORE = `${availableParallelism() - 1}`;
/** Where there is `taskset`, a daemon is held to one core, with its garbage collector and its compiler. */
export const PINNED = spawnSync('taskset', ['-c', CORE, 'true']).status === 0 ? ['taskset', '-c', CORE] : [];

export async function startDaemon(settings) {
  const [command, ...args] = [...PINNED, process.execPath, '--expose-gc', DAEMON, JSON.stringify(settings)];
  const child = spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const ended = once(child, 'exit');
  const answer = async () => {
    const [message] = await Promise.race([once(child, 'message'), ended]);
    if (!Array.isArray(message)) throw new Error(`the daemon exited with ${message}`);
    return message[0];
  };
  const ask = (...question) => (child.send(question), answer());
  return { ...(await answer()), ask, kill: () => (child.kill('SIGKILL'), ended) };
}

/** Lends `action` a path for a save, and a function that starts daemons, which are ended afterwards. */
export async function withDaemons(action) {
  const [folder, daemons] = [mkdtempSync(join(tmpdir(), 'terrella-')), []];
  try {
    const start = async (settings) => daemons[daemons.push(await startDaemon(settings)) - 1];
    return await action(start, join(folder, 'save.db'));
  } finally {
    await Promise.all(daemons.map(({ kill }) => kill()));
    rmSync(folder, { recursive: true });
  }
}

const UPDATE = /^{"type":"update","sequence":(\d+),"tick":(\d+)/;

/** Resolves at its first update. `pace` is how many milliseconds it takes over each, and `waiting` counts its queue. */
export async function lightClient({ url, token }, documents, { pace = 0, beforeHello } = {}) {
  const socket = new WebSocket(new URL('socket', url.replace('http', 'ws')), { skipUTF8Validation: true });
  const send = (message) => socket.send(JSON.stringify(message));
  const client = { updates: 0, tick: 0, waiting: 0, accepted: 0, close: () => socket.terminate() };
  const [name, receipts] = [crypto.randomUUID(), new Map()];
  let [sent, queue] = [0, Promise.resolve()];
  client.send = (operation, payload) =>
    new Promise((resolve) => {
      receipts.set(`${name}${++sent}`, resolve);
      send({ type: 'operation', id: `${name}${sent}`, name: operation, payload });
    });
  socket.on('error', () => {});
  await once(socket, 'open');
  await beforeHello?.();
  send({ type: 'hello', protocol: 1, token });
  send({ type: 'subscribe', documents });
  await new Promise((resolve, reject) => {
    const take = (sequence, tick) => {
      Object.assign(client, { updates: client.updates + 1, tick, waiting: client.waiting - 1 });
      resolve(send({ type: 'ack', sequence }));
    };
    socket.on('close', (code) => reject(new Error(`closed with ${code}`)));
    socket.on('message', (data, isBinary) => {
      const start = isBinary ? '' : data.toString('latin1', 0, 80);
      const [, sequence, tick] = UPDATE.exec(start) ?? [];
      if (sequence) client.waiting++;
      if (sequence && pace) queue = queue.then(() => sleep(pace)).then(() => take(+sequence, +tick));
      else if (sequence) take(+sequence, +tick);
      if (!start.startsWith('{"type":"receipt"')) return;
      const receipt = JSON.parse(data);
      client.accepted += +receipt.accepted;
      receipts.get(receipt.id)(receipt);
      receipts.delete(receipt.id);
    });
  });
  return client;
}

/** Steers a flyer as a player might, four times a second, until the function that it returns is called. */
export function steer(client) {
  let yaw = 7 * Math.random();
  const turn = () => {
    yaw += Math.random() - 0.5;
    void client.send('fly', { forward: 1, yaw, pitch: Math.random() - 0.55 });
  };
  const timer = setInterval(turn, 225 + 50 * Math.random());
  return () => clearInterval(timer);
}

/** The steps a second, and the updates a second of the client that got the fewest. */
export async function rates(clients, seconds) {
  const [before, { tick }, start] = [clients.map(({ updates }) => updates), clients[0], performance.now()];
  await sleep(1000 * seconds);
  const elapsed = (performance.now() - start) / 1000;
  const updates = Math.min(...clients.map((client, at) => client.updates - before[at])) / elapsed;
  return { steps: (clients[0].tick - tick) / elapsed, updates };
}

/** The same player, by way of a proxy on loopback that holds back all that passes, each way. */
export async function fromAfar({ url, token }, milliseconds) {
  const proxy = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: new URL(url).port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.on('data', (bytes) => setTimeout(() => to.write(bytes), milliseconds));
      from.on('close', () => to.destroy()).on('error', () => {});
    }
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${proxy.address().port}/`, token };
}
