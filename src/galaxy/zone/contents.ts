/** Generates what lies inside one zone, from its own seed and its position on the map. */
import { atan2 } from '../../math/portable.ts';
import { Random } from '../../math/random.ts';
import { valueAt } from '../curve.ts';
import { wholeNear } from '../draw.ts';
import { graphOf, jumpsFrom } from '../map/graph.ts';
import { presenceAt } from '../map/territory.ts';
import { distance, indices, sum } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Contents, Faction, Galaxy, Subzone } from '../types.ts';
import { makeBody } from './bodies.ts';
import { planSystem } from './plan.ts';
import { addShips } from './ships.ts';
import { addStations } from './stations.ts';
import { packSubzones } from './subzones.ts';
import { addSystem, fitPlan, type Sky } from './system.ts';

/** Mass is shared by area, and so is the limit on bodies, after one is set aside for each centre. */
function addSubzones(
  sky: Sky,
  random: Random,
  radius: number,
  mass: number,
  isPort: boolean,
  settings: Settings,
): Subzone[] {
  const { mostBodies } = settings.zone;
  const circles = packSubzones(random, radius, settings).slice(0, mostBodies - 1);
  const areas = circles.map((circle) => circle.radius * circle.radius);
  return circles.map(({ center, radius: room }, index) => {
    const placement = { parent: 0, distance: distance(center, [0, 0]), period: 0, phase: atan2(center[1], center[0]) };
    const orbit = sky.orbits.push(placement) - 1;
    const needsPlanet = isPort && index === 0;
    const spare = mostBodies - sky.masses.length - (circles.length - index);
    const allowance = 1 + Math.ceil(spare * (areas[index] / sum(areas.slice(index))));
    const plan = planSystem(random, (mass * areas[index]) / sum(areas), needsPlanet, settings);
    addSystem(sky, random, fitPlan(plan, room, allowance, needsPlanet ? 1 : 0, settings), orbit, room, settings);
    return { orbit, radius: room };
  });
}

/** A faction for each ship, in order of presence, so that the cap on ships drops visiting factions first. */
function drawShipFactions(
  random: Random,
  factions: readonly Faction[],
  presence: readonly number[],
  { traffic }: Settings,
): Faction[] {
  return factions
    .filter(({ id }) => presence[id] > 0)
    .sort((a, b) => presence[b.id] - presence[a.id])
    .flatMap((faction) => indices(wholeNear(random, valueAt(traffic.ships, presence[faction.id]))).map(() => faction));
}

export function generateContents({ zones, links, factions, entrance, settings }: Galaxy, id: number): Contents {
  const { seed, density, owner, boss } = zones[id];
  const random = new Random(seed, 'zone');
  const [radius, mass] = [valueAt(settings.zone.radius, density), valueAt(settings.zone.mass, density)];
  const isEntrance = id === entrance;
  // The player must be able to dock at the start and at every home, the quest giver's above all.
  const isPort = isEntrance || factions.some(({ home }) => home === id);

  const orbits = [{ parent: null, distance: 0, period: 0, phase: 0 }];
  const sky: Sky = { orbits, masses: [], belts: [], primaries: [] };
  const subzones = addSubzones(sky, random, radius, mass, isPort, settings);
  const bodies = sky.masses.map((body, index) => makeBody(seed, index, body.orbit, body.mass, settings));

  const jumps = jumpsFrom(graphOf(zones.length, links), id);
  const presence = factions.map(({ home, influence }) => presenceAt(jumps[home], influence));
  const wanted = owner === null ? 0 : wholeNear(random, valueAt(settings.traffic.stations, presence[owner]));
  // The first station of the entrance is a free port, whose turrets will not fire on a new player.
  const holders = indices(Math.max(wanted, isPort ? 1 : 0)).map((index) => (isEntrance && index === 0 ? null : owner));
  const built = addStations(sky, random, bodies, { zoneSeed: seed, factions: holders, isPort }, settings);

  const crews = [...(boss ? [null] : []), ...drawShipFactions(random, factions, presence, settings)];
  const manned = { factions: crews.slice(0, settings.traffic.mostShips), hasPlayer: isEntrance };
  const fleet = addShips({ radius, orbits, bodies, ...built }, random, manned, settings);
  return { radius, mass, orbits, subzones, bodies, belts: sky.belts, ...built, ...fleet };
}
