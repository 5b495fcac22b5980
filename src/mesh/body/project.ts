/** Takes a point to the surface of any field by Newton's method, as a kernel. */
import type { KernelSpec } from '../../field/program/program.ts';
import type { Traced } from '../../field/program/tracer.ts';
import { loop, when } from '../../kernel/language/control.ts';
import { abs, clamp, complement, cos, max, min, select, sin, sqrt, square } from '../../kernel/language/functions.ts';
import { scalar, type Bool, type Scalar } from '../../kernel/language/values.ts';
import { dot, length, lengthSquared, normalize, selectVec3, vec3, type Vec3 } from '../../kernel/language/vec3.ts';
import { withGradient } from '../../kernel/passes/derivative.ts';

const LINE_STEPS = 20;
/** Off the line: steps down the gradient, then places tried all around, and enough halvings after either. */
const FREE_STEPS = { downhill: 8, around: 48, halving: 18 };
/** As shares of the reach: how near the surface is near enough, and the longest blind step along the line. */
const TOLERANCE = 2e-5;
const STRIDE = 0.25;
/** Far from the origin, float32 cannot place a point more finely than this share of its distance. */
const RESOLUTION = 6e-8;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

type Probe = { point: Vec3; value: Scalar; gradient: Vec3 };

interface Search {
  readonly start: Vec3;
  readonly reach: Scalar;
  readonly tolerance: Scalar;
  readonly probe: (point: Vec3) => Probe;
  readonly isOff: (probe: Probe) => Bool;
}

/**
 * Keeps to one line, so that neighbours keep their order. Once the surface lies between `inside` and
 * `outside`, a step that would leave them halves them instead.
 */
function searchLine({ start, reach, tolerance, probe, isOff }: Search, line: Vec3): Probe {
  const unprobed: Probe = { point: start, value: scalar(1), gradient: vec3(0, 0, 0) };
  const beyond = reach.mul(4);
  const search = { found: unprobed, along: scalar(0), inside: beyond.neg(), outside: beyond };
  const { found, inside, outside } = loop(LINE_STEPS, search, (state) =>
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
  // A field that jumps across zero never comes near it. The surface is then where the two sides have met.
  return { ...found, value: select(outside.sub(inside).le(tolerance.mul(2)), 0, found.value) };
}

/** One of `FREE_STEPS.around` directions, spread evenly along a spiral. */
function spiral(place: Scalar): Vec3 {
  const height = clamp(place.add(0.5).mul(2 / FREE_STEPS.around), 0, 2).sub(1);
  const [width, angle] = [sqrt(complement(square(height))), place.mul(GOLDEN_ANGLE)];
  return vec3(cos(angle).mul(width), height, sin(angle).mul(width));
}

/** Where the line missed: looks for any point within reach on the other side of the surface, and bisects. */
function searchAround({ start, reach, probe, isOff }: Search, missed: Probe): { last: Probe; isFound: Bool } {
  const { downhill, around, halving } = FREE_STEPS;
  // The last two are 1 once `inside`, or `outside`, has been seen.
  const search = { last: missed, next: start, inside: start, outside: start, solid: scalar(0), air: scalar(0) };
  const { last, solid, air } = loop(downhill + around + halving, search, (state, counter) =>
    when(isOff(state.last), state, () => {
      const here = probe(state.next);
      const isInside = here.value.le(0);
      const inside = selectVec3(isInside, here.point, state.inside);
      const outside = selectVec3(isInside, state.outside, here.point);
      const [solid, air] = [select(isInside, 1, state.solid), select(isInside, state.air, 1)];

      const step = here.gradient.mul(here.value.div(max(1e-30, lengthSquared(here.gradient))));
      const moved = here.point.sub(step).sub(start);
      const newton = moved.mul(min(1, reach.div(max(1e-30, length(moved)))));
      const place = counter.toFloat().sub(downhill);
      const guess = selectVec3(place.lt(0).and(length(moved).lt(Infinity)), newton, spiral(place).mul(reach));
      const next = selectVec3(solid.mul(air).gt(0), inside.add(outside).mul(0.5), start.add(guess));
      return { last: here, next, inside, outside, solid, air };
    }),
  );
  return { last, isFound: solid.mul(air).gt(0).or(isOff(last).not()) };
}

function project(graph: Traced, start: Vec3, guide: Vec3, reach: Scalar): Scalar[] {
  const tolerance = max(reach.mul(TOLERANCE), length(start).mul(RESOLUTION));
  const search: Search = {
    start,
    reach,
    tolerance,
    probe: (point) => ({ point, ...withGradient(point, (at) => ({ value: graph(at) })) }),
    isOff: ({ value, gradient }) => abs(value).gt(length(gradient).mul(tolerance)),
  };
  const line = normalize(guide);
  const { last, isFound } = searchAround(search, searchLine(search, line));
  const usable = isFound.and(lengthSquared(last.gradient).lt(Infinity));
  const normal = normalize(selectVec3(usable, last.gradient, line), normalize(guide, vec3(0, 1, 0)));
  return [...selectVec3(isFound, last.point, start).components, ...normal.components, select(isFound, 0, 1)];
}

/**
 * A start, the line to search along, and how far to go → position, normal, and 1 if the point found no surface.
 * Such a point stays at its start.
 */
export const PROJECT: KernelSpec = {
  name: 'project',
  signature: { inputs: [3, 3, 1], outputs: [3, 3, 1] },
  extent([starts, , reaches], item, ends) {
    for (let end = 0; end < 6; end++)
      ends[end] = starts[3 * item + (end % 3)] + (end < 3 ? -1.01 : 1.01) * reaches[item];
  },
  routine: (program) =>
    program.trace('project', (start, graph, [x, y, z, reach]) => project(graph, start, vec3(x, y, z), reach), 4),
};
