/** The surface of a radial body, measured from its centre: the directions of a sphere's net, each raised to its height in one evaluation. */
import type { Field } from '../../field/field.ts';
import { checkRadii } from '../../field/finite.ts';
import type { Globe } from '../../field/node.ts';
import { SURFACE } from '../../field/surface/radial.ts';
import { patchSizes } from './focus.ts';
import { checkTriangles, type BuildSettings } from './options.ts';
import { expandPatches, type Patches } from './patches.ts';
import { sphereNet, sphereQuadCount, sphereRadius } from './sphere-net.ts';
import type { Surface } from './surface.ts';

/** Every planet of a size has the same layout, so those used lately are kept, up to this many points in all. */
const KEPT_POINTS = 1_500_000;
const layouts = new Map<string, Patches>();

function keep(key: string, patches: Patches): void {
  layouts.delete(key);
  if (patches.levels.length > KEPT_POINTS) return;
  layouts.set(key, patches);
  let points = 0;
  for (const { levels } of layouts.values()) points += levels.length;
  for (const [oldest, { levels }] of layouts) {
    if (points <= KEPT_POINTS) break;
    layouts.delete(oldest);
    points -= levels.length;
  }
}

function layOut(settings: BuildSettings): Patches {
  const { grid, patch } = settings;
  checkTriangles(2 * sphereQuadCount(grid) * patch * patch, settings);
  const net = sphereNet(grid);
  return expandPatches([net.positions], net.quads, patchSizes(net, [0, 0, 0], settings));
}

export function radialPatches(settings: BuildSettings): Patches {
  const key = settings.focus ? undefined : `${settings.grid} ${settings.patch}`;
  const patches = (key && layouts.get(key)) || layOut(settings);
  if (key) keep(key, patches);
  return patches;
}

/** The spacing of the points that have that patch size. */
export function radialFootprint({ radii }: Globe, grid: number, level: number): number {
  return radii[0] / (sphereRadius(grid) * level);
}

export function radialSurface(field: Field, globe: Globe, settings: BuildSettings): Surface {
  return {
    patches: radialPatches(settings),
    isRadial: true,
    *locate(inputs, level, span) {
      const footprint = radialFootprint(globe, settings.grid, level);
      const [positions, normals, colors, materials] = yield { field, spec: SURFACE, footprint, inputs, span };
      checkRadii(positions, inputs[0]);
      return { positions, normals, colors, materials };
    },
  };
}
