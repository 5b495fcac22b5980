// What the space game counts, and what it tells its pilots.
import { expect, test } from 'vitest';
import { equip } from '../../dist/games/space/rules/fit.js';
import { table } from '../support/space.js';

const raiderOf = (game) => game.zone().crafts.find(({ role }) => role === 'patrol');
const logOf = (game) => game.read('status').log;

function carryOut(game, operation, target) {
  game.send(operation, { target });
  game.until(() => game.ship().order.kind !== operation);
}

test.each(['flak', 'pulse', 'cannon', 'railgun'])(
  '%s hits an enemy that backs away at the edge of its range',
  async (weapon) => {
    const range = { flak: 100, pulse: 160, cannon: 190, railgun: 320 }[weapon];
    for (const [vx, vy] of [
      [80, 0],
      [45, 0],
      [56, 56],
      [0, 80],
    ]) {
      const game = await table();
      const [ship, raider] = [game.ship(), raiderOf(game)];
      equip(ship, { ...ship.loadout, weapons: [weapon] });
      game.send('attack', { target: raider.id });
      // Both keep one course, whatever their pilots would like.
      for (let step = 0; step < 60 && raider.health === 60; step++) {
        Object.assign(ship, { x: -500, y: -900, vx: 0, vy: 0, reloads: [step] });
        const [x, y] = [-503 + range + (vx * step) / 30, -900 + (vy * step) / 30];
        Object.assign(raider, { x: x - 2, y, vx, vy, reloads: [1] });
        game.simulation.step();
      }
      expect(raider.health, `at ${vx}, ${vy}`).toBeLessThan(60);
    }
  },
);

test('an attack with flak lands most of its shots on a ship that keeps its distance', async () => {
  const game = await table();
  const [ship, raider, shots] = [game.ship(), raiderOf(game), new Set()];
  equip(ship, { ...ship.loadout, weapons: ['flak', 'flak'] });
  game.send('attack', { target: raider.id });
  game.until(() => {
    for (const { id, shooter } of game.zone().shots) if (shooter === ship.id) shots.add(id);
    return raider.health <= 0;
  }, 3000);
  // It takes 20 hits, and a few more are in flight.
  expect(shots.size).toBeLessThan(36);
});

test('the hold and the deposit add up at every step, and a full hold is no failure', async () => {
  const game = await table();
  const { id } = game.row('deposit');
  const shown = () => [game.read('status').ship.cargo.now, game.row('deposit').selection.Ore];
  for (const [sold, news] of [
    [0, /^The hold is full/],
    [30, /^The hold is full/],
  ]) {
    game.send('mine', { target: id });
    game.until(() => {
      if (id in game.zone().ore) expect(shown()[0] + shown()[1]).toBe(60 - sold);
      return game.ship().order.kind === 'hold';
    });
    expect([shown(), game.facts.at(-1)]).toMatchObject([
      [30, 30 - sold],
      { kind: 'pickup', text: expect.stringMatching(news) },
    ]);
    game.ship().cargo = 0;
  }
  expect(game.attempt('mine', { target: id })).toBe('the deposit is worked out');
  game.zone().ore[id] = 7;
  carryOut(game, 'mine', id);
  expect(logOf(game).at(-1)).toBe('The deposit is mined out, and you have 7 ore');
  expect(game.facts.map(({ kind }) => kind)).not.toContain('failedOrder');
});

