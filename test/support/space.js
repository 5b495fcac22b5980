// The space game with no sockets and no wall clock, and a bot that plays it from what a client can see.
import { space } from '../../dist/games/space/game.js';
import { newSession } from '../../dist/host/simulation/session.js';
import { Simulation } from '../../dist/host/simulation/simulation.js';

export { space };

/** A simulation, with what a client would have of it. `facts` collects every fact with its tick. */
export async function table(newGame = { arena: true }, players = ['p1']) {
  await space.prepare();
  const facts = [];
  const step = (state, moment) => {
    const report = (fact) => (facts.push({ ...fact, tick: moment.tick }), moment.report(fact));
    space.step(state, { ...moment, report });
  };
  const simulation = new Simulation({ ...space, step }, newSession(space, 1));
  const { state } = simulation.session;
  const attempt = (name, payload, player = 'p1') =>
    simulation.screen({ player, name, payload }) ?? simulation.apply({ player, name, payload });
  const send = (...request) => {
    const reason = attempt(...request);
    if (reason !== undefined) throw new Error(`${request[0]}: ${reason}`);
  };
  const read = (name, player = 'p1') => space.documents[name].read(state, simulation.contextOf(player));
  const scene = (name = 'zone', player = 'p1') => space.scenes[name](state, simulation.contextOf(player));
  const row = (kind, test = () => true) => scene().rows.find((other) => other.kind === kind && test(other));
  const zone = (player = 'p1') => state.run.zones[state.run.pilots[player].zone];
  const ship = (player = 'p1') => zone(player).crafts.find(({ pilot }) => pilot === player);
  const until = (test, most = 30_000) => {
    for (let steps = 0; !test(); steps++) {
      if (steps === most) throw new Error(`still false after ${most} steps: ${test}`);
      simulation.step();
    }
  };
  for (const player of players) simulation.apply({ player, name: 'player.join' });
  send('newGame', newGame);
  return { simulation, state, facts, attempt, send, read, scene, row, zone, ship, until };
}

const gap = (a, b) => Math.hypot(a.position[0] - b.position[0], a.position[2] - b.position[2]);

/**
 * The bot's next order, or none to carry on: always one that a row or a document offers. It fights what it can beat,
 * takes a load of ore, calls at stations to sell and mend, and otherwise follows the route.
 */
export function decide({ status, market, rows }, memory) {
  const { ship } = status;
  if (status.phase === 'docked') {
    const deal = market.services.find(({ refusal }) => !refusal);
    if (deal) return deal;
  }
  const own = rows.find(({ id }) => id === ship.row);
  const offers = rows
    .toSorted((a, b) => gap(own, a) - gap(own, b))
    .flatMap((row) => (row.operations ?? []).filter(({ disabled }) => !disabled).map((offer) => ({ ...offer, row })));
  const nearest = (operation) => offers.find((offer) => offer.operation === operation);
  const foes = offers.filter(({ operation, row }) => operation === 'attack' && row.selection.Hostile);
  const near = foes.filter(({ row }) => gap(own, row) < 400);
  const isWeak = ({ row }) => row.kind === 'ship' && row.selection.Hull < 2.2 * ship.hull.now;
  memory.hasMined ||= ship.order !== 'mine' && ship.cargo.now >= 10;
  memory.hasFought ||= memory.last?.includes('attack') && status.credits > memory.credits;
  memory.credits = status.credits;
  const needsPort = ship.cargo.now >= 10 || (ship.hull.now < 0.7 * ship.hull.most && status.credits > 0);
  const order =
    (near.length <= 2 && ship.hull.now > ship.hull.most / 2 && near.find(isWeak)) ||
    (near.length === 0 && !memory.hasMined && nearest('mine')) ||
    (near.length === 0 && needsPort && nearest('dock')) ||
    (near.length === 0 && !memory.hasFought && ship.hull.now > ship.hull.most / 2 && foes.find(isWeak)) ||
    status.guide[0];
  const text = JSON.stringify([order.operation, order.payload]);
  if (text === memory.last && ship.order === order.operation) return undefined;
  memory.last = text;
  return order;
}

/** What the bot decides from, as a connected client has it. */
export const viewOf = (client) => ({ ...client.documents, rows: client.rows('zone') });

/** Plays a table's run to its end. The bot decides only when a fact has stopped the clock, as a player at 128× does. */
export function playOut({ read, scene, send, facts, until }, isEnough = () => false) {
  const memory = {};
  let decisions = 0;
  for (let status; ['flying', 'docked'].includes((status = read('status')).phase);) {
    const order = decide({ status, market: read('market'), rows: scene().rows }, memory);
    if (order) send(order.operation, order.payload);
    if (isEnough()) break;
    if (++decisions > 2000) throw new Error(`the bot is going in circles: ${memory.last}, ${status.log}`);
    const { length } = facts;
    if (read('status').phase === 'flying') until(() => facts.length > length);
  }
  return { ...memory, phase: read('status').phase };
}
