/** Works out how closely a collider must follow the visible mesh. */
import { refusal } from '../../input/error.ts';
import type { Vector3 } from '../../math/vector.ts';
import { boxOfPoints } from '../../mesh/triples.ts';
import type { BareMesh } from '../gltf/meshes.ts';
import { greatestDrift } from '../gltf/quantize.ts';
import { COLLIDER_ERROR_SHARE, type ExportSettings } from '../options.ts';

/** Distances are in the mesh's units. */
export interface Tolerance {
  readonly maxError: number;
  /** How much of that is spent on compression, which moves the visible mesh. */
  readonly drift: number;
  /** The centre of a radial body. */
  readonly center?: Vector3;
}

export function colliderTolerance(visible: BareMesh, settings: ExportSettings, center?: Vector3): Tolerance {
  const { colliderError, compress, radius } = settings;
  const { min, max } = boxOfPoints(visible.positions);
  const side = Math.max(...max.map((high, axis) => high - min[axis]));
  const maxError = colliderError === undefined ? COLLIDER_ERROR_SHARE * side : colliderError / radius;
  const drift = compress ? greatestDrift(side) : 0;
  if (maxError >= drift) return { maxError, drift, center };
  // Rounding to two digits takes off at most 5%.
  const least = +(1.06 * drift * radius).toPrecision(2);
  throw refusal(['colliderError'], colliderError, `at least ${least}, since compress moves the visible mesh that far`);
}
