/** What can be asked of an export. */
import { InputError } from '../input/error.ts';
import {
  declare,
  flag,
  integer,
  number,
  optional,
  toNumber,
  type Parameter,
  type Resolved,
} from '../input/parameter.ts';
import { readRecord } from '../input/record.ts';
import { BUILD_PARAMETERS, type BuildOptions } from '../mesh/body/options.ts';
import { PICTURE_PARAMETERS } from './preview/picture.ts';

export interface GlbOptions {
  /** Metres for each unit of the mesh: a planet's radius. */
  readonly radius?: number;
  /** The name of the mesh and its node. */
  readonly name?: string;
}

export interface ExportOptions extends BuildOptions, GlbOptions {
  /** The width of the equirectangular maps: an even number from 16 to 8192. It also textures the GLB. 0 is none. */
  readonly maps?: number;
  /** How many coarser levels to add. */
  readonly lods?: number;
  /** Whether each of those levels is a GLB of its own, in place of a scene in the first. It needs `lods`. */
  readonly lodFiles?: boolean;
  /** Whether to add a light, closed mesh for physics. */
  readonly collider?: boolean;
  /** How far the collider may lie from the visible mesh, in metres. Unless given, 1/200 of that mesh's longest side. */
  readonly colliderError?: number;
  /** Whether to shrink the GLB with KHR_mesh_quantization and EXT_meshopt_compression, which a reader must support. */
  readonly compress?: boolean;
  /** The picture's width and height in pixels. */
  readonly size?: number;
}

export const GLB_PARAMETERS = {
  radius: number({ meaning: "A planet's radius", unit: 'metres', default: 1, min: 1e-6, max: 1e12 }),
  name: declare({ meaning: 'The name of the mesh', default: 'body', allowed: 'text', schema: {} }, (given) =>
    typeof given === 'string' ? given : undefined,
  ),
};

const MAP_WIDTHS = { minimum: 16, maximum: 8192, multipleOf: 2 };

function cleanMapWidth(given: unknown): number | undefined {
  const width = toNumber(given);
  return width === 0 || (width >= MAP_WIDTHS.minimum && width <= MAP_WIDTHS.maximum && width % 2 === 0)
    ? width
    : undefined;
}

/** A flag that is left out of the settings when it is off, so that a GLB and a bake's recipe name it only if it is used. */
function rareFlag(meaning: string): Parameter<true | undefined> {
  const parameter = optional(flag({ meaning }));
  return {
    ...parameter,
    default: undefined,
    read: (given, parent, key) => parameter.read(given, parent, key) || undefined,
  };
}

/** The collider's error unless one is given, as a share of the visible mesh's longest side. */
export const COLLIDER_ERROR_SHARE = 1 / 200;

export const EXPORT_PARAMETERS = {
  ...BUILD_PARAMETERS,
  ...GLB_PARAMETERS,
  maps: declare(
    {
      meaning: 'Textures the GLB, and writes colour, normal and height maps this wide',
      unit: 'pixels',
      default: 0,
      allowed: `an even number from ${MAP_WIDTHS.minimum} to ${MAP_WIDTHS.maximum}, or 0 for none`,
      schema: { anyOf: [{ const: 0 }, { type: 'integer', ...MAP_WIDTHS }] },
    },
    cleanMapWidth,
  ),
  lods: integer({ meaning: 'How many coarser levels to add', default: 0, min: 0, max: 10 }),
  lodFiles: rareFlag('Writes each coarser level as a GLB of its own'),
  collider: flag({ meaning: 'Adds a light, closed mesh for physics', default: false }),
  colliderError: optional(
    number({ meaning: 'How far the collider may lie from the visible mesh', unit: 'metres', min: 0, max: 1e12 }),
  ),
  compress: rareFlag('Shrinks the GLB with quantisation and meshopt, which not every importer reads'),
  size: { ...PICTURE_PARAMETERS.size, meaning: "The picture's width and height" },
};

export type ExportSettings = Resolved<typeof EXPORT_PARAMETERS>;

/** Options that mean nothing without another, each with the one that it needs. */
export const PREREQUISITES = [
  ['lodFiles', 'lods'],
  ['colliderError', 'collider'],
] as const;

export function readExport(options: unknown): ExportSettings {
  const settings = readRecord(EXPORT_PARAMETERS, options);
  for (const [key, needed] of PREREQUISITES) {
    if (settings[key] === undefined || settings[needed]) continue;
    throw new InputError(`${key} has no effect without ${needed}; ask for ${needed} too, or leave it out`, [key]);
  }
  return settings;
}
