/** Bodies that are a height over the unit sphere: f(p) = |p| − (1 + h(p/|p|)). */
import type { Scalar } from '../../kernel/language/values.ts';
import { length, normalize, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { smoothMax } from '../../noise/smooth.ts';
import { createField, type Field, type FieldLike } from '../field.ts';
import { nodeType, type Globe, type Sampler } from '../node.ts';

/** The radius at a height. It stays above 0.1 whatever the height, so a body never turns inside out. */
export function radiusAt(height: Scalar): Scalar {
  return smoothMax(height, -0.89, 0.08).add(1);
}

/** The centre has no direction of its own, and takes this one. */
export function directionOf(point: Vec3): Vec3 {
  return normalize(point, vec3(0, 1, 0));
}

export function radialDistance(point: Vec3, height: Sampler): Scalar {
  return length(point).sub(radiusAt(height(directionOf(point))));
}

/** The globe of a node that is itself a height over the unit sphere. */
export const UNIT_GLOBE: Globe = { center: [0, 0, 0], radii: [1, 1], isRadial: true };

export const RADIAL = nodeType({
  name: 'radial',
  meaning: 'A body whose surface lies at 1 + height, with the input read on the unit sphere as the height',
  parameters: {},
  arity: [1, 1],
  layout: {},
  inputBounds: () => undefined,
  pack: () => ({}),
  kernel: (point, _, [height]) => radialDistance(point, height),
  radial: (direction, _, [height]) => ({ radius: radiusAt(height(direction)) }),
  traits: () => ({ globe: UNIT_GLOBE }),
});

/** Makes a body of a height. The height is read on the unit sphere, and the surface lies at 1 + height. */
export function radial(height: FieldLike): Field {
  return createField(RADIAL, undefined, [height]);
}
