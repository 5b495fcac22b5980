import { once } from 'node:events';
import { get } from 'node:http';
import fc from 'fast-check';
import { connect } from 'terrella/client';
import { describe, expect, test } from 'vitest';
import { hosted, joined, rawSocket } from '../support/daemon.js';
import tally from '../support/tally.js';

async function expectUnharmed(host, owner) {
  expect((await owner.perform('note', { text: 'fine' })).accepted).toBe(true);
  expect([owner.documents.notes, host.errors]).toEqual([['fine'], []]);
}

const operation = (payload) => `{"type":"operation","id":"a","name":"note","payload":${payload}}`;

describe('a bad message closes only its own socket', () => {
  test.each([
    ['text that is not JSON', '{"type":', 4400, 'must be JSON'],
    ['bytes', Buffer.from('{}'), 4400, 'must be text'],
    ['an unknown type', '{"type":"shout"}', 4400, 'message.type'],
    ['an operation with no id', '{"type":"operation","name":"note"}', 4400, 'message.id'],
    ['a second hello', '{"type":"hello","protocol":1,"token":""}', 4400, 'first, and once'],
    ['a payload nested 5,000 deep', operation('['.repeat(5000) + ']'.repeat(5000)), 4400, 'may nest 32 deep'],
    ['an oversized one', operation(`{"text":"${'x'.repeat(16_384)}"}`), 1009, undefined],
  ])('%s', async (_, message, code, reason) => {
    const host = await hosted(tally);
    const [owner, raw] = [await joined(host), await rawSocket(host, host.players[1].token)];
    raw.socket.send(message);
    raw.socket.send(operation('{"text":"too late"}'));
    expect([await raw.closed, raw.all('error')[0]?.reason]).toEqual([code, reason && expect.stringContaining(reason)]);
    await expectUnharmed(host, owner);
  });

  test('a flood', async () => {
    const host = await hosted(tally);
    const [owner, raw] = [await joined(host), await rawSocket(host, host.players[1].token)];
    for (let i = 0; i < 750; i++) raw.send({ type: 'ack', sequence: 0 });
    expect([await raw.closed, raw.all('error')[0].reason]).toEqual([4429, 'more than 200 messages a second']);
    await expectUnharmed(host, owner);
  });

  test('any JSON at all, in any part of any message', async () => {
    const host = await hosted(tally);
    const owner = await joined(host);
    const any = fc.jsonValue({ maxDepth: 3 });
    const either = (...good) => fc.oneof({ arbitrary: fc.constantFrom(...good), weight: 6 }, any);
    const message = fc.record({
      type: either('operation', 'operation', 'subscribe', 'ack', 'hello'),
      id: fc.oneof({ arbitrary: fc.uuid(), weight: 6 }, any),
      name: either('alarm', 'hide', 'player.rename', 'simulation.rate', '__proto__'),
      documents: either(['clock'], ['__proto__', 'rows/', 'toString']),
      sequence: either(-1, 1e9),
      payload: any,
    });
    const outcomes = new Set();
    await fc.assert(
      fc.asyncProperty(fc.array(message, { minLength: 1, maxLength: 4 }), async (messages) => {
        const raw = await rawSocket(host, host.players[1].token);
        messages.forEach(raw.send);
        const id = crypto.randomUUID();
        raw.send({ type: 'operation', id, name: 'hide', payload: 'last' });
        const answered = new Promise((resolve) =>
          raw.socket.on('message', (data) => data.includes(id) && resolve('answered')),
        );
        outcomes.add(await Promise.race([raw.closed, answered]));
        raw.socket.terminate();
      }),
      { numRuns: 200 },
    );
    expect(outcomes).toEqual(new Set([4400, 'answered']));
    await expectUnharmed(host, owner);
  });
});

test('our own client keeps within the limits', async () => {
  const owner = await joined(await hosted(tally, { cadence: 20 }));
  const receipts = await Promise.all(Array.from({ length: 480 }, (_, i) => owner.send('note', { text: `${i}` })));
  expect(receipts.filter(({ accepted }) => accepted)).toHaveLength(480);
  await expect(owner.send('note', { text: 'é'.repeat(9000) })).rejects.toThrow('over the limit of 16384 bytes');
});

test('nothing is told or taken without the right token and protocol', async () => {
  const host = await hosted(tally);
  const [owner, wrong, early, newer] = await Promise.all([
    joined(host),
    rawSocket(host, 'wrong'),
    rawSocket(host),
    rawSocket(host),
  ]);
  early.socket.send(operation('{"text":"a"}'));
  newer.send({ type: 'hello', protocol: 2, token: host.players[0].token });
  expect(await Promise.all([wrong.closed, early.closed, newer.closed])).toEqual([4401, 4400, 4426]);
  expect([wrong, early, newer].flatMap(({ messages }) => messages.map(({ type }) => type))).toEqual([
    'error',
    'error',
    'error',
  ]);
  await expect(connect(host.url, { token: 'wrong' })).rejects.toThrow('the token is wrong');
  await expect(connect(host.url)).rejects.toThrow('no #token=');
  await expectUnharmed(host, owner);
});

test("a player's ninth connection takes the place of their first", async () => {
  const host = await hosted(tally);
  const sockets = [];
  while (sockets.length < 9)
    await sockets[sockets.push(await rawSocket(host, host.players[1].token)) - 1].nth('welcome');
  expect(await sockets[0].closed).toBe(4429);
  expect(sockets.filter(({ socket }) => socket.readyState === socket.OPEN)).toHaveLength(8);
});

// Every request goes to the test's own daemon. Only its headers name another site.
test.each([
  [{ Origin: 'https://foreign.example' }, 403],
  [{ Origin: 'http://127.0.0.1:1' }, 403],
  [{ Origin: 'null' }, 403],
  [{ Host: 'foreign.example' }, 403],
  [{ Host: 'localhost.foreign.example', Origin: 'http://localhost.foreign.example' }, 403],
  [{ Host: 'localhost:80', Origin: 'http://localhost:80' }, 200],
  [{ Host: '[::1]:80' }, 200],
  [{ Host: 'friend.example', Origin: 'https://friend.example' }, 200],
])('%j gets %i, for a page and a socket alike', async (headers, status) => {
  const host = await hosted(tally, { origins: ['https://friend.example/'] });
  expect(host.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  const [response] = await once(get(`${host.url}contract.schema.json`, { headers }), 'response');
  response.resume();
  const socket = await rawSocket(host, undefined, { headers }).then(
    () => 200,
    ({ message }) => Number(/\d+/.exec(message)),
  );
  expect([response.statusCode, socket]).toEqual([status, status]);
});
