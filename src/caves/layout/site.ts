/** What an operator knows of the stratum that it shapes. */
import type { Seed } from '../../input/seed.ts';
import { cos, sin } from '../../math/portable.ts';
import { Random } from '../../math/random.ts';
import type { Vector3 } from '../../math/vector.ts';
import type { Network } from './network.ts';

export interface Site {
  readonly seed: Seed;
  /** Sets this use of the seed apart from every other. */
  readonly salt: string;
  readonly top: number;
  readonly bottom: number;
  /** The heights between which a link's centre line keeps its bore clear of the seals. */
  readonly low: number;
  readonly high: number;
  /** The point on the spine where every chain of links ends. */
  readonly hub: Vector3;
  readonly arrival: Vector3;
  readonly departure: Vector3;
  /** The height of the water's surface. */
  readonly water?: number;
  readonly networks: readonly Network[];
}

export function salted<Place extends Pick<Site, 'seed' | 'salt'>>(site: Place, use: string): Place {
  return { ...site, salt: `${site.salt}/${use}` };
}

export function streamOf({ seed, salt }: Pick<Site, 'seed' | 'salt'>, ...use: (string | number)[]): Random {
  return new Random(seed, `${salt}/${use.join()}`);
}

/** A whole number whose mean is `mean`. */
export function drawCount(random: Random, mean: number): number {
  return Math.floor(mean + random.between(0, 1));
}

/** A level unit vector, from its bearing in radians. */
export function heading(bearing: number): Vector3 {
  return [cos(bearing), 0, sin(bearing)];
}

export function drawHeading(random: Random): Vector3 {
  const [x, z] = random.unitVector(2);
  return [x, 0, z];
}

export function atHeight([x, , z]: Vector3, y: number): Vector3 {
  return [x, y, z];
}

export function raised([x, y, z]: Vector3, rise: number): Vector3 {
  return [x, y + rise, z];
}
