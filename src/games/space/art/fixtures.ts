/** Stations, wormholes, ore, and the small things that come and go. */
import { inDisc } from '../../../galaxy/draw.ts';
import { indices, polar } from '../../../galaxy/measure.ts';
import type { Belt } from '../../../galaxy/types.ts';
import { defineAsset, type Asset } from '../../../host/game/asset.ts';
import { Random } from '../../../math/random.ts';
import { addScaled, scaled, type Vector3 } from '../../../math/vector.ts';
import {
  assetOf,
  bent,
  gltfOf,
  laid,
  lathe,
  light,
  loft,
  moved,
  remembered,
  ringOf,
  short,
  slab,
  solid,
  svgOf,
  toSvg,
  type Facet,
  type Paint,
} from './facets.ts';
import { DARK, GLASS, PLATE, STEEL } from './ships.ts';

const ORE = light('#5dffc8');
const STONES = ['#7d7368', '#5f5954', '#978a79'];
const STONES_IN_BELT = 360;

// prettier-ignore
const wheel = (color: string): Facet[] => [
  ...lathe([[0, 0.74], [0.09, 0.79], [0.09, 0.86], [0.09, 0.93], [0.03, 1], [-0.03, 1], [-0.09, 0.93], [-0.09, 0.79], [0, 0.74]], 12,
    STEEL, PLATE, solid(color), PLATE, light('#ffe2a1'), STEEL, DARK, STEEL),
  ...ringOf(3, slab([[0.1, 0.05], [0.78, 0.05], [0.78, -0.05], [0.1, -0.05]], [-0.03, 0.04], STEEL)),
  ...ringOf(3, slab([[0.28, 0.07], [0.64, 0.2], [0.64, -0.2], [0.28, -0.07]], [-0.01, 0.01], solid('#2f55a4')), Math.PI / 3),
  ...lathe([[-0.6, 0], [-0.2, 0.12], [-0.12, 0.26], [0.12, 0.26], [0.2, 0.2], [0.3, 0.08], [0.75, 0]], 6, STEEL, DARK, PLATE, GLASS, solid(color), PLATE),
];

/** A station as it stands on its planet, with the ground at y = 0. */
// prettier-ignore
const outpost = (color: string): Facet[] => [
  ...lathe([[-0.2, 0.62], [0.1, 0.56], [0.16, 0.54], [0.21, 0.53], [0.36, 0.42], [0.46, 0.24], [0.5, 0]], 10, STEEL, solid(color), light('#ffe2a1'), PLATE, PLATE, GLASS),
  ...ringOf(3, [
    ...slab([[0.4, 0.06], [0.9, 0.06], [0.9, -0.06], [0.4, -0.06]], [-0.2, 0.11], STEEL),
    ...moved(lathe([[-0.2, 0.22], [0.14, 0.2], [0.18, 0.2], [0.27, 0.13], [0.29, 0]], 8, PLATE, light('#ffe2a1'), solid(color), PLATE), [0.95, 0, 0]),
  ], Math.PI / 6),
  ...moved(lathe([[-0.2, 0.12], [0.85, 0.05], [0.92, 0.17], [1, 0.19], [1.05, 0.03], [1.45, 0.008], [1.5, 0.025], [1.54, 0]], 6,
    PLATE, solid(color), GLASS, PLATE, STEEL, light('#ff6b5d'), light('#ff6b5d')), [0, 0, 0.8]),
];

export const stationArt = remembered((color: string) => assetOf(wheel(color)));
export const outpostArt = remembered((color: string) =>
  defineAsset({ svg: svgOf(wheel(color)), gltf: gltfOf(outpost(color)) }),
);

/** Arms that wind down into a funnel. */
export const wormholeArt = remembered((color: string) => {
  const arm = indices(15).map((step): Vector3[] => {
    const share = step / 14;
    const [radius, width] = [0.1 + 0.9 * share, 3.4 * share * (1 - share) * 0.42];
    return [0, width].map((lag): Vector3 => {
      const [x, z] = polar(radius, 3.2 * share + lag);
      return [x, -0.5 * (1 - share) * (1 - share), z];
    });
  });
  // prettier-ignore
  const funnel = lathe([[-0.5, 0], [-0.45, 0.1], [-0.3, 0.28], [-0.14, 0.55], [-0.03, 0.96], [0, 0.96], [0, 1]], 36,
    light('#ffffff'), ...['90', '48', '20', '20', 'e0'].map((alpha) => light(color + alpha)));
  return assetOf([...funnel, ...ringOf(5, loft(arm, light(`${color}80`)))]);
});

