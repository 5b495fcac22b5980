/** Finds the ground of a body that is not radial, such as a warped or carved moon, as it is seen from straight above. */
import { loop, when } from '../../kernel/language/control.ts';
import { max, mix, select } from '../../kernel/language/functions.ts';
import { scalar, type Scalar } from '../../kernel/language/values.ts';
import { normalize, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { withGradient } from '../../kernel/passes/derivative.ts';
import { normalized, scaled, vectorAt } from '../../math/vector.ts';
import type { KernelSpec } from '../program/program.ts';
import type { Traced } from '../program/tracer.ts';

/** Equal steps from the outer radius down to the centre, and then halvings of the one that enters the solid. */
const [STEPS, HALVINGS] = [96, 7];
/** How many steps further up it starts again, if it started in the solid. */
const CLIMB = 8;

function outermost(graph: Traced, heading: Vec3, center: Vec3, outerRadius: Scalar): Scalar[] {
  const direction = normalize(heading, vec3(0, 1, 0));
  const pointAt = (radius: Scalar): Vec3 => center.add(direction.mul(radius));
  const step = outerRadius.div(STEPS);
  // A value of zero in `air` means that none has been seen yet.
  const start = {
    air: { radius: outerRadius, value: scalar(0) },
    solid: { radius: scalar(0), value: scalar(1) },
    halvings: scalar(0),
  };
  const { air, solid } = loop(2 * STEPS + HALVINGS, start, (state) =>
    when(state.halvings.lt(HALVINGS).and(state.air.radius.gt(0)), state, () => {
      const isFound = state.solid.value.le(0);
      const radius = select(
        isFound,
        mix(state.air.radius, state.solid.radius, 0.5),
        max(state.air.radius.sub(step), 0),
      );
      const value = graph(pointAt(radius));
      // A peak can stand out of the ball, and then the search starts again from further up.
      const isUnderPeak = value.le(0).and(state.air.value.eq(0));
      const isSolid = value.le(0).and(isUnderPeak.not());
      const airRadius = select(isUnderPeak, radius.add(step.mul(CLIMB)), radius);
      return {
        air: {
          radius: select(isSolid, state.air.radius, airRadius),
          value: select(value.le(0), state.air.value, value),
        },
        solid: {
          radius: select(isSolid, radius, state.solid.radius),
          value: select(isSolid, value, state.solid.value),
        },
        halvings: state.halvings.add(select(isFound, 1, 0)),
      };
    }),
  );
  // Where a hole goes right through, the search ends at the centre.
  const radius = select(solid.value.le(0), mix(air.radius, solid.radius, air.value.div(air.value.sub(solid.value))), 0);
  const point = pointAt(radius);
  const normal = normalize(withGradient(point, (at) => ({ value: graph(at) })).gradient, direction);
  const { color, material } = graph.attributes({ point, normal });
  return [...direction.mul(radius).components, ...normal.components, ...color.components, material];
}

/** A direction, and the centre and radius of a ball around the body → what `SURFACE` gives for a radial one. */
export const OUTERMOST: KernelSpec = {
  name: 'outermost',
  signature: { inputs: [3, 4], outputs: [3, 3, 3, 1] },
  extent([directions, balls], item, ends) {
    const reach = scaled(normalized(vectorAt(directions, item)), 2 * balls[4 * item + 3]);
    for (let axis = 0; axis < 3; axis++) {
      ends[axis] = balls[4 * item + axis] + Math.min(reach[axis], 0);
      ends[axis + 3] = balls[4 * item + axis] + Math.max(reach[axis], 0);
    }
  },
  routine: (program) =>
    program.trace(
      'outermost',
      (heading, graph, [x, y, z, radius]) => outermost(graph, heading, vec3(x, y, z), radius),
      4,
    ),
};
