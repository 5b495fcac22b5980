/** Divides a system's mass among a centre and orbiters, before anything has a position. */
import { pow } from '../../math/portable.ts';
import type { Random } from '../../math/random.ts';
import { valueAt } from '../curve.ts';
import { chance, wholeWithin, within } from '../draw.ts';
import { indices, sum } from '../measure.ts';
import type { Settings } from '../settings.ts';

/** What travels on one orbit. `mass` is that of the whole, and shares are parts of it. */
export type Group = { readonly mass: number } & (
  | { readonly form: 'lone' }
  | { readonly form: 'rosette'; readonly size: number }
  | { readonly form: 'satellites'; readonly shares: readonly number[] }
  | { readonly form: 'binary'; readonly share: number }
  | { readonly form: 'belt'; readonly width: number }
);

export interface Plan {
  readonly centre: Group;
  /** From the inside out. */
  readonly orbiters: readonly Group[];
}

/** Turns a lone body into something else, or leaves it. */
type Pass = (random: Random, mass: number, systems: Settings['systems']) => Group | false;

const rosette: Pass = (random, mass, systems) =>
  chance(random, systems.rosette) && { form: 'rosette', mass, size: wholeWithin(random, systems.rosetteSize) };

const satellites: Pass = (random, mass, systems) =>
  chance(random, valueAt(systems.satellites, mass)) && {
    form: 'satellites',
    mass,
    shares: indices(wholeWithin(random, systems.satelliteCount)).map(() => within(random, systems.satelliteMass)),
  };

const binary: Pass = (random, mass, systems) =>
  chance(random, systems.binary) && { form: 'binary', mass, share: within(random, systems.binaryMass) };

const belt: Pass = (random, mass, systems) =>
  chance(random, systems.belt) && { form: 'belt', mass, width: within(random, systems.beltWidth) };

/** With `needsPlanet`, the innermost orbiter is a lone planet, for a station to serve. */
export function planSystem(random: Random, mass: number, needsPlanet: boolean, { systems, bodies }: Settings): Plan {
  const rest = mass * (1 - within(random, systems.centralMass));
  const weights = indices(wholeWithin(random, systems.orbiters)).map(() =>
    pow(random.between(0.15, 1), systems.unevenness),
  );
  const masses = weights.map((weight) => (rest * weight) / sum(weights));
  if (needsPlanet && !(masses[0] >= bodies.planet && masses[0] < bodies.gasGiant))
    masses[0] = Math.min(random.between(bodies.planet, bodies.gasGiant), mass / 4);

  const orbiters = masses.map((share): Group => ({ form: 'lone', mass: share }));
  for (const pass of [rosette, satellites, binary, belt]) {
    for (let at = needsPlanet ? 1 : 0; at < orbiters.length; at++) {
      if (orbiters[at].form === 'lone') orbiters[at] = pass(random, masses[at], systems) || orbiters[at];
    }
  }
  const left = mass - sum(masses);
  return { centre: binary(random, left, systems) || { form: 'lone', mass: left }, orbiters };
}
