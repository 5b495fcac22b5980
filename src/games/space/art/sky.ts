/** The backdrop: stars, and a band of dust. */
import { indices } from '../../../galaxy/measure.ts';
import { defineAsset } from '../../../host/game/asset.ts';
import { exp, sin } from '../../../math/portable.ts';
import { Random } from '../../../math/random.ts';
import { linearColor } from '../../../math/srgb.ts';
import { dot, normalized, scaled, vectorAt } from '../../../math/vector.ts';
import { remembered, short, toSvg } from './facets.ts';
import { globe } from './globe.ts';
import { toGltf, type Primitive } from './gltf.ts';

const TINTS = ['#ffffff', '#bcd2ff', '#ffe2b8', '#9fb4ff'];
/** How many stars there are of each size in pixels. */
const STARS = [
  [3200, 1.8],
  [700, 2.6],
  [90, 4],
];
const BAND_AXIS = normalized([0.55, 0.6, 0.58]);

function dust(): Primitive {
  const [night, violet, teal] = ['#04060d', '#231a45', '#0c2c44'].map(linearColor);
  return globe('light', (position) => {
    const [x, y, z] = position;
    const off = dot(position, BAND_AXIS) + 0.12 * sin(4 * x + 2 * z);
    const [glow, hue] = [exp(-7 * off * off) * (0.7 + 0.3 * sin(5 * z - 3 * y)), 0.5 + 0.5 * sin(3 * x - 2 * z + y)];
    return night.map((base, channel) => base + glow * (hue * violet[channel] + (1 - hue) * teal[channel]));
  });
}

export const skyArt = remembered(() => {
  const random = new Random(1, 'stars');
  const layers = STARS.map(([count, pointSize]): Primitive => {
    const positions = indices(count).map(() => scaled(vectorAt(random.unitVector(3), 0), 0.9));
    const colors = indices(count).map((star) => scaled(linearColor(TINTS[star % 4]), random.between(0.15, 0.9)));
    return { positions, colors, pointSize, finish: 'light' };
  });
  const dots = indices(420).map((star) => {
    const [x, y, opacity] = [random.between(-1, 1), random.between(-1, 1), random.between(0.15, 0.7)].map(short);
    return `<circle cx="${x}" cy="${y}" r="${star % 9 ? 0.0011 : 0.002}" fill="${TINTS[star % 4]}" opacity="${opacity}"/>`;
  });
  return defineAsset({ svg: toSvg(dots.join('')), gltf: toGltf([dust(), ...layers]) });
});
