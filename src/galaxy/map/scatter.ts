/**
 * Weighted blue noise by sample elimination: Cem Yuksel, "Sample Elimination for Generating Poisson Disk
 * Sample Sets", Computer Graphics Forum 34(2), 2015.
 */
import { fbm } from '../../field/nodes/noises.ts';
import type { Seed } from '../../input/seed.ts';
import { Random } from '../../math/random.ts';
import { clamp } from '../../math/vector.ts';
import { lowest, valueAt } from '../curve.ts';
import { chance, inDisc, newSeed } from '../draw.ts';
import { indices, rounded, sum } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Point } from '../types.ts';

const HALF_HEIGHT = 500;
/** How many candidates share one bound on their weights. */
const BLOCK = 32;

export interface Site {
  readonly position: Point;
  readonly density: number;
  /** The relative distance to its neighbours. */
  readonly spacing: number;
}

/** White noise in the map's ellipse, thinned by rejection sampling to follow the density. */
function candidates(seed: Seed, { zones, map }: Settings): Site[] {
  const random = new Random(seed, 'galaxy sites');
  const noise = fbm({ seed: newSeed(random), frequency: map.frequency / HALF_HEIGHT, octaves: map.octaves });
  const [wanted, tightest] = [zones * map.candidates, lowest(map.spacing)];
  const sites: Site[] = [];
  while (sites.length < wanted) {
    const positions = indices(wanted).map((): Point => {
      const [x, y] = inDisc(random, HALF_HEIGHT);
      return [rounded(x * map.aspect, 100), rounded(y, 100)];
    });
    const triples = new Float32Array(3 * wanted);
    positions.forEach((position, index) => triples.set(position, 3 * index));
    noise.sample(triples).forEach((value, index) => {
      const density = rounded(clamp(0.5 + map.contrast * value, 0, 1), 1000);
      const spacing = valueAt(map.spacing, density);
      const isKept = chance(random, (tightest * tightest) / (spacing * spacing));
      if (isKept) sites.push({ position: positions[index], density, spacing });
    });
  }
  return sites.slice(0, wanted);
}

interface Crowding {
  readonly other: number;
  readonly weight: number;
}

/** For each site of a list sorted by x, those that crowd it. `scale` turns a spacing into the paper's 2·r_max. */
function crowding(sites: readonly Site[], scale: number): Crowding[][] {
  const crowds = sites.map((): Crowding[] => []);
  const widest = scale * Math.max(...sites.map(({ spacing }) => spacing));
  const [xs, ys] = [0, 1].map((axis) => Float64Array.from(sites, ({ position }) => position[axis]));
  sites.forEach((site, index) => {
    for (let other = index + 1; other < sites.length; other++) {
      const x = xs[other] - xs[index];
      if (x >= widest) break;
      const y = ys[other] - ys[index];
      if (y >= widest || y <= -widest) continue;
      const nearness = 1 - Math.sqrt(x * x + y * y) / ((scale * (site.spacing + sites[other].spacing)) / 2);
      if (nearness <= 0) continue;
      const fourth = nearness * nearness * nearness * nearness;
      crowds[index].push({ other, weight: fourth * fourth });
      crowds[other].push({ other: index, weight: fourth * fourth });
    }
  });
  return crowds;
}

function highestIn(values: Float64Array, start: number, end: number): number {
  let top = start;
  for (let index = start + 1; index < end; index++) if (values[index] > values[top]) top = index;
  return top;
}

/** Weights only fall, so a block's last known maximum bounds it, and few blocks need to be searched again. */
function heaviest(weights: Float64Array, bounds: Float64Array): number {
  for (;;) {
    const block = highestIn(bounds, 0, bounds.length);
    const top = highestIn(weights, block * BLOCK, Math.min((block + 1) * BLOCK, weights.length));
    if (weights[top] === bounds[block]) return top;
    bounds[block] = weights[top];
  }
}

/** The positions of the zones, from west to east. */
export function scatterSites(seed: Seed, settings: Settings): Site[] {
  const sites = candidates(seed, settings).sort((a, b) => a.position[0] - b.position[0]);
  // In the tightest packing, a site whose neighbours are d away takes an area of d²·√3/2.
  const area = Math.PI * HALF_HEIGHT * HALF_HEIGHT * settings.map.aspect;
  const meanSquare = sum(sites.map(({ spacing }) => spacing * spacing)) / sites.length;
  const crowds = crowding(sites, Math.sqrt((2 * area) / (Math.sqrt(3) * settings.zones * meanSquare)));
  const weights = Float64Array.from(crowds, (crowd) => sum(crowd.map(({ weight }) => weight)));
  const bounds = new Float64Array(Math.ceil(sites.length / BLOCK)).fill(Infinity);
  for (let left = sites.length; left > settings.zones; left--) {
    const worst = heaviest(weights, bounds);
    weights[worst] = -Infinity;
    for (const { other, weight } of crowds[worst]) weights[other] -= weight;
  }
  return sites.filter((_, index) => weights[index] > -Infinity);
}
