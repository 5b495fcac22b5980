import { createHash } from 'node:crypto';
import Ajv from 'ajv/dist/2020.js';
import { z } from 'terrella/host';
import { expect, test } from 'vitest';
import { hosted, joined, rawSocket } from '../support/daemon.js';
import tally from '../support/tally.js';

test('every message, frame and document fits the published JSON Schema', async () => {
  const host = await hosted(tally);
  const ajv = new Ajv({ strict: false }).addSchema(
    await (await fetch(`${host.url}contract.schema.json`)).json(),
    'all',
  );
  const fits = (part, value) => ajv.validate(`all#/properties/${part}`, value) || ajv.errorsText();
  const raw = await rawSocket(host, host.players[0].token);
  const { documents: catalogue } = await raw.nth('welcome');
  // Rounds of updates pass meanwhile, and none is for a client that has not subscribed.
  const other = await joined(host, 1);
  await other.until(() => other.tick > 3);
  raw.send({ type: 'subscribe', documents: [...Object.keys(catalogue), 'nothing'] });
  const { documents } = await raw.nth('update');
  raw.send({ type: 'operation', id: 'a', name: 'note', payload: { text: 'a' } });
  await Promise.all([raw.nth('receipt'), raw.nth('update', 2)]);
  expect(new Set(raw.messages.map(({ type }) => type))).toEqual(new Set(['welcome', 'error', 'update', 'receipt']));
  for (const message of raw.messages) expect(fits('serverMessage', message)).toBe(true);
  expect(fits('serverMessage', { type: 'receipt' })).not.toBe(true);
  expect(Object.keys(documents)).toEqual(Object.keys(catalogue));
  for (const [name, { value }] of Object.entries(documents))
    expect([name, ajv.validate(catalogue[name], value)]).toEqual([name, true]);

  const [frame] = raw.frames;
  const length = frame.readUInt32LE(0);
  const descriptor = JSON.parse(frame.subarray(4, 4 + length));
  const read = ({ type, width, offset }) =>
    Array.from({ length: width }, (_, i) =>
      frame[type === 'uint32' ? 'readUInt32LE' : 'readFloatLE'](4 + length + offset + 4 * i),
    );
  expect([fits('frameDescriptor', descriptor), descriptor.scene, descriptor.count]).toEqual([true, 'line', 1]);
  expect(descriptor.columns.map(read)).toEqual([[7], [descriptor.tick, 2, 3], [0.5, 0], [30, 0, 0]]);
});

test('a client joins rows to their frame, and follows only what it asks for', async () => {
  const owner = await joined(await hosted(tally), 0, { documents: ['notes'] });
  expect([Object.keys(owner.documents), owner.rows('line')]).toEqual([['notes'], []]);
  await owner.subscribe(['rows/line']);
  expect(Object.keys(owner.documents)).toEqual(['rows/line']);
  expect(owner.rows('line')).toMatchObject([{ position: [owner.tick, 2, 3], heading: 0.5 }, { position: [4, 5, 6] }]);
  await expect(owner.subscribe(['nots'])).rejects.toThrow('document is "nots"');
});

test("a document changes by a patch, and holds nothing of another player's", async () => {
  const host = await hosted(tally);
  const owner = await joined(host);
  await owner.send('simulation.rate', { rate: 0 });
  await Promise.all([owner.send('note', { text: 'long '.repeat(50) }), owner.perform('hide', 'treasure')]);
  const raw = await rawSocket(host, host.players[1].token);
  raw.send({ type: 'subscribe', documents: Object.keys(owner.catalogue) });
  await raw.nth('update');
  await owner.send('note', { text: 'short' });
  expect((await raw.nth('update', 2)).documents).toEqual({
    notes: { patch: [{ op: 'add', path: '/1', value: 'short' }] },
  });
  expect([owner.documents.secret, JSON.stringify(raw.messages).includes('treasure')]).toEqual(['treasure', false]);
});

test('a stalled client gets no queue, holds nobody up, and then gets the latest state whole', async () => {
  const host = await hosted(tally);
  const [owner, raw] = [await joined(host), await rawSocket(host, host.players[1].token)];
  raw.send({ type: 'subscribe', documents: ['notes', 'rows/line'] });
  const { sequence } = await raw.nth('update', 2);
  raw.socket.pause();
  await owner.send('simulation.rate', { rate: 128 });
  for (let i = 0; i < 20; i++) await owner.perform('note', { text: `${i}` });
  const { tick } = await owner.perform('simulation.rate', { rate: 0 });
  raw.socket.resume();
  raw.send({ type: 'ack', sequence });
  expect(await raw.nth('update', 3)).toMatchObject({ tick, documents: { notes: { value: owner.documents.notes } } });
  expect(raw.frames).toHaveLength(3);
});

test('assets are served by hash, to the players whose manifest holds them', async () => {
  const host = await hosted(tally);
  const [owner] = [await joined(host), await joined(host, 1)];
  const [variant] = owner.documents.assets[owner.rows('line')[0].asset].variants;
  const svg = '<svg id="p1"/>';
  expect(variant).toEqual({
    hash: createHash('sha256').update(svg).digest('hex'),
    size: 14,
    format: 'image/svg+xml',
    platform: '2d',
  });
  expect(Buffer.from(await owner.fetchAsset(variant)).toString()).toBe(svg);
  await expect(owner.fetchAsset({ ...variant, size: 13 })).rejects.toThrow('does not match');
  await expect(owner.fetchAsset({ ...variant, hash: '00' })).rejects.toThrow('is missing');
  const statusWith = async (token) =>
    (await fetch(`${host.url}assets/${variant.hash}`, { headers: { Authorization: `Bearer ${token}` } })).status;
  expect([await statusWith(host.players[1].token), await statusWith('wrong')]).toEqual([404, 401]);
});

test('a document that does not fit its schema is reported once, and harms no other client', async () => {
  const host = await hosted({
    ...tally,
    documents: { ...tally.documents, odd: { schema: z.int(), read: () => 'one' } },
  });
  const raw = await rawSocket(host, host.players[1].token);
  raw.send({ type: 'subscribe', documents: ['odd'] });
  await raw.nth('error');
  const owner = await joined(host, 0, { documents: ['notes'] });
  for (const text of 'abc') await owner.perform('note', { text });
  expect(host.errors.map(({ message }) => message)).toEqual([
    expect.stringContaining('odd: Invalid input: expected number'),
  ]);
});
