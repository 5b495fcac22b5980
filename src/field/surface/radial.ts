/** Finds the surface of a radial body in one evaluation, with no search. */
import { stopGradient } from '../../kernel/language/stop-gradient.ts';
import type { Scalar } from '../../kernel/language/values.ts';
import { normalize, reject, type Vec3 } from '../../kernel/language/vec3.ts';
import { withGradient } from '../../kernel/passes/derivative.ts';
import { directionOf } from '../nodes/radial.ts';
import type { KernelSpec } from '../program/program.ts';
import type { Traced } from '../program/tracer.ts';

function surface(point: Vec3, graph: Traced): Scalar[] {
  const direction = directionOf(point);
  const ground = withGradient(direction, (at) => {
    const { radius, center } = graph.radial(at);
    const onSurface = stopGradient(center?.add(at.mul(radius)) ?? at.mul(radius));
    // Nothing radial is coloured by its normal, so the direction stands in for that. A planet's colour then shares
    // the one evaluation of its terrain.
    const { color, material } = graph.attributes({ point: onSurface, normal: at, direction: at });
    return { value: radius, color, material };
  });
  // ∇f = u − (I − uuᵀ)∇h / |p|, at |p| = radius.
  const normal = normalize(direction.sub(reject(ground.gradient, direction).div(ground.value)));
  return [...direction.mul(ground.value).components, ...normal.components, ...ground.color.components, ground.material];
}

/** For a radial body: a direction of any length → position from its centre, normal, colour and material there. */
export const SURFACE: KernelSpec = {
  name: 'surface',
  signature: { inputs: [3], outputs: [3, 3, 3, 1] },
  routine: (program) => program.trace('surface', surface),
};
