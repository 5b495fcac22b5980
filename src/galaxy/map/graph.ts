/** Distances and connection over links. */
import { indices } from '../measure.ts';
import type { Link } from '../types.ts';

/** For each zone, those one jump away. */
export type Graph = readonly (readonly number[])[];

export function graphOf(zones: number, links: readonly Link[]): Graph {
  const graph = indices(zones).map((): number[] => []);
  for (let index = 0; index < links.length; index++) {
    graph[links[index][0]].push(links[index][1]);
    graph[links[index][1]].push(links[index][0]);
  }
  return graph;
}

export function neighboursOf(links: readonly Link[], zone: number): number[] {
  const touching = links.filter((link) => link[0] === zone || link[1] === zone);
  return touching.map(([from, to]) => (from === zone ? to : from)).sort((a, b) => a - b);
}

/** The jumps from `start` to each zone without passing `closed`; −1 where there is no way. */
export function jumpsFrom(graph: Graph, start: number, closed = -1): number[] {
  const jumps = new Array<number>(graph.length).fill(-1);
  const queue = [start];
  jumps[start] = 0;
  for (let head = 0; head < queue.length; head++) {
    const zone = queue[head];
    const near = graph[zone];
    for (let index = 0; index < near.length; index++) {
      const next = near[index];
      if (jumps[next] >= 0 || next === closed) continue;
      jumps[next] = jumps[zone] + 1;
      queue.push(next);
    }
  }
  return jumps;
}

/** A shortest path, both ends included. */
export function route(graph: Graph, from: number, to: number): number[] {
  const left = jumpsFrom(graph, to);
  const way = [from];
  for (let zone = from; zone !== to; way.push(zone)) zone = graph[zone].filter((next) => left[next] < left[zone])[0];
  return way;
}

export interface Islands {
  /** The id of a zone's set, which is the same for any two zones that have been joined. */
  of(zone: number): number;
  /** False if they were joined already. */
  join(link: Link): boolean;
}

/** Union-find, with path halving. */
export function islands(zones: number): Islands {
  const parents = indices(zones);
  const of = (zone: number): number => {
    while (parents[zone] !== zone) zone = parents[zone] = parents[parents[zone]];
    return zone;
  };
  const join = ([from, to]: Link): boolean => {
    const [a, b] = [of(from), of(to)];
    parents[a] = b;
    return a !== b;
  };
  return { of, join };
}
