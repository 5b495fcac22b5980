import { z } from 'terrella/host';
import { expect, test } from 'vitest';
import { Pacer } from '../../src/host/simulation/pacer.ts';
import { newSession } from '../../src/host/simulation/session.ts';
import { Simulation } from '../../src/host/simulation/simulation.ts';

/** A game that writes down all that it is handed. */
function diary(more) {
  const note = (what) => (state, moment) => void state.lines.push([what, { ...moment, report: undefined }]);
  const game = {
    init: ({ seed }) => ({ seed, lines: [], facts: [] }),
    step(state, step) {
      note('step')(state, step);
      state.facts.splice(0).forEach(step.report);
    },
    join: note('join'),
    leave: note('leave'),
    operations: {
      keep: { payload: z.any(), apply: (state, payload) => void (state.kept = payload) },
      refuse: { apply: () => 'no' },
      count: { apply: () => 3 },
    },
    ...more,
  };
  const simulation = new Simulation(game, newSession(game, 9));
  const run = (name, payload, player = 'p1') => simulation.apply({ player, name, payload });
  const screen = (name, payload, player = 'p1') => simulation.screen({ player, name, payload });
  return { simulation, session: simulation.session, state: simulation.session.state, run, screen };
}

test('rules are told the time, and who is connected', () => {
  const { simulation, state, run } = diary();
  const [owner, guest] = [1, 12].map((number) => ({
    id: `p${number}`,
    number,
    name: `Player ${number}`,
    owner: number === 1,
  }));
  run('player.join');
  run('player.join', undefined, 'p12');
  for (let twice = 0; twice < 2; twice++) run('player.leave');
  simulation.stepTo(3);
  expect(state.seed).toBe(9);
  expect(state.lines.slice(1, 3)).toEqual([
    ['join', { tick: 0, time: 0, players: [owner, guest], player: guest }],
    ['leave', { tick: 0, time: 0, players: [guest], player: owner }],
  ]);
  expect(state.lines.slice(3)).toEqual(
    [1, 2, 3].map((tick) => ['step', { tick, time: tick / 30, seconds: 1 / 30, players: [guest] }]),
  );
  expect(simulation.contextOf('p5').player).toEqual({ id: 'p5', number: 5, name: 'Player 5', owner: false });
  expect(simulation.contextOf('p12').player).toEqual(guest);
});

test('a game needs no join or leave, and then takes operations from anyone', () => {
  const { run, screen, simulation } = diary({ join: undefined, leave: undefined });
  expect(screen('refuse')).toBeUndefined();
  for (const name of ['player.rename', 'player.join', 'player.leave'])
    run(name, name === 'player.rename' ? { name: 'Ada' } : undefined);
  expect(simulation.session.seats).toEqual([{ id: 'p1', name: 'Ada', present: false, joined: true }]);
});

test('a request is screened for its name, its sender and its payload', () => {
  const { run, screen } = diary();
  run('player.join', undefined, 'p2');
  run('player.rename', { name: 'Early' });
  expect(screen('player.rename', { name: 'Early' })).toBeUndefined();
  expect(screen('refuse')).toBe('refuse needs a player who has connected');
  expect(screen('refuse', undefined, 'p2')).toBeUndefined();
  expect(screen('refuse', { extra: 1 }, 'p2')).toMatch(/^payload.*extra/);
  expect(screen('kepe')).toMatch(/unknown operation "kepe".*"keep"/);
  expect(screen('player.join')).toMatch('unknown operation');
  for (const name of ['simulation.rate', 'simulation.resume', 'simulation.step'])
    expect(screen(name, undefined, 'p2')).toBe(`only the owner may send ${name}`);
  expect([-1, 0, 128, 129].map((rate) => screen('simulation.rate', { rate }) === undefined)).toEqual([
    false,
    true,
    true,
    false,
  ]);
  const names = [' ', 'a', 'a'.repeat(32), 'a'.repeat(33)];
  expect(names.map((name) => screen('player.rename', { name }) === undefined)).toEqual([false, true, true, false]);
  expect(screen('player.rename', { name: 'a\u202Eb' })).toMatch('control characters');
});

test('only text is a reason, and the state gets a payload of its own', () => {
  const { run, state } = diary();
  const payload = { list: [1] };
  expect([run('refuse'), run('count'), run('keep', payload)]).toEqual(['no', undefined, undefined]);
  payload.list.push(2);
  expect(state.kept).toEqual({ list: [1] });
});

test('a replay steps up to each request, and runs only those that ran', () => {
  const { simulation, session, state } = diary();
  const first = simulation.hash();
  simulation.repeat({ player: 'p1', name: 'keep', payload: 1, tick: 2, ran: true });
  simulation.repeat({ player: 'p1', name: 'keep', payload: 2, tick: 5, ran: false });
  expect([session.tick, state.kept]).toEqual([5, 1]);
  expect(JSON.parse(simulation.text()).tick).toBe(5);
  expect(simulation.hash()).toMatch(/^[0-9a-f]{64}$/);
  expect(simulation.hash()).not.toBe(first);
});

