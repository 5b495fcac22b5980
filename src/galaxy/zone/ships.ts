/** The ships of a zone: where they start, what they patrol and what they carry. */
import { atan2 } from '../../math/portable.ts';
import type { Random } from '../../math/random.ts';
import { BOSS_LOADOUT, CATALOGUE, PLAYER_LOADOUT, type Loadout, type Tastes } from '../catalogue.ts';
import { angle, inDisc, shuffled, weighted } from '../draw.ts';
import { distance, indices, sum } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Contents, Faction, Orbit, PlayerShip, Point, Ship } from '../types.ts';
import { orbitPositions } from './orbits.ts';
import type { Circle } from './subzones.ts';

export const PATROL_STOPS = 4;
const POSITIONS_TRIED = 64;
/** Keeps every part possible, even for a faction with no taste for any. */
const LEAST_APPEAL = 0.05;

type Scene = Pick<Contents, 'radius' | 'bodies' | 'stations' | 'turrets'> & { readonly orbits: Orbit[] };

export interface Crews {
  /** One for each ship; `null` for the boss. */
  readonly factions: readonly (Faction | null)[];
  readonly hasPlayer: boolean;
}

/** A draw from some parts, with odds that follow a faction's tastes. */
function chooser<Name extends string>(
  random: Random,
  parts: Readonly<Record<Name, { readonly appeal: Partial<Tastes> }>>,
  tastes: Tastes,
): () => Name {
  const names = Object.keys(parts) as Name[];
  const weights = names.map((name) => {
    const { appeal } = parts[name];
    const likes = Object.keys(appeal) as (keyof Tastes)[];
    const liking = sum(likes.map((taste) => (appeal[taste] ?? 0) * (tastes[taste] + LEAST_APPEAL)));
    return liking * liking;
  });
  return () => names[weighted(random, weights)];
}

function shipyard(random: Random, { tastes }: Faction): () => Loadout {
  const [hull, drive] = [chooser(random, CATALOGUE.hulls, tastes), chooser(random, CATALOGUE.drives, tastes)];
  const [weapon, hold] = [chooser(random, CATALOGUE.weapons, tastes), chooser(random, CATALOGUE.holds, tastes)];
  return () => {
    const name = hull();
    return { hull: name, drive: drive(), weapons: indices(CATALOGUE.hulls[name].mounts).map(weapon), hold: hold() };
  };
}

/** The first random position with enough clearance, or else the one with the most. It is added to `taken`. */
function takePosition(taken: Circle[], clearance: number, draw: () => Point): Point {
  let [center, most]: [Point, number] = [[0, 0], -Infinity];
  for (let tries = 0; tries < POSITIONS_TRIED && most < clearance; tries++) {
    const position = draw();
    const room = taken.reduce(
      (least, other) => Math.min(least, distance(position, other.center) - other.radius),
      Infinity,
    );
    if (room > most) [center, most] = [position, room];
  }
  taken.push({ center, radius: 0 });
  return center;
}

/** The orbits of whatever is safe to approach, with empty waypoints added where those are too few. */
function patrolStops(random: Random, { orbits, bodies, stations, radius }: Scene, { zone }: Settings): number[] {
  const stops = [...stations, ...bodies.filter(({ kind }) => kind !== 'sun')].map(({ orbit }) => orbit);
  // No body ever reaches the rim.
  const waypoint = { parent: 0, distance: radius * (1 - zone.rim), period: 0 };
  while (stops.length < PATROL_STOPS) stops.push(orbits.push({ ...waypoint, phase: angle(random) }) - 1);
  return stops;
}

export function addShips(
  scene: Scene,
  random: Random,
  { factions, hasPlayer }: Crews,
  settings: Settings,
): Pick<Contents, 'ships' | 'player'> {
  const { clearance } = settings.traffic;
  const start = orbitPositions(scene.orbits, 0);
  const at = (orbit: number): Point => [start[2 * orbit], start[2 * orbit + 1]];
  const solids = [...scene.bodies, ...scene.stations, ...scene.turrets];
  const taken = solids.map(({ orbit, radius }): Circle => ({ center: at(orbit), radius }));

  let player: PlayerShip | null = null;
  if (hasPlayer) {
    const [x, y] = at(scene.stations[0].orbit);
    const position = takePosition(taken, clearance, () => {
      const offset = inDisc(random, settings.systems.gap + clearance);
      return [x + offset[0], y + offset[1]];
    });
    player = { position, heading: atan2(y - position[1], x - position[0]), loadout: PLAYER_LOADOUT };
  }

  const stops = factions.length > 0 ? patrolStops(random, scene, settings) : [];
  const yards = new Map([...new Set(factions)].map((faction) => [faction, faction && shipyard(random, faction)]));
  const ships = factions.map((faction): Ship => ({
    faction: faction && faction.id,
    boss: faction === null,
    position: takePosition(taken, clearance, () => inDisc(random, scene.radius / 2)),
    heading: angle(random),
    patrol: shuffled(random, stops).slice(0, PATROL_STOPS),
    loadout: yards.get(faction)?.() ?? BOSS_LOADOUT,
  }));
  return { ships, player };
}
