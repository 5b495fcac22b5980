/** What the space game's surfaces, and its bots, read. */
import { z } from 'zod';
import type { GameDocument, Player } from '../../../host/game/game.ts';
import { skyArt } from '../art/sky.ts';
import { FACT_KINDS, FACTS } from '../facts.ts';
import { factionName, landmarkName } from '../names.ts';
import { galaxyOf, landmarkIn, wayFrom } from '../places.ts';
import { fitOf } from '../rules/fit.ts';
import { hullOf } from '../rules/market.ts';
import { seatOf, timekeeperOf, type Seat } from '../rules/run.ts';
import { isDocked, type Craft, type Order, type SpaceState } from '../state.ts';
import { choice, offer, shortcuts, signpost } from './affordances.ts';
import { market, marketOf } from './market.ts';
import { factionColor } from './palette.ts';

const gauge = z.object({ now: z.number(), most: z.number() });

const status = z.object({
  phase: z.enum(['title', 'flying', 'docked', 'lost', 'won']),
  next: z.enum(['tutorial', 'sector']).describe('What a new game would be'),
  sky: z.string().describe('The asset of the backdrop'),
  verdict: z.string().optional().describe('How the run ended'),
  fate: z.string().optional().describe('What destroyed the ship'),
  isOver: z.boolean().describe('Whether a new game would take nothing from anyone'),
  timekeeper: z.string().optional().describe('The other player who alone may set the clock'),
  zone: z.object({ id: z.int(), name: z.string(), owner: z.string(), color: z.string(), security: z.int() }).optional(),
  objective: z.string().optional(),
  guide: z.array(choice).optional().describe('The order that leads toward the objective'),
  shortcuts: z.array(choice).optional().describe('Orders for the nearest deposit, station, enemy and cargo'),
  credits: z.int().optional(),
  log: z.array(z.string()).optional(),
  ship: z
    .object({ row: z.int(), order: z.string(), doing: z.string(), speed: z.int(), jammed: z.boolean() })
    .extend({ hull: gauge, heat: gauge, cargo: gauge })
    .optional(),
  station: z.object({ row: z.int(), name: z.string() }).optional().describe('Where the ship is docked'),
});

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
    hull: { now: hullOf(ship), most: hull.health },
    heat: { now: Math.round(ship.heat), most: hull.heatCapacity },
    cargo: { now: ship.cargo, most: hold.capacity },
  };
}

/** It says how far the goal is, and never where. */
function objectiveOf({ run, zone }: Seat): string {
  const jumps = wayFrom(run, zone.id).length;
  const giver = galaxyOf(run).factions.find(({ role }) => role === 'questGiver');
  const task = run.kind === 'tutorial' ? `Dock at the home of the ${giver?.name}` : 'Reach the exit';
  return `${task}: ${jumps === 0 ? 'it is here' : jumps === 1 ? 'one jump' : `${jumps} jumps`}`;
}

function runStatus(seat: Seat, player: Player, players: readonly Player[]): Partial<Status> {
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
    fate: pilot.fate,
    isOver: run.outcome !== null,
    timekeeper: player.owner ? undefined : timekeeperOf(run, players)?.name,
    zone: { id, name, owner: factionName(galaxyOf(run), owner), color: factionColor(run, owner), security },
    objective: objectiveOf(seat),
    guide: guide.map(({ operation, label, payload }) => ({ operation, payload, label: `${label} on the route` })),
    shortcuts: shortcuts(seat).map(({ operation, label, payload }) => ({ operation, label, payload })),
    credits: pilot.credits,
    log: pilot.log,
    ship: ship && shipStatus(ship),
    station: station && { row: station.id, name: landmarkName(seat, station) },
  };
}

export const DOCUMENTS: Readonly<Record<string, GameDocument<SpaceState>>> = {
  status: {
    schema: status,
    read({ run, tutorialPassed }, { player, players }): Status {
      const seat = seatOf(run, player.id);
      const next = tutorialPassed ? 'sector' : 'tutorial';
      return { phase: 'title', isOver: true, next, sky: skyArt().key, ...(seat && runStatus(seat, player, players)) };
    },
  },
  market: { schema: market, read: ({ run }, { player }) => marketOf(seatOf(run, player.id)) },
  attention: {
    schema: attention,
    read: ({ attention: policy }) =>
      FACT_KINDS.map((fact) => ({ label: FACTS[fact], stops: policy[fact], toggle: { fact, stops: !policy[fact] } })),
  },
};
