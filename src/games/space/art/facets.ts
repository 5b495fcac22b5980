/** Low-poly models. Each is written once, as facets, and both its glTF and its picture from above follow from them. */
import { rounded } from '../../../galaxy/measure.ts';
import { defineAsset, type Asset } from '../../../host/game/asset.ts';
import { cos, sin } from '../../../math/portable.ts';
import { linearColor, parseHexColor } from '../../../math/srgb.ts';
import { addScaled, clamp, cross, length, normalized, type Vector3 } from '../../../math/vector.ts';
import { toGltf, type Primitive } from './gltf.ts';

export interface Paint {
  /** As #rrggbb, or #rrggbbaa for a haze. */
  readonly color: string;
  readonly finish: Primitive['finish'];
}

export interface Facet extends Paint {
  readonly corners: readonly [Vector3, Vector3, Vector3];
}

type Pair = readonly [number, number];

export const solid = (color: string): Paint => ({ color, finish: 'solid' });
export const light = (color: string): Paint => ({ color, finish: color.length > 7 ? 'haze' : 'light' });

/** Skins rings that have as many corners each. The paints go in turn to the bands between them. */
export function loft(rings: readonly (readonly Vector3[])[], ...paints: Paint[]): Facet[] {
  return rings.slice(1).flatMap((ring, band) =>
    ring.flatMap((corner, side): Facet[] => {
      const [before, next, paint] = [rings[band], (side + 1) % ring.length, paints[band % paints.length]];
      return [
        { ...paint, corners: [before[side], before[next], corner] },
        { ...paint, corners: [before[next], ring[next], corner] },
      ];
    }),
  );
}

/** Turns a profile of heights and radii around +Y. */
export function lathe(profile: readonly Pair[], sides: number, ...paints: Paint[]): Facet[] {
  const angles = Array.from({ length: sides }, (_, side) => (2 * Math.PI * (side + 0.5)) / sides);
  const rings = profile.map(([y, radius]) =>
    angles.map((angle): Vector3 => [radius * cos(angle), y, radius * sin(angle)]),
  );
  return loft(rings, ...paints);
}

/** A convex outline of x and z, between two heights. */
export function slab(outline: readonly Pair[], [low, high]: Pair, paint: Paint): Facet[] {
  const at = (y: number, corners: readonly Pair[]): Vector3[] => corners.map(([x, z]) => [x, y, z]);
  const point = outline.map(() => outline[0]);
  return loft([at(low, point), at(low, outline), at(high, outline), at(high, point)], paint);
}

export function bent(facets: readonly Facet[], bend: (corner: Vector3) => Vector3): Facet[] {
  return facets.map(({ corners: [a, b, c], color, finish }) => ({
    color,
    finish,
    corners: [bend(a), bend(b), bend(c)],
  }));
}

export function moved(facets: readonly Facet[], by: Vector3): Facet[] {
  return bent(facets, (corner) => addScaled(corner, by, 1));
}

/** Lays a lathed shape along +X, and flattens it. */
export function laid(facets: readonly Facet[], flatness = 1): Facet[] {
  return bent(facets, ([x, y, z]) => [y, z * flatness, x]);
}

/** With their mirror image on the other side. */
export function paired(facets: readonly Facet[]): Facet[] {
  return [...facets, ...bent(facets, ([x, y, z]) => [x, y, -z])];
}

/** So many copies, evenly around +Y. */
export function ringOf(count: number, facets: readonly Facet[], phase = 0): Facet[] {
  return Array.from({ length: count }, (_, copy) => phase + (2 * Math.PI * copy) / count).flatMap((angle) =>
    bent(facets, ([x, y, z]) => [x * cos(angle) - z * sin(angle), y, x * sin(angle) + z * cos(angle)]),
  );
}

const areaOf = ({ corners: [a, b, c] }: Facet): Vector3 => cross(addScaled(b, a, -1), addScaled(c, a, -1));
const LEAST_AREA = 1e-9;

export function gltfOf(facets: readonly Facet[]): string {
  const used = [...new Set(facets.map(({ color }) => color))];
  const linear = new Map(used.map((color) => [color, [...linearColor(color), parseHexColor(color)[3]]]));
  const parts = (['solid', 'light', 'haze'] as const).map((finish): Primitive => {
    const own = facets.filter((facet) => facet.finish === finish && length(areaOf(facet)) > 0);
    const colors = own.flatMap(({ color, corners }) => corners.map(() => linear.get(color) ?? []));
    return { finish, positions: own.flatMap(({ corners }) => corners), colors };
  });
  return toGltf(parts.filter(({ positions }) => positions.length > 0));
}

/** `reach` is how far the picture extends from its centre, in radii. */
export function toSvg(content: string, reach = 1): string {
  const box = [-reach, -reach, 2 * reach, 2 * reach].join(' ');
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}">${content}</svg>`;
}

export const short = (value: number): number => rounded(value, 1000);

/** The facets as a map sees them, painted from the lowest up. */
export function svgOf(facets: readonly Facet[]): string {
  const heightOf = ({ corners }: Facet): number => corners[0][1] + corners[1][1] + corners[2][1];
  const seen = facets
    .filter((facet) => Math.abs(areaOf(facet)[1]) > LEAST_AREA)
    .sort((a, b) => heightOf(a) - heightOf(b));
  const paths = seen.map((facet) => {
    const [x, y, z] = normalized(areaOf(facet));
    const shade = facet.finish === 'solid' ? clamp(0.55 + Math.sign(y) * (0.45 * y + 0.2 * x - 0.3 * z), 0.4, 1.1) : 1;
    const [red, green, blue, alpha] = parseHexColor(facet.color);
    const color = `rgba(${[red, green, blue].map((channel) => Math.round(255 * shade * channel)).join()},${short(alpha)})`;
    const outline = facet.corners.map(([across, , along]) => `${short(across)} ${short(along)}`).join(' ');
    // The stroke hides the seams that antialiasing leaves between neighbours.
    return `<path d="M${outline}Z" fill="${color}" stroke="${alpha < 1 ? 'none' : color}"/>`;
  });
  const reach = Math.max(...facets.flatMap(({ corners }) => corners.flatMap(([x, , z]) => [Math.abs(x), Math.abs(z)])));
  return toSvg(`<g stroke-width=".012" stroke-linejoin="round">${paths.join('')}</g>`, short(reach + 0.02));
}

export const assetOf = (facets: readonly Facet[]): Asset => defineAsset({ svg: svgOf(facets), gltf: gltfOf(facets) });

/** Memoises an asset by its arguments. Nothing is evicted, so they must come from a small set. */
export function remembered<Key extends readonly (string | number)[]>(
  make: (...key: Key) => Asset,
): (...key: Key) => Asset {
  const made = new Map<string, Asset>();
  return (...key) => {
    const asset = made.get(key.join()) ?? make(...key);
    made.set(key.join(), asset);
    return asset;
  };
}
