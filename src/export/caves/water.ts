/** A stratum's water and ice, as level sheets across its block. The rock hides them wherever it is dry. */
import { iceOf } from '../../caves/survey/land.ts';
import type { CaveWorld } from '../../caves/world.ts';
import { linearColor, parseHexColor } from '../../math/srgb.ts';
import type { Box } from '../../math/vector.ts';
import type { ColoredMesh, Part } from '../gltf/meshes.ts';

type Rectangle = readonly [x0: number, z0: number, x1: number, z1: number];

/** Raises ice above the water to avoid z-fighting. */
const ICE_LIFT = 0.03;

function sheet(rectangles: readonly Rectangle[], y: number): Omit<ColoredMesh, 'colors'> {
  const positions = Float32Array.from(
    rectangles.flatMap(([x0, z0, x1, z1]) => [x0, y, z0, x0, y, z1, x1, y, z1, x1, y, z0]),
  );
  const indices = Uint32Array.from(rectangles.flatMap((_, at) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * at + corner)));
  return { positions, normals: positions.map((_, at) => +(at % 3 === 1)), indices };
}

/** The frozen squares of a fine grid, joined into runs along x. */
function floesIn({ min, max }: Box, isFrozen: (x: number, z: number) => boolean): Rectangle[] {
  const floes: Rectangle[] = [];
  const side = Math.max(0.5, (max[0] - min[0]) / 512);
  for (let z = min[2]; z < max[2]; z += side) {
    for (let x = min[0], start = x; x < max[0] + side; x += side) {
      if (x < max[0] && isFrozen(x + side / 2, z + side / 2)) continue;
      if (x > start) floes.push([start, z, Math.min(x, max[0]), Math.min(z + side, max[2])]);
      start = x + side;
    }
  }
  return floes;
}

export function waterParts(world: CaveWorld, index: number, name: string, box: Box): Part[] {
  const [{ waterLevel: water }, { palette, climate }] = [world.strata[index], world.values.strata[index]];
  if (water === undefined) return [];
  const liquid: Part = {
    name: `${name}_water`,
    mesh: sheet([[box.min[0], box.min[2], box.max[0], box.max[2]]], water),
    liquid: [...linearColor(palette.water), parseHexColor(palette.water)[3]],
  };
  const isFrozen = iceOf(world, index);
  const floes = isFrozen ? floesIn(box, isFrozen) : [];
  if (!climate || floes.length === 0) return [liquid];
  const [ice, color] = [sheet(floes, water + ICE_LIFT), linearColor(climate.ice)];
  return [liquid, { name: `${name}_ice`, mesh: { ...ice, colors: ice.positions.map((_, at) => color[at % 3]) } }];
}
