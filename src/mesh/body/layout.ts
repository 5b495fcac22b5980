/** The points and triangles that every radial body of one level has, in the form that a GPU fills and draws. */
import { triangulate } from './cells.ts';
import type { BuildSettings } from './options.ts';
import { PATCH_SIZES } from './patches.ts';
import { radialPatches } from './radial-surface.ts';

export interface Layout {
  /** For each point, its direction and then the index of its patch size in `PATCH_SIZES`. */
  readonly directions: Float32Array;
  /** The patch sizes that occur. */
  readonly sizes: readonly number[];
  readonly indices: Uint32Array;
}

export function radialLayout(settings: BuildSettings): Layout {
  const { channels, levels, cells } = radialPatches(settings);
  const directions = new Float32Array(4 * levels.length);
  let present = 0;
  for (let point = 0; point < levels.length; point++) {
    for (let axis = 0; axis < 3; axis++) directions[4 * point + axis] = channels[0][3 * point + axis];
    directions[4 * point + 3] = PATCH_SIZES.indexOf(levels[point]);
    present |= levels[point];
  }
  return { directions, sizes: PATCH_SIZES.filter((size) => present & size), indices: triangulate(cells) };
}