// prettier-ignore
const gem = (paint: Paint): Facet[] => lathe([[-1, 0], [0, 1], [1, 0]], 4, paint);

export const depositArt = remembered((hasOre: number) => {
  const random = new Random(1, 'deposit');
  // prettier-ignore
  const ball = lathe([[-0.7, 0], [-0.5, 0.6], [0, 0.9], [0.45, 0.65], [0.65, 0]], 7, ...STONES.map(solid));
  const lumpy = bent(ball, (corner) => scaled(corner, new Random(corner.map(short).join(), 'lump').between(0.8, 1.15)));
  const crystals = indices(hasOre ? 9 : 0).flatMap(() => {
    const [x, z] = inDisc(random, 0.7);
    const height = random.between(0.35, 0.6);
    return bent(gem(ORE), ([u, v, w]) => [
      x + 0.13 * u + x * v * height,
      0.45 + v * height,
      z + 0.13 * w + z * v * height,
    ]);
  });
  return assetOf([...lumpy, ...crystals]);
});

/** Its radius is the belt's outer one. */
export function beltArt({ inner, outer }: Belt, random: Random): Asset {
  const shapes = STONES.map((color) => gem(solid(color)));
  const stones = indices(STONES_IN_BELT).map((index) => {
    const across = (random.between(inner, outer) + random.between(inner, outer)) / 2;
    const [x, z] = polar(across / outer, random.between(0, 2 * Math.PI));
    const size = (0.5 + 2 * random.between(0, 1) * random.between(0, 1)) / outer;
    return { center: [x, random.between(-4, 1) / outer, z] as const, size, color: STONES[index % STONES.length] };
  });
  const facets = stones.flatMap(({ center, size }, index) => {
    const [lean, squash] = [random.between(-0.6, 0.6), random.between(0.6, 1)];
    return bent(shapes[index % shapes.length], ([x, y, z]) =>
      addScaled(center, [x + lean * y, squash * y + lean * z, z - lean * x], size),
    );
  });
  const dots = stones.map(
    ({ center: [x, , z], size, color }) =>
      `<circle cx="${short(x)}" cy="${short(z)}" r="${short(size)}" fill="${color}"/>`,
  );
  const dust = `<circle r="${short((inner + outer) / 2 / outer)}" fill="none" stroke="#978a7918" stroke-width="${short(0.8 - (0.8 * inner) / outer)}"/>`;
  return defineAsset({ svg: toSvg(dust + dots.join('')), gltf: gltfOf(facets) });
}

// prettier-ignore
export const crateArt = remembered(() => assetOf(
  lathe([[-0.6, 0], [-0.6, 0.9], [-0.15, 1], [0.15, 1], [0.6, 0.9], [0.6, 0.4], [0.7, 0]], 4, STEEL, solid('#f2b13c'), ORE, solid('#f2b13c'), solid('#f2b13c'), ORE),
));

// prettier-ignore
export const shotArt = remembered((color: string) => assetOf(laid([
  ...lathe([[-1.8, 0], [0.6, 0.24], [1, 0]], 4, light(`${color}a0`)),
  ...lathe([[-0.6, 0], [0.6, 0.13], [0.9, 0]], 4, light('#ffffff')),
])));

/** Shells of fire, the innermost first so that the others blend over it, in a thin shock ring. */
export const blastArt = remembered(() => {
  const shells = ['#fff6dce0', '#ffc25a60', '#ff7a2f38', '#ff4a2f1c'].flatMap((color, index) => {
    const profile = indices(9).map((ring) => polar(0.2 + 0.13 * index, (Math.PI * ring) / 8));
    return lathe(profile, 16, light(color));
  });
  const ring = [0.9, 1].map((radius) => [0, radius] as const);
  return assetOf([...shells, ...lathe(ring, 32, light('#ffb54770'))]);
});

// prettier-ignore
export const waypointArt = remembered((color: string) =>
  assetOf(ringOf(4, slab([[0.45, 0], [1, 0.25], [1, -0.25]], [0, 0], light(color)), Math.PI / 4)));
