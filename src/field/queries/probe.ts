/** Evaluates a field at full detail around one place, as a query does many times over. */
import { grown, type Box } from '../../math/vector.ts';
import type { KernelSpec, Program } from '../program/program.ts';

/** Runs a kernel on inputs that all lie in the probe's box. */
export type Probe = (spec: KernelSpec, inputs: Float32Array) => Float32Array[];

/** Past this packing extent, it is quicker to let each call sort its own points into regions. */
const WIDEST_REGION = 3;
/** How much more is packed than was asked for, in the field's finest features, so that the next query packs nothing. */
const SPARE_FEATURES = 10;

const lastRegions = new WeakMap<Program, Box>();

/** A region to pack that holds a box, if one is worth it. No value depends on which. */
function regionAround(program: Program, box: Box): Box | undefined {
  if (!program.isRegional) return undefined;
  const last = lastRegions.get(program);
  if (last?.min.every((low, axis) => low <= box.min[axis] && box.max[axis] <= last.max[axis])) return last;
  const region = grown(box, SPARE_FEATURES * Math.min(program.root.traits.featureSize, 1));
  if (program.packingExtent(region) > WIDEST_REGION) return undefined;
  lastRegions.set(program, region);
  return region;
}

export function probeIn(program: Program, box: Box): Probe {
  const region = regionAround(program, box);
  return (spec, inputs) => program.evaluate(spec, 0, [inputs], region);
}
