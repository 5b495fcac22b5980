/** Makes a body of a mass. Looks come from streams keyed by zone and index, so they move nothing else. */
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

function mixTones([light, dark]: Tones, share: number): string {
  const [from, to] = [parseHexColor(light), parseHexColor(dark)];
  const bytes = indices(3).map((channel) => Math.round(255 * (from[channel] + (to[channel] - from[channel]) * share)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** Light and dark by turns, as the zones and belts of Jupiter are. */
function drawBands(random: Random, tones: Tones, { bodies }: Settings): Band[] {
  const widths = indices(wholeWithin(random, bodies.bands)).map(() => random.between(1, 3));
  return widths.map((width, band) => ({
    width: width / sum(widths),
    color: mixTones(tones, ((band % 2) + random.between(0, 1)) / 2),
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
  const common = { orbit, radius: valueAt(bodies.radius, mass), mass, well };
  if (mass < bodies.gasGiant) {
    const planet = drawPlanet(new Random(zoneSeed, `planet ${index}`), settings);
    return { kind: mass < bodies.planet ? 'planetoid' : 'planet', ...common, planet };
  }
  const random = new Random(zoneSeed, `bands ${index}`);
  const sunTones = SUN_TONES.findLast((_, step) => mass >= bodies.sun * (1 << step));
  const [light, dark] = sunTones ?? pick(random, GIANT_TONES);
  const bands = drawBands(random, [light, dark], settings);
  return { kind: sunTones ? 'sun' : 'gasGiant', ...common, colors: [light, dark], bands };
}
