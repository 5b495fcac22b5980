/** Casts the six roles of the tutorial. */
import { InputError } from '../../input/error.ts';
import { best, indices } from '../measure.ts';
import type { Settings } from '../settings.ts';
import { CAST } from './factions.ts';
import { graphOf, jumpsFrom } from './graph.ts';
import type { Network } from './links.ts';
import { ownerOf, type Layout } from './territory.ts';

/** The number of jumps between any two zones. */
type Jumps = readonly (readonly number[])[];

/** The least influence of each role with which the rules can hold. */
const LEAST = [1, 1, 1, 0, 0, 0];

/** The homes in the order of `CAST`, and the entrance; or undefined if this protagonist leaves some rule unmet. */
function castAround(
  protagonist: number,
  jumps: Jumps,
  reach: readonly number[],
): { homes: number[]; entrance: number } | undefined {
  const all = indices(jumps.length);
  const homes = [protagonist];
  const settle = (isFit: (zone: number) => boolean, score: (zone: number) => number): boolean => {
    const home = best(
      all.filter((zone) => !homes.includes(zone) && isFit(zone)),
      score,
    );
    return home !== undefined && homes.push(home) > 0;
  };
  const reaches = (role: number, zone: number): boolean => jumps[homes[role]][zone] <= reach[role];
  const fromHomes = (zone: number): number => Math.min(...homes.map((home) => jumps[home][zone]));
  const fromFriend = jumps[protagonist];

  settle(
    () => true,
    (zone) => fromFriend[zone],
  );
  const fromFoe = jumps[homes[1]];
  const isBetween = (zone: number): boolean => fromFriend[zone] + fromFoe[zone] === fromFoe[protagonist];
  const hasBuffer = settle(
    (zone) => isBetween(zone) && fromFoe[zone] <= reach[1] + reach[2],
    (zone) => -Math.abs(fromFriend[zone] - fromFoe[zone]),
  );
  if (!hasBuffer || !settle((zone) => reaches(1, zone) && reaches(2, zone), fromHomes)) return undefined;

  const justOutside = all.filter(
    (zone) => fromFriend[zone] === reach[0] + 1 && !homes.some((_, role) => reaches(role, zone)),
  );
  const entrance = best(justOutside, (zone) => fromFoe[zone]);
  if (entrance === undefined) return undefined;
  while (homes.length < CAST.length) {
    // A neutral faction settles where it gains the most unclaimed zones.
    const [radius, free] = [reach[homes.length], all.filter((zone) => !homes.some((_, role) => reaches(role, zone)))];
    const gain = (home: number): number => free.filter((zone) => jumps[home][zone] <= radius).length;
    if (!settle((zone) => jumps[entrance][zone] > radius, gain)) return undefined;
  }

  const claims = homes.map((home, role) => ({ jumps: jumps[home], influence: reach[role] }));
  const owners = all.map((zone) => ownerOf(claims, zone));
  const [own, ...others] = homes.map((_, role) => owners.filter((owner) => owner === role).length);
  return own > Math.max(...others) ? { homes, entrance } : undefined;
}

/** Tries the best-connected protagonists first. Where none will do, every faction's influence shrinks by a jump. */
export function layOutTutorial({ links }: Network, settings: Settings): Layout {
  const [graph, all] = [graphOf(settings.zones, links), indices(settings.zones)];
  const jumps = all.map((zone) => jumpsFrom(graph, zone));
  const asked = CAST.map(({ role }) => Math.ceil(settings.tutorial[role] * settings.influence));
  for (let shrink = 0; shrink <= Math.max(...asked); shrink++) {
    const reach = asked.map((influence, role) => Math.max(influence - shrink, LEAST[role]));
    const sizes = jumps.map((row) => row.filter((count) => count <= reach[0]).length);
    for (const protagonist of all.toSorted((a, b) => sizes[b] - sizes[a])) {
      const cast = castAround(protagonist, jumps, reach);
      if (!cast) continue;
      const factions = CAST.map(({ name, color, role, relations, standing, tastes }, id) => {
        return { id, name, color, role, home: cast.homes[id], influence: reach[id], relations, standing, tastes };
      });
      const repairs = shrink > 0 ? (['influence'] as const) : [];
      return { links, factions, entrance: cast.entrance, exit: null, bosses: [], repairs };
    }
  }
  throw new InputError(
    `${settings.zones} zones so closely linked cannot hold six roles; raise zones or lower map.links`,
  );
}
