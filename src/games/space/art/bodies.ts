/** Suns, gas giants and rocky bodies. A rocky body's 3D asset is its definition, which clients mesh. */
import { inDisc } from '../../../galaxy/draw.ts';
import { indices, polar } from '../../../galaxy/measure.ts';
import type { GasBody, RockyBody } from '../../../galaxy/types.ts';
import { defineAsset, type Asset } from '../../../host/asset.ts';
import { sin } from '../../../math/portable.ts';
import { Random } from '../../../math/random.ts';
import { linearColor } from '../../../math/srgb.ts';
import { clamp, type Vector3 } from '../../../math/vector.ts';
import type { Pad } from '../../../planet/placed.ts';
import { planet } from '../../../planet/planet.ts';
import { lathe, short, solid, toSvg } from './facets.ts';
import { toGltf } from './gltf.ts';

const [RINGS, SIDES] = [40, 48];
const DISC = '<clipPath id="disc"><circle r="1"/></clipPath>';
const LIMB = `<radialGradient id="limb"><stop offset=".55" stop-opacity="0"/><stop offset="1" stop-color="#050814" stop-opacity=".7"/></radialGradient><circle r="1" fill="url(#limb)"/>`;

function bandAt({ bands }: GasBody, share: number): string {
  let edge = 0;
  return (bands.find(({ width }) => (edge += width) >= share) ?? bands[bands.length - 1]).color;
}

function gasModel(body: GasBody): string {
  const profile = indices(RINGS + 1).map((ring) => polar(1, Math.PI * (1 - ring / RINGS)));
  const positions = lathe(profile, SIDES, solid('#ffffff')).flatMap(({ corners }) => corners);
  const isSun = body.kind === 'sun';
  const pale = linearColor(body.colors[0]);
  const colorAt = ([x, y, z]: Vector3): number[] => {
    const swirl = 0.012 * (sin(7 * x + 9 * y) + sin(11 * z - 5 * y));
    const band = linearColor(bandAt(body, clamp((y + 1) / 2 + swirl, 0, 1)));
    return isSun ? band.map((channel, index) => (channel + 2 * pale[index]) / 3) : band;
  };
  const shading = isSun ? ({ finish: 'light' } as const) : ({ finish: 'solid', normals: positions } as const);
  return toGltf([{ positions, colors: positions.map(colorAt), ...shading }]);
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
    ...indices(6).map((place) => spot(0.25, 0.5, `fill="${switches.aeolian && place % 2 ? sand : low}" opacity=".5"`)),
    ...indices(switches.active ? 4 : 11).map(() =>
      switches.active ? spot(0.7, 1.4, rift) : spot(0.05, 0.18, `fill="${low}" stroke="${high}" stroke-width=".03"`),
    ),
  ];
  const svg = toSvg(`${DISC}<circle r="1" fill="${mid}"/><g clip-path="url(#disc)">${marks.join('')}</g>${LIMB}`);
  return defineAsset({ svg, definition });
}
