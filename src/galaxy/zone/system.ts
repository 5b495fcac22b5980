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

/** One body of a group: its mass and its distance from the group's centre. */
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

/** The room that a group takes. */
interface Ring {
  /** Half its width. */
  readonly extent: number;
  /** How many points of it are taken. */
  readonly copies: number;
  readonly bodies: number;
}

function ringOf(group: Group, settings: Settings): Ring {
  const members = membersOf(group, settings);
  const copies = group.form === 'rosette' ? group.size : 1;
  let extent = group.form === 'belt' ? group.width / 2 : 0;
  for (const { mass, distance } of members) extent = Math.max(extent, distance + valueAt(settings.bodies.radius, mass));
  return { extent, copies, bodies: copies * members.length };
}

/** The distances of the rings when packed tight, and the room that they and the last gap take. */
function measure(
  centre: Ring,
  rings: readonly Ring[],
  { systems: { gap } }: Settings,
): { distances: number[]; reach: number } {
  let reach = centre.extent + gap;
  const distances = rings.map(({ extent, copies }) => {
    const crowded = copies > 1 ? (extent + gap / 2) / sin(Math.PI / copies) : 0;
    const distance = Math.max(reach + extent, crowded);
    reach = distance + extent + gap;
    return distance;
  });
  return { distances, reach };
}

/** Merges the outermost orbiters into the centre until the rest fit. The first `kept` of them always stay. */
export function fitPlan(plan: Plan, radius: number, mostBodies: number, kept: number, settings: Settings): Plan {
  let { centre } = plan;
  const rings = plan.orbiters.map((group) => ringOf(group, settings));
  for (;;) {
    const middle = ringOf(centre, settings);
    const count = middle.bodies + sum(rings.map(({ bodies }) => bodies));
    if (count <= mostBodies && measure(middle, rings, settings).reach <= radius) break;
    if (rings.length <= kept) {
      centre = { form: 'lone', mass: centre.mass };
      break;
    }
    rings.pop();
    centre = { ...centre, mass: centre.mass + plan.orbiters[rings.length].mass };
  }
  return { centre, orbiters: plan.orbiters.slice(0, rings.length) };
}

const periodAt = (distance: number, { systems }: Settings): number =>
  systems.period * pow(distance / 100, systems.periodPower);

function addMembers(sky: Sky, random: Random, group: Group, parent: number, settings: Settings): void {
  const members = membersOf(group, settings);
  const facing = angle(random);
  members.forEach(({ mass, distance }, index) => {
    if (distance === 0) return void sky.masses.push({ orbit: parent, mass });
    // The bodies of a binary lie on opposite sides of their barycentre, and their separation sets their period.
    const isBinary = group.form === 'binary';
    const period = periodAt(isBinary ? members[0].distance + members[1].distance : distance, settings);
    const phase = isBinary ? facing + index * Math.PI : angle(random);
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
  const rings = plan.orbiters.map((group) => ringOf(group, settings));
  const { distances, reach } = measure(ringOf(plan.centre, settings), rings, settings);
  addMembers(sky, random, plan.centre, parent, settings);
  plan.orbiters.forEach((group, ring) => {
    const distance = distances[ring] + ((radius - reach) * (ring + random.between(0.5, 1))) / distances.length;
    const [{ extent, copies }, period, first] = [rings[ring], periodAt(distance, settings), angle(random)];
    if (group.form === 'belt') {
      sky.belts.push({ orbit: parent, inner: distance - extent, outer: distance + extent, period, mass: group.mass });
      return;
    }
    for (const copy of indices(copies)) {
      const phase = first + (2 * Math.PI * copy) / copies;
      if (group.form !== 'binary') sky.primaries.push({ body: sky.masses.length, extent, isAlone: copies === 1 });
      addMembers(sky, random, group, sky.orbits.push({ parent, distance, period, phase }) - 1, settings);
    }
  });
}
