import Delaunator from 'delaunator';
import type { Seed } from '../../input/seed.ts';
import { Random } from '../../math/random.ts';
import { distance } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Link } from '../types.ts';
import { islands } from './graph.ts';
import type { Site } from './scatter.ts';

/** The edges of the Delaunay graph, each list from the most wanted to the least. */
export interface Network {
  readonly links: readonly Link[];
  readonly spare: readonly Link[];
}

export const inOrder = (links: readonly Link[]): Link[] => links.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);

function delaunayEdges(sites: readonly Site[]): Link[] {
  const { triangles, halfedges } = new Delaunator(sites.flatMap(({ position }) => position));
  const edges: Link[] = [];
  halfedges.forEach((twin, edge) => {
    const [from, to] = [triangles[edge], triangles[edge % 3 === 2 ? edge - 2 : edge + 1]];
    if (twin < edge) edges.push([Math.min(from, to), Math.max(from, to)]);
  });
  // Sorted, so that the result does not depend on the order in which the library finds triangles.
  return inOrder(edges);
}

/** Prunes the longest edges, but never one of the minimum spanning tree, so the map stays connected. */
export function linkSites(seed: Seed, sites: readonly Site[], { map }: Settings): Network {
  const random = new Random(seed, 'galaxy links');
  const ranked = delaunayEdges(sites)
    .map((link) => {
      const [from, to] = link.map((zone) => sites[zone]);
      // Relative to the local spacing, or the sparse parts of the map would keep no loops.
      const length = distance(from.position, to.position) / (from.spacing + to.spacing);
      return { link, cost: length * (1 + map.disorder * random.between(-1, 1)) };
    })
    .sort((a, b) => a.cost - b.cost);
  const joined = islands(sites.length);
  let loops = Math.round(map.links * sites.length) - (sites.length - 1);
  const [links, spare]: Link[][] = [[], []];
  for (const { link } of ranked) (joined.join(link) || loops-- > 0 ? links : spare).push(link);
  return { links, spare };
}