test('with no policy the first fact interrupts, and a new rate ends the interruption', () => {
  const { simulation, session, state, run } = diary();
  run('simulation.rate', { rate: 1.5 });
  simulation.step();
  expect(session.interruption).toBe(null);
  state.facts.push({ kind: 'first' }, { kind: 'second' });
  simulation.step();
  expect([simulation.rate, session.interruption]).toEqual([0, { kind: 'first', tick: 2 }]);
  run('simulation.rate', { rate: 4 });
  expect([simulation.rate, session.interruption]).toEqual([4, null]);
});

/** A pacer on a made-up wall clock, which starts well after zero. */
function paced(rate, cost = 0) {
  const world = { rate, cost, now: 5000, steps: 0 };
  const step = () => void ((world.now += world.cost), world.steps++);
  const pacer = new Pacer({ rate: () => world.rate, step }, () => world.now);
  const after = (milliseconds) => ((world.now += milliseconds), pacer.advance());
  const keepUp = (milliseconds) => {
    for (const end = world.now + milliseconds; world.now < end;) after(1);
  };
  return { world, pacer, after, keepUp };
}

test('a pacer says how long until the next step, and owes nothing for a pause', () => {
  const { world, after } = paced(1);
  expect([after(0), after(20), world.steps]).toEqual([expect.closeTo(33.33, 1), expect.closeTo(13.33, 1), 0]);
  expect([after(20), world.steps]).toEqual([expect.closeTo(26.67, 1), 1]);
  world.rate = 0;
  expect(after(1000)).toBe(Infinity);
  world.rate = 2;
  expect([after(1000), world.steps]).toEqual([expect.closeTo(16.67, 1), 1]);
});

test('after a stall it makes up a quarter of a second, tells of the shortfall at once, and later recovers', () => {
  const { world, pacer, after, keepUp } = paced(4);
  after(0);
  after(500);
  expect([world.steps, pacer.effective]).toEqual([31, 2.07]);
  keepUp(400);
  expect(pacer.effective).toBe(2.07);
  keepUp(200);
  expect(pacer.effective).toBeCloseTo(3.03, 1);
  keepUp(1000);
  expect(pacer.effective).toBe(4);
  after(2000);
  world.rate = 8;
  expect(pacer.effective).toBe(8);
});

test('a batch ends as soon as the rate changes', () => {
  let [now, steps] = [0, 0];
  const pacer = new Pacer({ rate: () => (steps < 5 ? 128 : 0), step: () => steps++ }, () => now);
  for (; now <= 100; now += 100) pacer.advance();
  expect(steps).toBe(5);
});

test("a guest may run the clock only if the game shares it, and never an owner's own operation", () => {
  const operations = { secret: { ownerOnly: true, apply() {} }, open: { apply() {} } };
  const allowed = (sharesClock, player) =>
    ['simulation.resume', 'secret', 'open'].map(
      (name) => !diary({ operations, sharesClock, join: undefined }).screen(name, undefined, player),
    );
  const withSecond = (_, { player }) => player.number === 2;
  expect(allowed(undefined, 'p2')).toEqual([false, false, true]);
  expect([allowed(withSecond, 'p2'), allowed(withSecond, 'p3')]).toEqual([
    [true, false, true],
    [false, false, true],
  ]);
  expect(diary().simulation.keepsClock('p1')).toBe(true);
});

test('a name that another player has is refused, but the same text in any other operation is not', () => {
  const { run, screen } = diary({ join: undefined });
  run('player.rename', { name: 'Ada' }, 'p2');
  expect(screen('player.rename', { name: 'Ada' })).toBe("that is another player's name");
  expect([screen('keep', { name: 'Ada' }), screen('player.rename', { name: 'Ada' }, 'p2')]).toEqual([
    undefined,
    undefined,
  ]);
});

test('a refusal is put in words for a player only where it is not in such words already', () => {
  const { simulation } = diary();
  const noticeOf = (name, payload, player = 'p1') =>
    simulation.noticeOf({ player, name, payload }, simulation.screen({ player, name, payload }));
  expect(noticeOf('simulation.rate', { rate: 0 }, 'p2')).toBe('Only the owner can do that');
  expect(noticeOf('simulation.rate', { rate: -1 })).toMatch(/\b0\b/);
  expect([noticeOf('player.rename', { name: 'Player 2' }), noticeOf('nothing')]).toEqual([undefined, undefined]);
});

test.each([
  [16, 1],
  [0, 0],
])('an operation that resets the clock takes a rate of %d to %d, and ends an interruption', (before, after) => {
  const { run, session } = diary({ operations: { restart: { resetsClock: true, apply() {} }, other: { apply() {} } } });
  Object.assign(session, { requested: before, interruption: { kind: 'alarm' } });
  run('other');
  expect([session.requested, session.interruption]).toEqual([before, { kind: 'alarm' }]);
  run('restart');
  expect([session.requested, session.interruption]).toEqual([after, null]);
});

test('a player who is dropped is gone, and the game is not told', () => {
  const { simulation, state, run } = diary();
  run('player.join');
  run('refuse');
  run('player.drop');
  simulation.stepTo(15);
  expect([simulation.moment(), simulation.seatChanges]).toEqual([{ tick: 15, time: 0.5, players: [] }, 2]);
  expect(state.lines.map(([what]) => what)).not.toContain('leave');
});
