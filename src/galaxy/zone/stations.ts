/** Stations at the Lagrange points of rocky bodies, each between two turrets. */
import type { Seed } from '../../input/seed.ts';
import { Random } from '../../math/random.ts';
import { TURRET_WEAPON } from '../catalogue.ts';
import { chance, pick, shuffled } from '../draw.ts';
import type { Settings } from '../settings.ts';
import type { Body, Station, Turret } from '../types.ts';
import type { Sky } from './system.ts';

/** As shares of the gap between rings, in half of which a station and its turrets must fit. */
const SIZES = { station: 1 / 6, turret: 1 / 24, turretDistance: 1 / 3 };

const LEAD = { L2: 0, L4: Math.PI / 3, L5: -Math.PI / 3 };

export interface Order {
  readonly zoneSeed: Seed;
  /** One for each station that is wanted. Fewer are built where hosts run out. */
  readonly factions: readonly (number | null)[];
  /** Whether the first must serve the planet that was planned for it. */
  readonly isPort: boolean;
}

export function addStations(
  { orbits, primaries }: Sky,
  random: Random,
  bodies: readonly Body[],
  { zoneSeed, factions, isPort }: Order,
  { systems: { gap }, traffic }: Settings,
): { stations: Station[]; turrets: Turret[] } {
  const rocky = primaries.filter(({ body }) => 'planet' in bodies[body]);
  const fixed = isPort ? 1 : 0;
  const hosts = [...rocky.slice(0, fixed), ...shuffled(random, rocky.slice(fixed))].slice(0, factions.length);
  const turrets: Turret[] = [];
  const stations = hosts.map(({ body: host, extent, isAlone }, index): Station => {
    // L4 and L5 lie in the host's own ring, which must be wide enough and hold nothing else.
    const isTrojan = isAlone && extent >= gap / 2 && chance(random, traffic.trojans);
    const point = isTrojan ? pick(random, ['L4', 'L5'] as const) : 'L2';
    const path = orbits[bodies[host].orbit];
    const [distance, phase] = [path.distance + (isTrojan ? 0 : extent + gap / 2), path.phase + LEAD[point]];
    const orbit = orbits.push({ ...path, distance, phase }) - 1;
    for (const side of [1, -1]) {
      const flank = {
        ...path,
        parent: orbit,
        distance: gap * SIZES.turretDistance,
        phase: phase + (side * Math.PI) / 2,
      };
      turrets.push({
        station: index,
        orbit: orbits.push(flank) - 1,
        radius: gap * SIZES.turret,
        weapon: TURRET_WEAPON,
      });
    }
    const key = `${zoneSeed}/${index}`;
    const [x, y, z] = new Random(key, 'dock site').unitVector(3);
    return { key, faction: factions[index], orbit, radius: gap * SIZES.station, host, point, dockSite: [x, y, z] };
  });
  return { stations, turrets };
}
