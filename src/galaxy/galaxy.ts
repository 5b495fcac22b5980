import { FORMAT } from '../field/saving/save.ts';
import { frozen } from '../input/frozen.ts';
import { withErrorContext, readRecord } from '../input/record.ts';
import type { Seed } from '../input/seed.ts';
import { Random } from '../math/random.ts';
import { valueAt } from './curve.ts';
import { newSeed } from './draw.ts';
import { graphOf, jumpsFrom, neighboursOf } from './map/graph.ts';
import { inOrder, linkSites } from './map/links.ts';
import { drawNames } from './map/names.ts';
import { scatterSites } from './map/scatter.ts';
import { layOutSector } from './map/sector.ts';
import { ownerOf, presenceAt } from './map/territory.ts';
import { layOutTutorial } from './map/tutorial.ts';
import { GALAXY_OPTIONS, resolveSettings, type GalaxyKind, type SettingChanges, type Settings } from './settings.ts';
import type { Galaxy, MapZone } from './types.ts';

export type GalaxyOptions = SettingChanges & { readonly kind?: GalaxyKind; readonly seed?: Seed };

export function generate(kind: GalaxyKind, seed: Seed, settings: Settings): Galaxy {
  // The two kinds of one seed follow each other in a game, and should share no names or planets.
  const salted = newSeed(new Random(seed, `galaxy ${kind}`));
  const sites = scatterSites(salted, settings);
  const network = linkSites(salted, sites, settings);
  const layout = kind === 'tutorial' ? layOutTutorial(network, settings) : layOutSector(salted, network, settings);
  const { factions, entrance, exit, bosses, repairs } = layout;
  const links = inOrder(layout.links);
  const graph = graphOf(sites.length, links);
  const claims = factions.map(({ home, influence }) => ({ jumps: jumpsFrom(graph, home), influence }));
  const names = drawNames(salted, sites.length, settings.map.nameLength);
  const zones = sites.map(({ position, density }, id): MapZone => {
    const owner = ownerOf(claims, id);
    const presence = owner === null ? 0 : presenceAt(claims[owner].jumps[id], claims[owner].influence);
    const security = owner === null ? 0 : Math.round(valueAt(settings.map.security, presence));
    const own = newSeed(new Random(salted, `zone ${id}`));
    return { id, name: names[id], seed: own, position, density, owner, security, boss: bosses.includes(id) };
  });
  const discovered = [entrance, ...neighboursOf(links, entrance)];
  return { format: FORMAT, kind, seed, entrance, exit, discovered, repairs, settings, factions, zones, links };
}

/** A map of zones, as immutable data that is also its own file. `zoneOf` generates what lies inside each. */
export function galaxy(options?: GalaxyOptions): Galaxy {
  return withErrorContext('galaxy', () => {
    const { kind, seed, ...given } = readRecord(GALAXY_OPTIONS, options);
    return frozen(generate(kind, seed, resolveSettings(kind, given)));
  });
}

/** The zone that a run through it heads for: the exit, or else the quest giver's home. */
export function goalIn({ exit, factions, entrance }: Galaxy): number {
  return exit ?? factions.find(({ role }) => role === 'questGiver')?.home ?? entrance;
}
