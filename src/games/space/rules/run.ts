/** The start of a run, and the ways into a zone. */
import type { Loadout } from '../../../galaxy/catalogue.ts';
import type { Player } from '../../../host/game/game.ts';
import type { Seed } from '../../../input/seed.ts';
import { FIRST_FREE_ID, galaxyOf, placeOf, type Landmark } from '../places.ts';
import { craftIn, HOLD, type Craft, type Pilot, type Run, type ZoneState } from '../state.ts';
import { TRADE } from '../tuning.ts';
import { newCraft } from './fit.ts';
import type { Locale } from './turn.ts';

/** How far apart players' ships start and arrive. */
const SPACING = 8;

/** A zone is populated when it is first entered. */
function enter(run: Run, id: number): ZoneState {
  if (id in run.zones) return run.zones[id];
  const { zone, points } = placeOf(run, { id, age: 0 });
  const ships = zone.ships.map((ship, index) =>
    newCraft(run, { role: ship.boss ? 'boss' : 'patrol', pilot: null, faction: ship.faction, index }, ship),
  );
  const turrets = zone.turrets.map(({ station, orbit, radius, weapon }, index) => {
    const loadout: Loadout = { hull: 'hauler', drive: 'torch', weapons: [weapon], hold: 'locker' };
    const identity = { role: 'turret', pilot: null, faction: zone.stations[station].faction, index } as const;
    const turret = newCraft(run, identity, { position: [points[orbit].x, points[orbit].y], heading: 0, loadout });
    return Object.assign(turret, { radius });
  });
  for (const { to } of zone.exits) if (!run.discovered.includes(to)) run.discovered.push(to);
  return (run.zones[id] = { id, age: 0, crafts: [...ships, ...turrets], shots: [], crates: [], blasts: [], ore: {} });
}

/** Gives a player a ship at the entrance, unless they have had one in this run. */
export function enrol(run: Run, { id }: Player): void {
  if (id in run.pilots) return;
  const zone = enter(run, galaxyOf(run).entrance);
  const place = placeOf(run, zone);
  const start = place.zone.player;
  if (!start) throw new Error('the entrance has no place for a player');
  const index = Object.keys(run.pilots).length;
  // The port has moved on by the time that a late player comes, so the start moves with it.
  const { orbit } = place.zone.stations[0];
  const now = { ...place.points[orbit] };
  const then = placeOf(run, { id: zone.id, age: 0 }).points[orbit];
  const [x, y] = start.position;
  const position = [x + now.x - then.x + SPACING * (index % 4), y + now.y - then.y + SPACING * (index >> 2)] as const;
  const ship = newCraft(run, { role: 'player', pilot: id, faction: null, index }, { ...start, position });
  zone.crafts.push(ship);
  run.pilots[id] = { ship: ship.id, zone: zone.id, credits: TRADE.startingCredits, contacts: [], log: [] };
}

export function newRun(kind: Run['kind'], seed: Seed): Run {
  const run: Run = {
    kind,
    seed,
    outcome: null,
    discovered: [],
    standing: [],
    zones: {},
    pilots: {},
    nextId: FIRST_FREE_ID,
  };
  const { discovered, factions } = galaxyOf(run);
  run.discovered.push(...discovered);
  run.standing.push(...factions.map(({ standing }) => standing));
  return run;
}

/** Takes a ship through a wormhole. It comes out beside the mouth that leads back, facing the middle. */
export function transit({ run, zone: from, place }: Locale, ship: Craft, { index }: Landmark): ZoneState {
  const zone = enter(run, place.zone.exits[index].to);
  const [{ position, radius }] = placeOf(run, zone).zone.exits.filter(({ to }) => to === from.id);
  const reach = Math.sqrt(position[0] * position[0] + position[1] * position[1]);
  const [hx, hy, aside] = [-position[0] / reach, -position[1] / reach, SPACING * (ship.index % 8)];
  const [x, y] = [position[0] + 1.3 * radius * hx - aside * hy, position[1] + 1.3 * radius * hy + aside * hx];
  Object.assign(ship, { x, y, vx: 0, vy: 0, hx, hy, order: HOLD, enemy: null });
  from.crafts = from.crafts.filter((craft) => craft !== ship);
  zone.crafts.push(ship);
  return zone;
}

/** A player in a run. The ship is absent once it is lost. */
export interface Seat extends Locale {
  readonly pilot: Pilot;
  readonly ship: Craft | undefined;
}

export function seatOf(run: Run | null, player: string): Seat | undefined {
  if (!run || !(player in run.pilots)) return undefined;
  const pilot = run.pilots[player];
  const zone = run.zones[pilot.zone];
  return { run, zone, place: placeOf(run, zone), pilot, ship: craftIn(zone, pilot.ship) };
}

/** The owner has the clock to themselves while they are connected and have a ship. Otherwise everyone shares it. */
export function timekeeperOf(run: Run, players: readonly Player[]): Player | undefined {
  return players.find(({ id, owner }) => owner && seatOf(run, id)?.ship);
}
