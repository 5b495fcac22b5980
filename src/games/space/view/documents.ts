/** What the space game's surfaces, and its bots, read. */
import { z } from 'zod';
import type { GameDocument } from '../../../host/game/game.ts';
import { skyArt } from '../art/sky.ts';
import { FACT_KINDS, FACTS } from '../facts.ts';
import { capitalised, factionName, landmarkName } from '../names.ts';
import { galaxyOf, landmarkIn, wayFrom } from '../places.ts';
import { fitOf } from '../rules/fit.ts';
import { PART_NAMES, PARTS, partsOf, refit, repair, sell, type Deal, type PartName } from '../rules/market.ts';
import { seatOf, type Seat } from '../rules/run.ts';
import { isDocked, type Craft, type Order, type SpaceState } from '../state.ts';
import { offer, signpost } from './affordances.ts';
import { factionColor } from './palette.ts';

const choice = z.object({ operation: z.string(), label: z.string(), payload: z.looseObject({}).optional() });
const gauge = z.object({ now: z.number(), most: z.number() });

const status = z.object({
  phase: z.enum(['title', 'flying', 'docked', 'lost', 'won']),
  next: z.enum(['tutorial', 'sector']).describe('What a new game would be'),
  sky: z.string().describe('The asset of the backdrop'),
  verdict: z.string().optional().describe('How the run ended'),
  zone: z.object({ id: z.int(), name: z.string(), owner: z.string(), color: z.string(), security: z.int() }).optional(),
  objective: z.string().optional(),
  guide: z.array(choice).optional().describe('The order that leads toward the objective'),
  credits: z.int().optional(),
  log: z.array(z.string()).optional(),
  ship: z
    .object({ row: z.int(), order: z.string(), doing: z.string(), speed: z.int(), jammed: z.boolean() })
    .extend({ hull: gauge, heat: gauge, cargo: gauge })
    .optional(),
  station: z.object({ row: z.int(), name: z.string() }).optional().describe('Where the ship is docked'),
});

const offered = choice.extend({ detail: z.string(), price: z.string(), cost: z.int(), refusal: z.string().optional() });
const market = z.object({ services: z.array(offered), parts: z.array(offered) });
const attention = z.array(z.object({ label: z.string(), stops: z.boolean(), toggle: z.looseObject({}) }));

type Status = z.infer<typeof status>;

const DOINGS: Readonly<Record<Order['kind'], string>> = {
  hold: 'Holding',
  helm: 'Flying by hand',
  fly: 'Flying to a point',
  approach: 'Approaching',
  attack: 'Attacking',
  mine: 'Mining',
  dock: 'Docking',
  jump: 'Making for a wormhole',
  docked: 'Docked',
};

function shipStatus(ship: Craft): Status['ship'] {
  const [{ hull, hold }, { id, order, jammed, vx, vy }] = [fitOf(ship), ship];
  return {
    row: id,
    order: order.kind,
    doing: DOINGS[order.kind],
    speed: isDocked(ship) ? 0 : Math.round(Math.sqrt(vx * vx + vy * vy)),
    jammed,
    hull: { now: Math.ceil(ship.health), most: hull.health },
    heat: { now: Math.round(ship.heat), most: hull.heatCapacity },
    cargo: { now: Math.floor(ship.cargo), most: hold.capacity },
  };
}

/** It says how far the goal is, and never where. */
function objectiveOf({ run, zone }: Seat): string {
  const jumps = wayFrom(run, zone.id).length;
  const giver = galaxyOf(run).factions.find(({ role }) => role === 'questGiver');
  const task = run.kind === 'tutorial' ? `Dock at the home of the ${giver?.name}` : 'Reach the exit';
  return `${task}: ${jumps === 0 ? 'it is here' : jumps === 1 ? 'one jump' : `${jumps} jumps`}`;
}

function runStatus(seat: Seat): Partial<Status> {
  const { run, place, pilot, ship } = seat;
  const { id, name, owner, security } = place.zone;
  const station = ship?.order.kind === 'docked' ? landmarkIn(place, ship.order.target) : undefined;
  const next = signpost(seat);
  const guide = next ? offer(seat, next.id, next.kind === 'station' ? 'dock' : 'jump') : [];
  const victory = run.kind === 'tutorial' ? 'Tutorial passed' : 'You have reached the exit';
  const loss = !ship ? 'Your ship is lost' : run.outcome ? 'The run has failed' : undefined;
  return {
    phase: run.outcome ?? (!ship ? 'lost' : station ? 'docked' : 'flying'),
    verdict: run.outcome === 'won' ? victory : loss,
    zone: { id, name, owner: factionName(galaxyOf(run), owner), color: factionColor(run, owner), security },
    objective: objectiveOf(seat),
    guide: guide.map(({ operation, label, payload }) => ({ operation, payload, label: `${label} on the route` })),
    credits: pilot.credits,
    log: pilot.log,
    ship: ship && shipStatus(ship),
    station: station && { row: station.id, name: landmarkName(seat, station) },
  };
}

function describe(part: PartName): string {
  const figures = PARTS[part];
  if ('health' in figures) return `hull ${figures.health}, mounts ${figures.mounts}`;
  if ('topSpeed' in figures) return `drive, speed ${figures.topSpeed}`;
  if ('capacity' in figures) return `hold of ${figures.capacity}`;
  return `${Math.round(figures.damage / figures.reload)} damage/s to ${figures.range}`;
}

function priced(
  label: string,
  detail: string,
  operation: string,
  { cost, refusal }: Deal,
  payload = {},
): z.infer<typeof offered> {
  return { label, detail, operation, payload, cost, refusal, price: cost < 0 ? `+${-cost} cr` : `${cost} cr` };
}

function marketOf({ pilot, ship }: Partial<Seat> = {}): z.infer<typeof market> {
  if (!pilot || !ship || !isDocked(ship)) return { services: [], parts: [] };
  const fitted = partsOf(ship.loadout);
  return {
    services: [
      priced('Repair', `${Math.floor(fitOf(ship).hull.health - ship.health)} damage`, 'repair', repair(pilot, ship)),
      priced('Sell ore', `${Math.floor(ship.cargo)} in the hold`, 'sell', sell(pilot, ship)),
    ],
    parts: PART_NAMES.filter((part) => !fitted.includes(part)).map((part) =>
      priced(capitalised(part), describe(part), 'refit', refit(pilot, ship, part), { part }),
    ),
  };
}

export const DOCUMENTS: Readonly<Record<string, GameDocument<SpaceState>>> = {
  status: {
    schema: status,
    read({ run, tutorialPassed }, { player }): Status {
      const seat = seatOf(run, player.id);
      const next = tutorialPassed ? 'sector' : 'tutorial';
      return { phase: 'title', next, sky: skyArt().key, ...(seat && runStatus(seat)) };
    },
  },
  market: { schema: market, read: ({ run }, { player }) => marketOf(seatOf(run, player.id)) },
  attention: {
    schema: attention,
    read: ({ attention: policy }) =>
      FACT_KINDS.map((fact) => ({ label: FACTS[fact], stops: policy[fact], toggle: { fact, stops: !policy[fact] } })),
  },
};
