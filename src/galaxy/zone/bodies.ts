/**
 * Makes a body from a mass. Its appearance comes from random streams keyed by zone and index, so it affects no other
 * draw.
 */
import type { Seed } from '../../input/seed.ts';
import { Random } from '../../math/random.ts';
import { parseHexColor } from '../../math/srgb.ts';
import { valueAt } from '../curve.ts';
import { chance, newSeed, pick, wholeWithin } from '../draw.ts';
import { indices, sum } from '../measure.ts';
import type { Settings } from '../settings.ts';
import type { Band, Body, GasBody, RockyBody } from '../types.ts';

type Tones = GasBody['colors'];

/** From the lightest suns to the heaviest. Each step doubles the mass. */
const SUN_TONES: readonly Tones[] = [
  ['#ffb27a', '#e0482a'],
  ['#ffd98f', '#f08a2c'],
  ['#fff7d6', '#ffc94d'],
  ['#f2f8ff', '#8fb8ff'],
];

const GIANT_TONES: readonly Tones[] = [
  ['#f0dfc0', '#a8683c'],
  ['#f3e6b8', '#bf9f5a'],
  ['#c9f0ee', '#4f9fb0'],
  ['#9dbcf5', '#2f4aa8'],
  ['#ecd0e6', '#8a5596'],
  ['#dbe8bd', '#668a5c'],
];

function mixTones(light: readonly number[], dark: readonly number[], share: number): string {
  const byte = (channel: number): number =>
    Math.round(255 * (light[channel] + (dark[channel] - light[channel]) * share));
  return `#${((byte(0) << 16) | (byte(1) << 8) | byte(2)).toString(16).padStart(6, '0')}`;
}

/** Alternately light and dark, like the zones and belts of Jupiter. */
function drawBands(random: Random, tones: Tones, { bodies }: Settings): Band[] {
  const widths = indices(wholeWithin(random, bodies.bands)).map(() => random.between(1, 3));
  const [light, dark] = tones.map(parseHexColor);
  return widths.map((width, band) => ({
    width: width / sum(widths),
    color: mixTones(light, dark, ((band % 2) + random.between(0, 1)) / 2),
  }));
}

function drawPlanet(random: Random, { planets }: Settings): RockyBody['planet'] {
  return {
    seed: newSeed(random),
    material: chance(random, planets.ice) ? 'ice' : 'rock',
    active: chance(random, planets.active),
    eroded: chance(random, planets.eroded),
    aeolian: chance(random, planets.aeolian),
  };
}

export function makeBody(zoneSeed: Seed, index: number, orbit: number, mass: number, settings: Settings): Body {
  const { bodies } = settings;
  const well = { depth: valueAt(bodies.wellDepth, mass), reach: valueAt(bodies.wellReach, mass) };
  const radius = valueAt(bodies.radius, mass);
  if (mass < bodies.gasGiant) {
    const planet = drawPlanet(new Random(zoneSeed, `planet ${index}`), settings);
    return { kind: mass < bodies.planet ? 'planetoid' : 'planet', orbit, radius, mass, well, planet };
  }
  const random = new Random(zoneSeed, `bands ${index}`);
  const sunTones = SUN_TONES.findLast((_, step) => mass >= bodies.sun * (1 << step));
  const [light, dark] = sunTones ?? pick(random, GIANT_TONES);
  const bands = drawBands(random, [light, dark], settings);
  return { kind: sunTones ? 'sun' : 'gasGiant', orbit, radius, mass, well, colors: [light, dark], bands };
}
