/** What follows from a run's seed: its galaxy, and where the fixtures of each zone are at any step. */
import { STEPS_A_SECOND } from '../../contract/limits.ts';
import { galaxy, goalIn } from '../../galaxy/galaxy.ts';
import { graphOf, route, type Graph } from '../../galaxy/map/graph.ts';
import type { Galaxy, Orbit, Zone } from '../../galaxy/types.ts';
import { zoneOf } from '../../galaxy/zone.ts';
import { orbitPositions } from '../../galaxy/zone/orbits.ts';
import { arena } from './arena.ts';
import type { Moving, Run, ZoneState } from './state.ts';
import { COMBAT, FLIGHT, MINING } from './tuning.ts';

/** A zone's fixtures take their ids from a block of its own, so no order or selection outlasts a jump. */
export const IDS_IN_ZONE = 4096;
export const FIRST_FREE_ID = 2048 * IDS_IN_ZONE;

export interface Landmark extends Moving {
  readonly id: number;
  readonly kind: 'body' | 'station' | 'deposit' | 'wormhole';
  /** Its index among the fixtures of its kind. */
  readonly index: number;
  readonly radius: number;
  /** The distance from its centre that pilots keep. */
  readonly berth: number;
  /** The orbit that carries it; −1 for one that stands still. */
  readonly orbit: number;
}

/** Gravity at a distance d is peak · (1 − (d / reach)²)², which clients know as a smooth splat. */
export interface Well {
  readonly body: Landmark;
  readonly peak: number;
  readonly reach: number;
}

export interface Place {
  readonly zone: Zone;
  readonly orbits: readonly Orbit[];
  /** Where each orbit is. */
  readonly points: readonly Moving[];
  readonly landmarks: readonly Landmark[];
  readonly bodies: readonly Landmark[];
  readonly suns: readonly Landmark[];
  readonly deposits: readonly Landmark[];
  readonly wells: readonly Well[];
}

interface Atlas {
  readonly galaxy: Galaxy;
  readonly graph: Graph;
  readonly places: Map<number, Place & { age: number; readonly scratch: readonly Float64Array[] }>;
}

const atlases = new WeakMap<Run, Atlas>();

function atlasOf(run: Run): Atlas {
  let atlas = atlases.get(run);
  if (!atlas) {
    const made = run.kind === 'arena' ? arena() : galaxy({ kind: run.kind, seed: run.seed });
    atlases.set(run, (atlas = { galaxy: made, graph: graphOf(made.zones.length, made.links), places: new Map() }));
  }
  return atlas;
}

export const galaxyOf = (run: Run): Galaxy => atlasOf(run).galaxy;

/** The zone where the run is won. */
export const goalOf = (run: Run): number => goalIn(galaxyOf(run));

/** The zones still to pass on the way to the goal. */
export const wayFrom = (run: Run, zone: number): number[] => route(atlasOf(run).graph, zone, goalOf(run)).slice(1);

function layOut(zone: Zone): Place {
  const orbits = [...zone.orbits];
  const landmarks: Landmark[] = [];
  const add = (kind: Landmark['kind'], index: number, radius: number, orbit: number, room = 0): Landmark => {
    const id = zone.id * IDS_IN_ZONE + landmarks.length;
    const [x, y] = kind === 'wormhole' ? zone.exits[index].position : [0, 0];
    return landmarks[landmarks.push({ x, y, vx: 0, vy: 0, id, kind, index, radius, berth: radius + room, orbit }) - 1];
  };
  const bodies = zone.bodies.map(({ kind, radius, orbit }, index) =>
    add('body', index, radius, orbit, FLIGHT.bodyBerth + (kind === 'sun' ? COMBAT.corona : 0)),
  );
  zone.stations.forEach(({ radius, orbit }, index) => add('station', index, radius, orbit));
  zone.exits.forEach(({ radius }, index) => add('wormhole', index, radius, -1));
  const deposits: Landmark[] = [];
  for (const { orbit, inner, outer, period } of zone.belts) {
    for (let index = 0; index < MINING.depositsInBelt; index++) {
      const phase = (2 * Math.PI * index) / MINING.depositsInBelt;
      const own = orbits.push({ parent: orbit, distance: (inner + outer) / 2, period, phase }) - 1;
      deposits.push(add('deposit', deposits.length, MINING.depositRadius, own));
    }
  }
  const wells = zone.bodies.map(({ radius, well: { depth, reach } }, index) => {
    const atSurface = 1 - (radius * radius) / (reach * reach);
    return { body: bodies[index], peak: depth / (atSurface * atSurface), reach };
  });
  const suns = bodies.filter(({ index }) => zone.bodies[index].kind === 'sun');
  const points = orbits.map(() => ({ x: 0, y: 0, vx: 0, vy: 0 }));
  return { zone, orbits, points, landmarks, bodies, suns, deposits, wells };
}

export function copyMotion(to: Moving, { x, y, vx, vy }: Moving): void {
  to.x = x;
  to.y = y;
  to.vx = vx;
  to.vy = vy;
}

/** A zone at its age. The same objects are moved for the next age that is asked for. */
export function placeOf(run: Run, { id, age }: Pick<ZoneState, 'id' | 'age'>): Place {
  const { galaxy, places } = atlasOf(run);
  let place = places.get(id);
  if (!place) {
    const laid = layOut(zoneOf(galaxy, id));
    const scratch = [0, 1].map(() => new Float64Array(2 * laid.orbits.length));
    places.set(id, (place = { ...laid, age: NaN, scratch }));
  }
  if (place.age === age) return place;
  place.age = age;
  const { orbits, points, scratch } = place;
  const now = orbitPositions(orbits, age / STEPS_A_SECOND, scratch[0]);
  const next = orbitPositions(orbits, (age + 1) / STEPS_A_SECOND, scratch[1]);
  points.forEach((point, orbit) => {
    point.x = now[2 * orbit];
    point.y = now[2 * orbit + 1];
    point.vx = (next[2 * orbit] - point.x) * STEPS_A_SECOND;
    point.vy = (next[2 * orbit + 1] - point.y) * STEPS_A_SECOND;
  });
  for (const landmark of place.landmarks) if (landmark.orbit >= 0) copyMotion(landmark, points[landmark.orbit]);
  return place;
}

export function landmarkIn({ zone, landmarks }: Place, id: number): Landmark | undefined {
  return landmarks[id - zone.id * IDS_IN_ZONE];
}
