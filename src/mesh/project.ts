/** Takes a point to the surface of any field by Newton's method, as a kernel. */
import type { Entry, Traced } from '../field/program.ts';
import { loop, when } from '../kernel/control.ts';
import { withGradient } from '../kernel/derivative.ts';
import { abs, clamp, max, min, select } from '../kernel/functions.ts';
import { scalar, type Bool, type Scalar } from '../kernel/values.ts';
import { dot, length, lengthSquared, normalize, selectVec3, vec3, type Vec3 } from '../kernel/vec3.ts';

const LINE_STEPS = 20;
const FREE_STEPS = 10;
/** As shares of the reach: how near the surface is near enough, and the longest blind step along the line. */
const TOLERANCE = 2e-5;
const STRIDE = 0.25;

type Probe = { point: Vec3; value: Scalar; gradient: Vec3 };

function project(graph: Traced, start: Vec3, guide: Vec3, reach: Scalar): Scalar[] {
  const probe = (point: Vec3): Probe => ({ point, ...withGradient(point, (at) => ({ value: graph.value(at) })) });
  const isOff = ({ value, gradient }: Probe): Bool => abs(value).gt(length(gradient).mul(reach).mul(TOLERANCE));
  const unprobed: Probe = { point: start, value: scalar(1), gradient: vec3(0, 0, 0) };

  // Along one line, so that neighbours keep their order. Once the surface lies between `inside` and
  // `outside`, a step that would leave them halves them instead.
  const line = normalize(guide);
  const beyond = reach.mul(4);
  const search = { found: unprobed, along: scalar(0), inside: beyond.neg(), outside: beyond };
  const { found } = loop(LINE_STEPS, search, (state) =>
    when(isOff(state.found), state, () => {
      const { along } = state;
      const here = probe(start.add(line.mul(along)));
      const isInside = here.value.le(0);
      const [inside, outside] = [select(isInside, along, state.inside), select(isInside, state.outside, along)];
      const newton = along.sub(here.value.div(max(1e-30, dot(here.gradient, line))));
      const stride = reach.mul(STRIDE);
      const step = clamp(clamp(newton, along.sub(stride), along.add(stride)), reach.neg(), reach);
      const overshoots = step
        .le(inside)
        .or(step.ge(outside))
        .and(outside.sub(inside).lt(reach.mul(2)));
      return { found: here, along: select(overshoots, inside.add(outside).mul(0.5), step), inside, outside };
    }),
  );

  // Where the line misses, follow the gradient instead, staying within reach of the start.
  const { last } = loop(FREE_STEPS, { last: found, next: start }, (state) =>
    when(isOff(state.last), state, () => {
      const here = probe(state.next);
      const moved = here.point
        .sub(here.gradient.mul(here.value.div(max(1e-30, lengthSquared(here.gradient)))))
        .sub(start);
      const next = start.add(moved.mul(min(1, reach.div(max(1e-30, length(moved))))));
      return { last: here, next: selectVec3(length(moved).lt(Infinity), next, start) };
    }),
  );

  const position = selectVec3(isOff(last), start, last.point);
  const usable = lengthSquared(last.gradient).lt(Infinity);
  const normal = normalize(selectVec3(usable, last.gradient, line), normalize(guide, vec3(0, 1, 0)));
  return [...position.components, ...normal.components];
}

/** A start, the line to search along, and how far to go → position and normal. A point that finds no surface stays. */
export const PROJECT: Entry = {
  name: 'project',
  signature: { inputs: [3, 3, 1], outputs: [3, 3] },
  extent([starts, , reaches], item, ends) {
    for (let end = 0; end < 6; end++)
      ends[end] = starts[3 * item + (end % 3)] + (end < 3 ? -1.01 : 1.01) * reaches[item];
  },
  routine: (program) =>
    program.trace('project', (start, graph, [x, y, z, reach]) => project(graph, start, vec3(x, y, z), reach), 4),
};
