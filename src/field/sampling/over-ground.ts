/**
 * The kernels of a field that has a radial ground, given the height over that ground. The ground is then evaluated once
 * for each line to the centre, as a heightfield is for each column. The rest, such as its caves and edits, is exact.
 */
import { bounding } from '../../kernel/passes/interval.ts';
import { QUICK_BOUND } from '../program/kernel-specs.ts';
import type { KernelSpec } from '../program/program.ts';

/** xyz and the height there over the ground → value. */
export const VALUE_OVER: KernelSpec = {
  name: 'valueOver',
  signature: { inputs: [4], outputs: [1] },
  routine: (program) => program.trace('valueOver', (point, graph, [altitude]) => [graph.valueOver(point, altitude)], 1),
};

/** The low ends of those, then their high ends → low, high. */
export const BOUND_OVER: KernelSpec = {
  name: 'boundOver',
  signature: { inputs: [8], outputs: [2] },
  extent: ([ends], item, corners) => corners.set([0, 1, 2, 4, 5, 6].map((part) => ends[8 * item + part])),
  unknown: QUICK_BOUND.unknown,
  routine: (program) => bounding(VALUE_OVER.routine(program)),
};
