// The rules of dig, with no sockets and no wall clock.
import { expect, test } from 'vitest';
import { dig } from '../../src/games/dig/game.ts';
import { worldsOf } from '../../src/games/dig/state.ts';
import { newSession } from '../../src/host/simulation/session.ts';
import { Simulation } from '../../src/host/simulation/simulation.ts';
import { Random } from '../../src/math/random.ts';

const DOWN = { direction: [0, -1, 0] };
const along = (start, direction, metres) => start.map((value, axis) => value + metres * direction[axis]);

function cave(players = ['p1']) {
  const simulation = new Simulation(dig, newSession(dig, 1));
  const { state } = simulation.session;
  const send = (name, payload, player = 'p1') => {
    if (state.flyers[player]) state.flyers[player].readyAt = 0;
    return simulation.apply({ player, name, payload });
  };
  for (const player of players) send('player.join', undefined, player);
  const read = (name) => dig.documents[name].read(state, simulation.contextOf('p1'));
  return { simulation, state, send, read, flyer: state.flyers.p1 };
}

/** Puts the flyer 6 m from the side of a crystal, and gives the way to it. */
function faceCrystal({ state, flyer }) {
  for (let turn = 0; ; turn++) {
    const direction = [Math.cos(turn / 10), 0, Math.sin(turn / 10)];
    const hit = worldsOf(state).untouched.raycast(flyer.position, direction, { maxDistance: 40 });
    if (hit?.material !== 'crystal' || hit.distance < 6) continue;
    flyer.position = along(hit.position, direction, -6);
    return { direction };
  }
}

test('a crystal scores once, though a fill has lain beside it, and what is put back scores nothing', () => {
  const game = cave();
  const aim = faceCrystal(game);
  const center = along(game.flyer.position, aim.direction, 4.7);
  game.state.edits.push({ brush: 'sphere', mode: 'fill', center, radius: 1.6 });
  const scores = [];
  for (let dug = 0; dug < 3; dug++) scores.push((game.send('dig', aim), game.flyer.crystals));
  expect(scores).toEqual([0, 0, 1]);
  expect(game.read('crew')[0].score).toBe('1 crystal, 3 holes');

  const again = cave();
  faceCrystal(again);
  again.send('dig', aim);
  again.state.edits.push({ ...again.state.edits[0], mode: 'fill' });
  again.send('dig', aim);
  expect(again.flyer).toMatchObject({ crystals: 1, holes: 2 });
});

test('an absent player blocks no fill, and comes back at the start if one has buried them', () => {
  const { state, send, flyer } = cave(['p1', 'p2']);
  const start = state.flyers.p2.position;
  flyer.position = along(flyer.position, [0, 1, 0], 2);
  const floor = worldsOf(state).edited.raycast(flyer.position, DOWN.direction).position;
  state.flyers.p2.position = along(floor, [0, 1, 0], 0.6);
  expect(send('fill', DOWN)).toBe('that would bury a player');
  send('player.leave', undefined, 'p2');
  expect(send('fill', DOWN)).toBeUndefined();
  send('player.join', undefined, 'p2');
  expect(state.flyers.p2.position).toEqual(start);
});

test('the start stays where it is through any digging, and is dug out if it has been filled', () => {
  const { state, send, flyer } = cave();
  const start = flyer.position;
  for (let dug = 0; dug < 3; dug++) send('dig', DOWN);
  state.edits.push({ brush: 'sphere', mode: 'fill', center: start, radius: 1.6 });
  flyer.position = along(start, [0, 1, 0], 3);
  send('recall');
  expect(flyer.position).toEqual(start);
  expect(worldsOf(state).edited.field.sample(start)[0]).toBeGreaterThan(0.45);
});

test('a point on the map is aimed at level, and a height is never a negative depth', () => {
  const game = cave();
  const { direction } = faceCrystal(game);
  const [x, , z] = along(game.flyer.position, direction, 2);
  game.send('dig', { toward: [x, 0, z] });
  expect(game.flyer.crystals).toBe(1);
  const levels = [-30.2, 25].map((y) => ((game.flyer.position = [0, y, 0]), game.read('you').level));
  expect(levels).toEqual(['30 m down', '25 m up']);
});

test('flyers keep clear of rock through random flight and edits, and a restart would move them just the same', () => {
  const players = ['p1', 'p2', 'p3', 'p4', 'p5', 'p6'];
  const [game, restarted, random] = [cave(players), cave(players), new Random(1, 'flight')];
  const gaps = [];
  for (let tick = 0; tick < 400; tick++) {
    for (const player of tick % 20 === 0 ? players : []) {
      const steering = { forward: 1, yaw: random.between(0, 7), pitch: random.between(-1.2, 0.8) };
      const tool = ['dig', 'dig', 'fill'][Math.floor(random.between(0, 3))];
      for (const { simulation } of [game, restarted]) {
        simulation.apply({ player, name: 'fly', payload: steering });
        simulation.apply({ player, name: tool });
      }
    }
    // A copy of the state has none of the first one's samples.
    if (tick % 50 === 0) restarted.simulation.session = JSON.parse(restarted.simulation.text());
    for (const { simulation } of [game, restarted]) simulation.step();
    const { edited } = worldsOf(game.state);
    for (const { position } of tick % 4 === 0 ? Object.values(game.state.flyers) : []) {
      const towardRock = [...edited.field.sampleGradient(position).subarray(0, 3)].map((part) => -part);
      if (Math.hypot(...towardRock) > 0)
        gaps.push(edited.raycast(position, towardRock, { maxDistance: 1 })?.distance ?? 1);
    }
  }
  expect(restarted.simulation.hash()).toBe(game.simulation.hash());
  expect([Math.min(...gaps) > 0.4, gaps.filter((gap) => gap < 0.7).length > 50, game.state.edits.length > 20]).toEqual([
    true,
    true,
    true,
  ]);
});
