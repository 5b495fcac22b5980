/** All that a player of the space game can ask for. */
import { z } from 'zod';
import type { Operation } from '../../host/game/game.ts';
import { InputError } from '../../input/error.ts';
import { seed as seedParameter } from '../../input/seed.ts';
import { FACT_KINDS } from './facts.ts';
import { landmarkIn } from './places.ts';
import { PART_NAMES, refit, repair, sell, type Deal } from './rules/market.ts';
import { obstacleTo, targetIn } from './rules/orders.ts';
import { enrol, newRun, seatOf, type Seat } from './rules/run.ts';
import type { Edition } from './rules/turn.ts';
import { distance, HOLD, isDocked, type Craft, type Errand, type Order, type Pilot, type SpaceState } from './state.ts';

type Command = Operation<SpaceState>;

const ship = z.int().optional().describe("The ship's row. It must be your own, which is the default");
const lever = z.number().min(-1).max(1).default(0);
const coordinate = z.number().min(-1e6).max(1e6);
/** How far beyond the rim of its zone a ship may be sent. */
const OUTSKIRTS = 1.25;

const operation = <Payload>(given: Operation<SpaceState, Payload>): Command => given;

/** An operation on the sender's own ship. */
function command<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  apply: (ship: Craft, payload: z.infer<z.ZodObject<Shape>>, seat: Seat) => string | void,
): Command {
  return {
    description,
    payload: z.strictObject({ ...shape, ship }),
    apply(state, payload: z.infer<z.ZodObject<Shape>> & { readonly ship?: number }, { player }) {
      const seat = seatOf(state.run, player.id);
      if (!seat) return 'no game is under way; the owner starts one with newGame';
      if (payload.ship !== undefined && payload.ship !== seat.pilot.ship) return 'that is not your ship';
      return seat.ship ? apply(seat.ship, payload, seat) : 'your ship is lost';
    },
  };
}

/** Any order casts off a docked ship, on the side of its station that is away from the planet. */
function give(craft: Craft, order: Order, { place }: Seat): void {
  const station = craft.order.kind === 'docked' ? landmarkIn(place, craft.order.target) : undefined;
  craft.order = order;
  if (!station) return;
  const host = place.bodies[place.zone.stations[station.index].host];
  const gap = distance(host, station);
  const [hx, hy, clear] = [(station.x - host.x) / gap, (station.y - host.y) / gap, station.radius + 2 * craft.radius];
  Object.assign(craft, { hx, hy, x: station.x + hx * clear, y: station.y + hy * clear });
}

function errand(kind: Errand, description: string): Command {
  return command(description, { target: z.int().describe('A row of the scene "zone"') }, (craft, { target }, seat) => {
    const isThere = craft.order.kind === 'docked' && craft.order.target === target && kind === 'dock';
    const obstacle = isThere ? 'you are docked there' : obstacleTo(seat, craft, kind, targetIn(seat, target));
    return obstacle ?? give(craft, { kind, target }, seat);
  });
}

function trade<Shape extends z.ZodRawShape>(
  edition: Edition,
  description: string,
  shape: Shape,
  quote: (pilot: Pilot, ship: Craft, payload: z.infer<z.ZodObject<Shape>>) => Deal,
): Command {
  return command(description, shape, (craft, payload, { pilot }) => {
    if (!isDocked(craft)) return 'dock at a station first';
    const deal = quote(pilot, craft, payload);
    if (deal.refusal === undefined && edition.tellsOutcomes) edition.note(pilot, deal.news);
    return deal.refusal ?? deal.close();
  });
}

export const operationsOf = (edition: Edition): Readonly<Record<string, Command>> => ({
  newGame: operation({
    description: 'Starts the tutorial, or a sector once that is passed. With no seed, each game has a new one',
    ownerOnly: true,
    resetsClock: edition.resetsClock,
    payload: z.strictObject({
      seed: z.union([z.number(), z.string().max(200)]).optional(),
      arena: z.boolean().optional().describe('A small hand-made world, for tests'),
    }),
    apply(state, { seed, arena }, { player, players, tick }) {
      const kind = arena ? 'arena' : state.tutorialPassed ? 'sector' : 'tutorial';
      try {
        const isBlank = seed === undefined || seed === '';
        state.run = newRun(kind, isBlank ? edition.nextSeed(state, tick) : seedParameter.read(seed, [], 'seed'));
      } catch (error) {
        if (error instanceof InputError) return error.message;
        throw error;
      }
      for (const each of [player, ...players]) enrol(state.run, each);
      return undefined;
    },
  }),
  fly: command(
    'Flies to a point, around whatever is in the way, and stops there',
    { to: z.tuple([coordinate, coordinate, coordinate]).describe('Its height is ignored') },
    (craft, { to: [x, , y] }, seat) =>
      distance({ x, y }, { x: 0, y: 0 }) > OUTSKIRTS * seat.place.zone.radius
        ? 'that is outside the zone'
        : give(craft, { kind: 'fly', x, y }, seat),
  ),
  approach: errand('approach', 'Flies up to a thing and stops. At a crate, it picks the cargo up'),
  attack: errand('attack', 'Circles a ship or a turret and fires, however hot the weapons get'),
  mine: errand('mine', 'Takes ore from a deposit until the hold is full'),
  dock: errand('dock', 'Flies to a station and docks'),
  jump: errand('jump', 'Flies into a wormhole, and discovers the zones around the one beyond'),
  stop: command('Ends any order, and holds still', {}, (craft) => void (isDocked(craft) || (craft.order = HOLD))),
  helm: command(
    'Flies by hand, until the next order. With no thrust the ship falls freely',
    { thrust: lever, turn: lever, fire: lever.describe('Fires while above 0') },
    (craft, { thrust, turn, fire }, seat) => {
      craft.firing = fire > 0;
      if (thrust !== 0 || turn !== 0 || craft.order.kind === 'helm') give(craft, { kind: 'helm', thrust, turn }, seat);
    },
  ),
  undock: command('Leaves the station', {}, (craft, _, seat) =>
    isDocked(craft) ? give(craft, HOLD, seat) : 'you are not docked',
  ),
  repair: trade(edition, 'Mends as much of the hull as you can pay for', {}, repair),
  sell: trade(edition, 'Sells all the ore in the hold', {}, sell),
  refit: trade(
    edition,
    'Buys a part, and trades in what it replaces',
    { part: z.enum(PART_NAMES) },
    (pilot, craft, { part }) => refit(pilot, craft, part),
  ),
  attend: operation({
    description: 'Sets whether a kind of fact stops compressed time. Without a kind, it sets them all',
    ownerOnly: true,
    payload: z.strictObject({ fact: z.enum(FACT_KINDS).optional(), stops: z.boolean() }),
    apply({ attention }, { fact, stops }) {
      for (const kind of fact ? [fact] : FACT_KINDS) attention[kind] = stops;
    },
  }),
});
