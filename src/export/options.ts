/** What can be asked of an export. */
import { declare, flag, integer, number, toNumber, type Resolved } from '../input/parameter.ts';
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
  /** Whether to add a light, closed mesh for physics. */
  readonly collider?: boolean;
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
  collider: flag({ meaning: 'Adds a light, closed mesh for physics', default: false }),
  size: { ...PICTURE_PARAMETERS.size, meaning: "The picture's width and height" },
};

export type ExportSettings = Resolved<typeof EXPORT_PARAMETERS>;
