/** Casts a ray at a planet: it is marched only within the shell that is proven to hold all of the ground. */
import type { Field } from '../field/field.ts';
import { march } from '../field/queries/march.ts';
import type { Ray } from '../field/queries/ray.ts';
import { addScaled, dot, length } from '../math/vector.ts';
import { groundAt, type SurfacePoint } from './ground.ts';
import type { PlanetValues } from './parameters.ts';

export interface PlanetHit extends SurfacePoint {
  /** From the ray's origin, in radii. */
  readonly distance: number;
}

/** A few units in the last place of a float32 near 1. */
const TOLERANCE = 2e-7;
/** Keeps a ray to a few hundred thousand samples, whatever the parameters. */
const SHORTEST_STEP = 1e-5;

/** The width of the narrowest hill, bowl, ridge or gully. */
function finestFeature(values: PlanetValues): number {
  const { relief, craters, cracks, dunes, erosion, placed, material, active, aeolian, eroded } = values;
  let craterFrequency = craters.layers > 0 ? craters.frequency : 0;
  for (let layer = 1; layer < craters.layers; layer++) craterFrequency *= craters.lacunarity;
  const width = Math.min(
    0.02,
    0.25 / (relief.frequency * (1 << (relief.octaves - 1))),
    0.09 / craterFrequency,
    active && material === 'ice' ? (0.014 * cracks.width) / (cracks.frequency * (1 << (cracks.scales - 1))) : 1,
    aeolian ? 0.125 / dunes.rippleFrequency : 1,
    eroded ? 0.25 / (erosion.frequency * (1 << (erosion.octaves - 1))) : 1,
    ...[...placed.craters, ...placed.pads].map(({ radius }) => radius / 2),
  );
  return Math.max(width, SHORTEST_STEP);
}

export interface Shell {
  readonly radius: number;
  readonly step: number;
}

export function shellOf(field: Field): Shell {
  // The box holds the centre and every direction, and there the field is minus the ground's radius.
  const [low] = field.bound({ min: [-1, -1, -1], max: [1, 1, 1] });
  return { radius: -low * 1.001, step: finestFeature(field.values as PlanetValues) };
}

export function castRay(field: Field, shell: Shell, { origin, direction, maxDistance }: Ray): PlanetHit | undefined {
  // Measuring from the ray's nearest point to the centre keeps its precision, however far off the origin is.
  const lead = -dot(origin, direction);
  const nearest = addScaled(origin, direction, lead);
  const halfChord = Math.sqrt(shell.radius * shell.radius - dot(nearest, nearest));
  const [from, to] = [Math.max(-lead, -halfChord), Math.min(maxDistance - lead, halfChord)];
  if (!(from <= to)) return undefined;

  const along = march(field, { origin: nearest, direction, step: shell.step, tolerance: TOLERANCE }, from, to);
  if (along === undefined) return undefined;
  const position = addScaled(nearest, direction, along);
  return { ...groundAt(field, length(position) > 0 ? position : [0, 1, 0]), position, distance: lead + along };
}
