/** Bodies that are a height over the unit sphere: f(p) = |p| − (1 + h(p/|p|)). */
import type { Scalar } from '../../kernel/language/values.ts';
import { length, normalize, reject, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { withGradient } from '../../kernel/passes/derivative.ts';
import { smoothMax } from '../../noise/smooth.ts';
import { createField, type Field, type FieldLike } from '../field.ts';
import { nodeType, type Sampler } from '../node.ts';
import { plainGrey } from '../program/kernel-specs.ts';
import type { KernelSpec, Traced } from '../program/program.ts';

/** The radius at a height. It stays above 0.1 whatever the height, so a body never turns inside out. */
function radiusAt(height: Scalar): Scalar {
  return smoothMax(height, -0.89, 0.08).add(1);
}

/** The centre has no direction of its own, and takes this one. */
function directionOf(point: Vec3): Vec3 {
  return normalize(point, vec3(0, 1, 0));
}

export function radialDistance(point: Vec3, height: Sampler): Scalar {
  return length(point).sub(radiusAt(height(directionOf(point))));
}

export const RADIAL = nodeType({
  name: 'radial',
  meaning: 'A body whose surface lies at 1 + height, with the input read on the unit sphere as the height',
  parameters: {},
  arity: [1, 1],
  layout: {},
  inputBounds: () => undefined,
  pack: () => ({}),
  kernel: (point, _, [height]) => radialDistance(point, height),
  ground: (direction, _, [height]) => ({ height: height(direction), ...plainGrey() }),
});

/** Makes a body of a height. The height is read on the unit sphere, and the surface lies at 1 + height. */
export function radial(height: FieldLike): Field {
  return createField(RADIAL, undefined, [height]);
}

function surface(point: Vec3, graph: Traced): Scalar[] {
  const direction = directionOf(point);
  const ground = withGradient(direction, (at) => {
    const { height, color, material } = graph.ground(at);
    return { value: radiusAt(height), color, material };
  });
  // ∇f = u − (I − uuᵀ)∇h / |p|, at |p| = radius.
  const normal = normalize(direction.sub(reject(ground.gradient, direction).div(ground.value)));
  return [...direction.mul(ground.value).components, ...normal.components, ...ground.color.components, ground.material];
}

/** For a radial body: a direction of any length → position, normal, colour and material there. */
export const SURFACE: KernelSpec = {
  name: 'surface',
  signature: { inputs: [3], outputs: [3, 3, 3, 1] },
  routine: (program) => program.trace('surface', surface),
};
