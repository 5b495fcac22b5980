/**
 * Gives a planned system its orbits. Each orbiter and all that goes with it keeps to a ring of its own, and
 * bodies that share a ring share a period, so no two can ever meet.
 */
import { pow, sin } from '../../math/portable.ts';
import type { Random } from '../../math/random.ts';
import { valueAt } from '../curve.ts';
import { angle } from '../draw.ts';
import { indices, sum } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Belt, Orbit } from '../types.ts';
import type { Group, Plan } from './plan.ts';

/** A body that orbits the centre of its system directly, and so has Lagrange points. */
export interface Primary {
  readonly body: number;
  /** Half the width of its ring, moons included. */
  readonly extent: number;
  readonly isAlone: boolean;
}

/** The lists that the systems of a zone add to. */
export interface Sky {
  readonly orbits: Orbit[];
  readonly masses: { readonly orbit: number; readonly mass: number }[];
  readonly belts: Belt[];
  readonly primaries: Primary[];
}

/** A body's place within its group. */
interface Member {
  readonly mass: number;
  readonly distance: number;
}

/** What stands at one point of a ring. A rosette has several such points. */
function membersOf(group: Group, { bodies, systems }: Settings): Member[] {
  const radius = (mass: number): number => valueAt(bodies.radius, mass);
  switch (group.form) {
    case 'belt':
      return [];
    case 'lone':
      return [{ mass: group.mass, distance: 0 }];
    case 'rosette':
      return [{ mass: group.mass / group.size, distance: 0 }];
    case 'binary': {
      const [heavy, light] = [group.mass * (1 - group.share), group.mass * group.share];
      const apart = radius(heavy) + radius(light) + systems.moonGap;
      return [
        { mass: heavy, distance: apart * group.share },
        { mass: light, distance: apart * (1 - group.share) },
      ];
    }
    case 'satellites': {
      const host = { mass: group.mass * (1 - sum(group.shares)), distance: 0 };
      let edge = radius(host.mass);
      const moons = group.shares.map((share): Member => {
        const mass = group.mass * share;
        edge += systems.moonGap + 2 * radius(mass);
        return { mass, distance: edge - radius(mass) };
      });
      return [host, ...moons];
    }
  }
}

function extentOf(group: Group, settings: Settings): number {
  if (group.form === 'belt') return group.width / 2;
  const members = membersOf(group, settings);
  return Math.max(...members.map(({ mass, distance }) => distance + valueAt(settings.bodies.radius, mass)));
}

const copiesOf = (group: Group): number => (group.form === 'rosette' ? group.size : 1);

/** The distances of the rings when packed tight, and the room that they and the last gap take. */
function measure({ centre, orbiters }: Plan, settings: Settings): { distances: number[]; reach: number } {
  const { gap } = settings.systems;
  let reach = extentOf(centre, settings) + gap;
  const distances = orbiters.map((group) => {
    const extent = extentOf(group, settings);
    const crowded = group.form === 'rosette' ? (extent + gap / 2) / sin(Math.PI / group.size) : 0;
    const distance = Math.max(reach + extent, crowded);
    reach = distance + extent + gap;
    return distance;
  });
  return { distances, reach };
}

/** Returns the outermost orbiters to the centre until the rest fit. The first `kept` of them always stay. */
export function fitPlan(plan: Plan, radius: number, mostBodies: number, kept: number, settings: Settings): Plan {
  const { centre, orbiters } = plan;
  const count = sum([centre, ...orbiters].map((group) => copiesOf(group) * membersOf(group, settings).length));
  if (count <= mostBodies && measure(plan, settings).reach <= radius) return plan;
  if (orbiters.length <= kept) return { centre: { form: 'lone', mass: centre.mass }, orbiters };
  const heavier = { ...centre, mass: centre.mass + orbiters[orbiters.length - 1].mass };
  return fitPlan({ centre: heavier, orbiters: orbiters.slice(0, -1) }, radius, mostBodies, kept, settings);
}

const periodAt = (distance: number, { systems }: Settings): number =>
  systems.period * pow(distance / 100, systems.periodPower);

function addMembers(sky: Sky, random: Random, group: Group, parent: number, settings: Settings): void {
  const members = membersOf(group, settings);
  const facing = angle(random);
  members.forEach(({ mass, distance }, place) => {
    if (distance === 0) return void sky.masses.push({ orbit: parent, mass });
    // Twins face each other across their barycentre, at the period of the distance between them.
    const isTwin = group.form === 'binary';
    const period = periodAt(isTwin ? members[0].distance + members[1].distance : distance, settings);
    const phase = isTwin ? facing + place * Math.PI : angle(random);
    sky.masses.push({ orbit: sky.orbits.push({ parent, distance, period, phase }) - 1, mass });
  });
}

/** Adds a plan that fits `radius` around the orbit `parent`, with the room to spare shared out among the gaps. */
export function addSystem(
  sky: Sky,
  random: Random,
  plan: Plan,
  parent: number,
  radius: number,
  settings: Settings,
): void {
  const { distances, reach } = measure(plan, settings);
  addMembers(sky, random, plan.centre, parent, settings);
  plan.orbiters.forEach((group, ring) => {
    const distance = distances[ring] + ((radius - reach) * (ring + random.between(0.5, 1))) / distances.length;
    const [period, extent, first] = [periodAt(distance, settings), extentOf(group, settings), angle(random)];
    if (group.form === 'belt') {
      sky.belts.push({ orbit: parent, inner: distance - extent, outer: distance + extent, period, mass: group.mass });
      return;
    }
    for (const copy of indices(copiesOf(group))) {
      const phase = first + (2 * Math.PI * copy) / copiesOf(group);
      if (group.form !== 'binary')
        sky.primaries.push({ body: sky.masses.length, extent, isAlone: copiesOf(group) === 1 });
      addMembers(sky, random, group, sky.orbits.push({ parent, distance, period, phase }) - 1, settings);
    }
  });
}
