/** The route through a sector: its two ends, and the zones that cannot be avoided between them (cut vertices). */
import { best, indices, sum } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Link } from '../types.ts';
import { graphOf, islands, jumpsFrom, route } from './graph.ts';
import type { Network } from './links.ts';

export interface Passage {
  readonly links: readonly Link[];
  /** A shortest path from the entrance to the exit. */
  readonly way: readonly number[];
  /** The zones on that path in which a boss may stand. */
  readonly posts: readonly number[];
  /** The posts whose removal disconnects the entrance from the exit. */
  readonly chokepoints: readonly number[];
}

function survey(links: readonly Link[], { zones, sector }: Settings): Passage {
  const [graph, all] = [graphOf(zones, links), indices(zones)];
  const exit = best(all, (zone) => sum(jumpsFrom(graph, zone))) ?? 0;
  const fromExit = jumpsFrom(graph, exit);
  const entrance = best(all, (zone) => fromExit[zone]) ?? 0;
  const way = route(graph, entrance, exit);
  const posts = way.slice(sector.grace, -1);
  return { links, way, posts, chokepoints: posts.filter((zone) => jumpsFrom(graph, entrance, zone)[exit] < 0) };
}

/**
 * The links to cut so that every path leads through `post`. The two halves of the path grow outwards, best links first,
 * and any link that would join them is cut. Both stay linked to the post, so the map stays connected.
 */
function bypasses({ links, way }: Passage, post: number, zones: number): Link[] {
  const sides = islands(zones);
  way.forEach((zone, step) => step > 0 && zone !== post && way[step - 1] !== post && sides.join([way[step - 1], zone]));
  return links.filter((link) => {
    if (link.includes(post)) return false;
    const [from, to, near, far] = [link[0], link[1], way[0], way[way.length - 1]].map((zone) => sides.of(zone));
    if ((from === near && to === far) || (from === far && to === near)) return true;
    sides.join(link);
    return false;
  });
}

/** Where chokepoints are too few, cuts the fewest links that make more, and adds as many elsewhere. */
export function findPassage(network: Network, settings: Settings): Passage & { readonly isRepaired: boolean } {
  let passage = survey(network.links, settings);
  // A cut can move both ends, so survey again after each. Links are only removed here, so the loop terminates.
  while (passage.chokepoints.length < Math.min(settings.sector.bosses, passage.posts.length)) {
    const open = passage.posts.filter((post) => !passage.chokepoints.includes(post));
    const cuts = open.map((post) => bypasses(passage, post, settings.zones));
    const cut = new Set(best(cuts, ({ length }) => -length));
    passage = survey(
      passage.links.filter((link) => !cut.has(link)),
      settings,
    );
  }
  const isRepaired = passage.links !== network.links;
  const needed = Math.min(settings.sector.bosses, passage.chokepoints.length);
  for (const link of network.spare) {
    if (passage.links.length === network.links.length) break;
    const trial = survey([...passage.links, link], settings);
    if (trial.chokepoints.length >= needed) passage = trial;
  }
  return { ...passage, isRepaired };
}

/** Chokepoints as evenly spread along the way as they allow. */
export function placeBosses({ way, chokepoints }: Passage, wanted: number): number[] {
  const bosses: number[] = [];
  for (let boss = 1; boss <= wanted; boss++) {
    const free = chokepoints.filter((zone) => !bosses.includes(zone));
    const nearest = best(free, (zone) => -Math.abs(way.indexOf(zone) - ((way.length - 1) * boss) / wanted));
    if (nearest !== undefined) bosses.push(nearest);
  }
  return bosses;
}
