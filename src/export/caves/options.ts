/** What can be asked of the export of a cave world. */
import type { CaveWorld } from '../../caves/world.ts';
import { InputError } from '../../input/error.ts';
import { flag, integer, number, step, type Resolved } from '../../input/parameter.ts';
import { readRecord } from '../../input/record.ts';

export interface CaveExportOptions {
  /** How far from the spine the meshes reach along x and z, in metres. */
  readonly radius?: number;
  /** The width of a cell in metres: a power of two. */
  readonly voxel?: number;
  /** Whether to close the cut faces, so that each stratum is a watertight block. */
  readonly solid?: boolean;
  /** The picture's width in pixels. Each stratum adds a third of that to its height. */
  readonly size?: number;
}

export const CAVE_EXPORT_PARAMETERS = {
  radius: number({ meaning: 'How far from the spine the meshes reach', unit: 'metres', default: 56, min: 8, max: 256 }),
  voxel: step({ meaning: 'The metres across a cell', default: 0.5, steps: [0.125, 0.25, 0.5, 1, 2, 4] }),
  solid: flag({ meaning: 'Closes the cut faces, so that each stratum is a watertight block', default: false }),
  size: integer({ meaning: "The picture's width", unit: 'pixels', default: 1024, min: 64, max: 4096 }),
};

export type CaveExportSettings = Resolved<typeof CAVE_EXPORT_PARAMETERS>;

/** The height of a stratum's row in the picture, over its width. */
export const ROW = 0.34;

const LIMITS = { triangles: 24e6, pixels: 48e6 };
/** The assumed wall area, in square metres for each cubic metre. */
const WALLS = 0.15;

function checkLimit(kind: keyof typeof LIMITS, count: number, cause: string, remedy: string): void {
  if (count <= LIMITS[kind]) return;
  const millions = (amount: number): string => `${Math.ceil(amount / 1e6)} million`;
  throw new InputError(
    `${cause} could take ${millions(count)} ${kind}; the limit is ${millions(LIMITS[kind])}, so ${remedy}`,
  );
}

export function readCaveExport({ strata }: CaveWorld, options: unknown): CaveExportSettings {
  const settings = readRecord(CAVE_EXPORT_PARAMETERS, options);
  const { radius, voxel, solid, size } = settings;
  const [width, depth] = [2 * radius, -strata[strata.length - 1].bottom];
  const area = WALLS * width * width * depth + (solid ? 2 * strata.length * width * width + 4 * width * depth : 0);
  const region = `radius ${radius} at voxel ${voxel}, ${depth} m deep,`;
  checkLimit('triangles', (2 * area) / (voxel * voxel), region, 'lower the radius or raise the voxel');
  checkLimit(
    'pixels',
    ROW * size * size * strata.length,
    `size ${size} with ${strata.length} strata`,
    'lower the size',
  );
  return settings;
}