test("the market's quantities are those that it prices, and each deal is told", async () => {
  const game = await table();
  game.send('mine', { target: game.row('deposit').id });
  game.until(() => game.ship().cargo === 13 && game.ship().drilled > 0.6);
  carryOut(game, 'dock', game.row('station').id);
  game.ship().health = 96.4;
  const services = () => game.read('market').services.map(({ detail, price }) => [detail, price]);
  expect([game.read('status').ship.hull.now, ...services()]).toEqual([
    96,
    ['14 damage', '14 cr'],
    ['13 ore at 12 cr', '+156 cr'],
  ]);
  game.state.run.pilots.p1.credits = 5;
  expect(services()[0]).toEqual(['5 of 14 damage', '5 cr']);
  game.send('repair');
  expect(services()[0]).toEqual(['9 damage, and no credits', '9 cr']);
  game.send('sell');
  game.send('refit', { part: 'ion' });
  expect(logOf(game).slice(-3)).toEqual([
    'Repaired 5 damage for 5 credits',
    'Sold 13 ore, and got 156 credits',
    'Fitted the ion, and got 75 credits',
  ]);
  const drives = game.read('market').shelves[1].parts;
  expect(drives.map(({ label, price, remark }) => [label, price, remark])).toEqual([
    ['Ion', 'Fitted', undefined],
    ['Plasma', '450 cr', 'You need 219 cr more'],
    ['Fusion', '700 cr', 'You need 469 cr more'],
    ['Torch', '1400 cr', 'You need 1169 cr more'],
  ]);
});

test('the log tells of a bounty, counts hits, and repeats what has happened again', async () => {
  const game = await table();
  carryOut(game, 'attack', raiderOf(game).id);
  const hits = game.facts.filter(({ kind }) => kind === 'damage').length;
  expect(hits).toBeGreaterThan(1);
  expect(logOf(game)).toEqual(
    expect.arrayContaining([`Cinder skiff has hit you (×${hits})`, 'Earned a bounty of 90 credits for Cinder skiff']),
  );
  for (const y of [900, 950]) {
    game.send('fly', { to: [300, 0, y] });
    game.until(() => game.ship().order.kind === 'hold');
  }
  expect(logOf(game).slice(-2)).toEqual(['Arrived', 'Arrived']);
});

test('a pilot is told who destroyed their ship, even if the shooter went first', async () => {
  const game = await table({ arena: true }, ['p1', 'p2']);
  game.send('player.rename', { name: 'Ada' }, 'p2');
  Object.assign(game.ship(), { health: 1, x: -520, y: -180, jammed: true, heat: 100 });
  game.send('attack', { target: game.ship().id }, 'p2');
  game.until(() => game.zone().shots.length > 0);
  game.ship('p2').health = 0;
  game.until(() => !game.ship());
  expect(game.read('status')).toMatchObject({ phase: 'lost', fate: 'Your ship was destroyed by Ada' });
});

test('a new game ends an interruption and compressed time, keeps a pause, and has a new seed', async () => {
  const game = await table({});
  const { session } = game.simulation;
  game.send('simulation.rate', { rate: 4 });
  game.ship().health = 0;
  game.simulation.step();
  expect(game.attempt('newGame', { seed: 0.5 })).toMatch('seed');
  expect(session).toMatchObject({ requested: 4, interruption: { kind: 'runFailure' } });
  const seeds = [game.state.run.seed];
  for (const payload of [{}, { seed: '' }]) seeds.push((game.send('newGame', payload), game.state.run.seed));
  expect([session.requested, session.interruption, seeds[0], new Set(seeds).size]).toEqual([1, null, 1, 3]);
  game.send('simulation.rate', { rate: 0 });
  game.send('newGame');
  expect(session.requested).toBe(0);
});

test.each([
  ['loses their ship', (game) => ((game.ship().health = 0), game.simulation.step())],
  ['leaves', (game) => game.simulation.apply({ player: 'p1', name: 'player.leave' })],
])('a guest has the clock once the owner %s, and nothing else of theirs', async (_, befall) => {
  const game = await table({ arena: true }, ['p1', 'p2']);
  game.send('simulation.rate', { rate: 16 });
  expect([game.attempt('simulation.resume', {}, 'p2'), game.read('status', 'p2').timekeeper]).toEqual([
    'only the owner may send simulation.resume',
    'Player 1',
  ]);
  befall(game);
  expect([game.attempt('simulation.resume', {}, 'p2'), game.simulation.rate]).toEqual([undefined, 16]);
  expect(game.attempt('newGame', {}, 'p2')).toMatch('only the owner');
});
