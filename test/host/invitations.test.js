import { join } from 'node:path';
import { connect } from 'terrella/client';
import { startHost } from 'terrella/host';
import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/command.js';
import { rawSocket, served } from '../support/daemon.js';
import tally from '../support/tally.js';

async function inviting(options) {
  const host = await startHost(tally, { invite: true, players: 3, cadence: 100, ...options });
  onTestFinished(() => host.dispose());
  return host;
}

async function come(address) {
  const client = await connect(address);
  onTestFinished(() => client.dispose());
  return client;
}

const secretOf = (link) => new URL(link).hash.split('=')[1];
const ask = async ({ url }, method, route, secret) =>
  (await fetch(url + route, { method, headers: { Authorization: `Bearer ${secret}` } })).status;

test('one link gives each newcomer a seat of their own until the game is full, across a kill', async () => {
  const args = [
    'examples/gems.js',
    '--invite',
    '--players',
    '3',
    '--port',
    '0',
    '--save',
    join(workspace().folder, 'game.db'),
  ];
  const first = await served(args);
  const ada = await come(first.invite);
  await first.stop('SIGKILL');
  const second = await served(args);
  expect([first.players.length, secretOf(second.invite)]).toEqual([1, secretOf(first.invite)]);
  const [bob, back] = [await come(second.invite), await come(ada.address.replace(first.port, second.port))];
  expect([ada, bob, back].map(({ player }) => player)).toEqual(['p2', 'p3', 'p2']);
  await expect(connect(second.invite)).rejects.toThrow('all the players that it has room for');
});

test('the link grants nothing else, and only the owner manages it', async () => {
  const host = await inviting();
  const [secret, guest] = [secretOf(host.invite), secretOf((await come(host.invite)).address)];
  expect(await (await rawSocket(host, secret)).closed).toBe(4401);
  expect(await ask(host, 'GET', 'assets/00', secret)).toBe(401);
  for (const [method, route] of [
    ['GET', 'guests'],
    ['PUT', 'invite'],
    ['DELETE', 'invite'],
    ['DELETE', 'guests/p2'],
  ])
    expect([await ask(host, method, route, secret), await ask(host, method, route, guest)]).toEqual([403, 403]);
  expect([await ask(host, 'POST', 'invite', guest), await ask(host, 'GET', 'invite', secret)]).toEqual([403, 404]);
  expect([host.players.length, await ask(host, 'DELETE', 'guests/p1', host.players[0].token)]).toEqual([2, 400]);
});

test('a revoked link and a removed player stay so, and nobody inherits the seat', async () => {
  const save = join(workspace().folder, 'game.db');
  const host = await inviting({ save, players: 2 });
  const [owner, link] = [await come(host.players[0].url), host.invite];
  const guest = await come(link);
  await guest.perform('hide', 'treasure');
  await guest.perform('player.rename', { name: 'Ada' });
  host.removePlayer('p2');
  await expect(guest.until(() => false)).rejects.toThrow('the owner has removed you');
  await owner.until(() => !owner.documents.players.all[1].present);
  expect(await owner.perform('player.rename', { name: 'Ada' })).toMatchObject({ accepted: true });
  expect(owner.documents.players).toMatchObject({ you: { name: 'Ada' }, all: [{ name: 'Ada' }, { name: 'Player 2' }] });
  expect(() => host.removePlayer('p2')).toThrow('removePlayer: player is "p2"');
  host.revokeInvite();
  expect(host.invite).toBeUndefined();
  await expect(connect(link)).rejects.toThrow('has been revoked');
  await host.dispose();

  const again = await inviting({ save, players: 2 });
  await expect(connect(link.replace(host.url, again.url))).rejects.toThrow('has been revoked');
  await expect(connect(guest.address.replace(host.url, again.url))).rejects.toThrow('the token is wrong');
  expect(again.invite).toBeUndefined();
  const old = again.renewInvite();
  expect(await come(again.renewInvite())).toMatchObject({ player: 'p3', documents: { secret: '' } });
  await expect(connect(old)).rejects.toThrow('has been revoked');
  await again.dispose();
  const closed = await inviting({ save, invite: false });
  expect([closed.invite, await ask(closed, 'POST', 'invite', secretOf(again.invite))]).toEqual([undefined, 403]);
});

test('asking is rate-limited, right or wrong, and our client waits its turn', async () => {
  const host = await inviting();
  const statuses = await Promise.all(Array.from({ length: 60 }, () => ask(host, 'POST', 'invite', 'guess')));
  expect(new Set(statuses)).toEqual(new Set([403, 429]));
  expect((await come(host.invite)).player).toBe('p2');
});

test('an invitation needs room, and has it unless told otherwise', async () => {
  await expect(inviting({ players: 1 })).rejects.toThrow('needs room for at least 2 players');
  const host = await inviting({ players: undefined });
  const response = await fetch(`${host.url}guests`, { headers: { Authorization: `Bearer ${host.players[0].token}` } });
  expect(await response.json()).toEqual({ inviting: true, invite: secretOf(host.invite), room: 7, guests: [] });
});
