// Daemons and clients that last for one test, all on loopback.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { connect } from 'terrella/client';
import { startHost } from 'terrella/host';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';
import { MAIN } from './command.js';

export const TALLY = fileURLToPath(new URL('tally.js', import.meta.url));

/** `errors` collects what it reports. */
export async function hosted(game, options) {
  const errors = [];
  const host = await startHost(game, { cadence: 100, players: 2, onError: (error) => errors.push(error), ...options });
  onTestFinished(() => host.dispose());
  return { ...host, errors };
}

export async function joined({ players }, player = 0, options = {}) {
  const client = await connect(players[player].url, options);
  onTestFinished(() => client.dispose());
  return client;
}

/** `terrella serve` in a process of its own. `shell` runs before it, to set limits. */
export async function served(args, shell = ':') {
  const child = spawn('sh', ['-c', `${shell}; exec "$@"`, 'sh', process.execPath, MAIN, 'serve', '--json', ...args]);
  const ended = once(child, 'close');
  const stop = (signal) => (child.kill(signal), ended);
  onTestFinished(() => stop('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), ended]);
  if (typeof line !== 'string') throw new Error(stderr);
  const result = JSON.parse(line);
  return { ...result, port: new URL(result.url).port, stop, stderr: () => stderr };
}

/** A client written from the manual's page on the protocol alone. It acknowledges nothing by itself. */
export async function rawSocket({ url }, token, options) {
  const socket = new WebSocket(`${new URL(url).origin.replace('http', 'ws')}/socket`, options);
  const [messages, frames] = [[], []];
  socket.on('message', (data, isBinary) => (isBinary ? frames.push(data) : messages.push(JSON.parse(data))));
  await once(socket, 'open');
  socket.on('error', () => {});
  onTestFinished(() => socket.terminate());
  const closed = new Promise((resolve) => socket.on('close', resolve));
  const send = (message) => socket.send(JSON.stringify(message));
  const all = (type) => messages.filter((message) => message.type === type);
  const nth = async (type, count = 1) => {
    while (all(type).length < count) await once(socket, 'message');
    return all(type)[count - 1];
  };
  if (token !== undefined) send({ type: 'hello', protocol: 1, token });
  return { socket, messages, frames, closed, send, all, nth };
}
