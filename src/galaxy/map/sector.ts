/** Lays out a sector: the way through it, its bosses and its corporations. */
import type { Seed } from '../../input/seed.ts';
import { Random } from '../../math/random.ts';
import { shuffled, wholeWithin, within } from '../draw.ts';
import { best, indices, rounded } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Faction } from '../types.ts';
import { findPassage, placeBosses } from './chokepoints.ts';
import { CORPORATIONS } from './factions.ts';
import { graphOf, jumpsFrom } from './graph.ts';
import type { Network } from './links.ts';
import type { Layout } from './territory.ts';

function drawRelations(seed: Seed, { corporations, relations }: Settings['sector']): number[][] {
  const random = new Random(seed, 'galaxy relations');
  const table = indices(corporations).map(() => new Array<number>(corporations).fill(1));
  for (let a = 0; a < corporations; a++) {
    for (let b = 0; b < a; b++) table[a][b] = table[b][a] = rounded(within(random, relations), 100);
  }
  return table;
}

export function layOutSector(seed: Seed, network: Network, settings: Settings): Layout {
  const { sector, zones, influence: scale } = settings;
  const passage = findPassage(network, settings);
  const { links, way } = passage;
  const [entrance, exit] = [way[0], way[way.length - 1]];
  const bosses = placeBosses(passage, sector.bosses);

  const random = new Random(seed, 'galaxy corporations');
  const [graph, relations] = [graphOf(zones, links), drawRelations(seed, sector)];
  const taken = new Set([entrance, exit, ...bosses]);
  // Homes keep away from the entrance as they do from each other, which gives the player a quiet start.
  const rivals = [jumpsFrom(graph, entrance)];
  const drawn = shuffled(random, CORPORATIONS).slice(0, sector.corporations);
  const factions = drawn.map(({ name, color, standing, tastes }, id): Faction => {
    const free = indices(zones).filter((zone) => !taken.has(zone));
    const tried = shuffled(random, free).slice(0, sector.homeTries);
    const home = best(tried, (zone) => Math.min(...rivals.map((jumps) => jumps[zone]))) ?? tried[0];
    taken.add(home);
    rivals.push(jumpsFrom(graph, home));
    const influence = Math.ceil(wholeWithin(random, sector.reach) * scale);
    return { id, name, color, role: 'corporation', home, influence, relations: relations[id], standing, tastes };
  });
  return { links, factions, entrance, exit, bosses, repairs: passage.isRepaired ? ['chokepoints'] : [] };
}
