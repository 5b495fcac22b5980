/** Suns, gas giants and rocky bodies. A rocky body's 3D asset is its definition, which clients mesh. */
import { inDisc } from '../../../galaxy/draw.ts';
import { indices } from '../../../galaxy/measure.ts';
import type { GasBody, RockyBody } from '../../../galaxy/types.ts';
import { defineAsset, type Asset } from '../../../host/game/asset.ts';
import { sin } from '../../../math/portable.ts';
import { Random } from '../../../math/random.ts';
import { linearColor } from '../../../math/srgb.ts';
import type { Vector3 } from '../../../math/vector.ts';
import type { Pad } from '../../../planet/placed.ts';
import { planet } from '../../../planet/planet.ts';
import { short, toSvg } from './facets.ts';
import { globe } from './globe.ts';
import { toGltf } from './gltf.ts';

const DISC = '<clipPath id="disc"><circle r="1"/></clipPath>';
const LIMB = `<radialGradient id="limb"><stop offset=".55" stop-opacity="0"/><stop offset="1" stop-color="#050814" stop-opacity=".7"/></radialGradient><circle r="1" fill="url(#limb)"/>`;

function gasModel({ kind, colors, bands }: GasBody): string {
  let edge = 0;
  const stripes = bands.map(({ width, color }) => ({ north: (edge += 2 * width) - 1, color: linearColor(color) }));
  const banded = ([x, y, z]: Vector3): readonly number[] => {
    const height = y + 0.024 * (sin(7 * x + 9 * y) + sin(11 * z - 5 * y));
    return (stripes.find(({ north }) => height <= north) ?? stripes[stripes.length - 1]).color;
  };
  if (kind !== 'sun') return toGltf([globe('solid', banded)]);
  // Clients add the glow of a sun's light, so its surface is the darker tone, mottled and a little reddened.
  const dark = linearColor(colors[1]);
  const mottled = ([x, y, z]: Vector3): number[] => {
    const mottle = 0.62 + 0.16 * sin(17 * x + 3 * sin(13 * y)) * sin(15 * z + 3 * sin(11 * x));
    return banded([x, y, z]).map(
      (band, channel) => (mottle * (band + 3 * dark[channel])) / (channel === 0 ? 3.4 : 4.7),
    );
  };
  return toGltf([globe('light', mottled)]);
}

function gasPicture({ kind, colors: [pale, dark], bands }: GasBody): string {
  if (kind === 'sun') {
    const stops = `<stop stop-color="#fff"/><stop offset=".7" stop-color="${pale}"/><stop offset="1" stop-color="${dark}"/>`;
    return toSvg(`<radialGradient id="sun">${stops}</radialGradient><circle r="1" fill="url(#sun)"/>`);
  }
  let south = 1;
  const stripes = bands.map(({ width, color }) => {
    const stripe = `<path d="M-1-1H1V${short(south)}Q0 ${short(south + 0.2)} -1 ${short(south)}Z" fill="${color}"/>`;
    south -= 2 * width;
    return stripe;
  });
  return toSvg(`${DISC}<g clip-path="url(#disc)">${stripes.join('')}</g>${LIMB}`);
}

export const gasArt = (body: GasBody): Asset => defineAsset({ svg: gasPicture(body), gltf: gasModel(body) });

/** On a map it is an emblem, in the colours of its definition: craters if it is quiet, and rifts if it is active. */
export function rockyArt({ planet: switches }: RockyBody, pads: readonly Pad[]): Asset {
  const definition = planet({ ...switches, placed: { pads } });
  const { mid, low, high, sand, shore, crack } = definition.toJSON().palette;
  const random = new Random(switches.seed, 'emblem');
  const spot = (least: number, most: number, paint: string): string => {
    const [x, y] = inDisc(random, 0.95).map(short);
    return `<circle cx="${x}" cy="${y}" r="${short(random.between(least, most))}" ${paint}/>`;
  };
  const rift = `fill="none" stroke="${switches.material === 'ice' ? crack : shore}" stroke-width=".04"`;
  const marks = [
    ...indices(6).map((index) => spot(0.25, 0.5, `fill="${switches.aeolian && index % 2 ? sand : low}" opacity=".5"`)),
    ...indices(switches.active ? 4 : 11).map(() =>
      switches.active ? spot(0.7, 1.4, rift) : spot(0.05, 0.18, `fill="${low}" stroke="${high}" stroke-width=".03"`),
    ),
  ];
  const svg = toSvg(`${DISC}<circle r="1" fill="${mid}"/><g clip-path="url(#disc)">${marks.join('')}</g>${LIMB}`);
  return defineAsset({ svg, definition });
}
