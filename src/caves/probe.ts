/** What rays and swept spheres share: their arguments, the stretches that must be searched, and what a hit reports. */
import type { Field } from '../field/field.ts';
import { QUICK_BOUND, SHADE } from '../field/program/kernel-specs.ts';
import type { KernelSpec } from '../field/program/program.ts';
import { readRay, type Ray } from '../field/queries/ray.ts';
import { vector } from '../input/parameter.ts';
import { addScaled, boxAround, hull, vectorAt, type Box, type Vector3 } from '../math/vector.ts';
import { WORLD_REACH } from './measures.ts';
import { planOf } from './plan.ts';
import type { StackedCaves } from './stacked.ts';
import { CAVE_MATERIALS, type CaveMaterial } from './walls/paint.ts';

export interface CaveHit {
  /** How far the ray or the sphere went, in metres. */
  readonly distance: number;
  /** The point of rock that it met. */
  readonly position: Vector3;
  /** Of the rock there, of unit length. */
  readonly normal: Vector3;
  readonly material: CaveMaterial;
}

const ORIGIN = vector({ meaning: 'Where it starts', unit: 'metres', min: -WORLD_REACH, max: WORLD_REACH });

/** The metres that are searched at once. */
const STRETCH = 8;
/** How much more is packed than was asked for, in metres, so that the next query from near by packs nothing. */
const SPARE = 1.5;

/** The ray ends where the world does. */
export function readCaveRay(origin: unknown, direction: unknown, options: unknown): Ray {
  const ray = readRay(ORIGIN.read(origin, [], 'origin'), direction, options);
  const exits = ray.direction.map((part, axis) =>
    part ? (Math.sign(part) * WORLD_REACH - ray.origin[axis]) / part : Infinity,
  );
  return { ...ray, maxDistance: Math.min(ray.maxDistance, ...exits) + 0 };
}

const lastRegions = new WeakMap<Field, Box>();

/** A region that holds a box. No value depends on which. */
function regionAround(field: Field, { min, max }: Box): Box {
  const last = lastRegions.get(field);
  if (last?.min.every((low, axis) => low <= min[axis] && max[axis] <= last.max[axis])) return last;
  const region = { min: addScaled(min, [1, 1, 1], -SPARE), max: addScaled(max, [1, 1, 1], SPARE) };
  lastRegions.set(field, region);
  return region;
}

/** At full detail, for inputs that all lie in the region. */
export function evaluateIn(field: Field, region: Box, spec: KernelSpec, inputs: Float32Array): Float32Array[] {
  const count = inputs.length / spec.signature.inputs[0];
  const outputs = spec.signature.outputs.map((width) => new Float32Array(width * count));
  field.program.run(spec, 0, [inputs], outputs, region);
  return outputs;
}

export interface Stretch {
  readonly from: number;
  readonly to: number;
  readonly region: Box;
}

/** The stretches of a ray, nearest first, that are not proven to have only air within `girth` of them. */
export function* doubtfulStretches(world: StackedCaves, ray: Ray, girth: number): Generator<Stretch> {
  const { field, values } = world;
  const around = (distance: number): Box =>
    boxAround(addScaled(ray.origin, ray.direction, distance), [girth, girth, girth]);
  let [from, stride] = [0, STRETCH];
  do {
    const to = Math.min(from + stride, ray.maxDistance);
    const box = hull(around(from), around(to));
    // Among the strata a longer box is dear to pack, and seldom proven.
    if (stride > 4 * STRETCH && planOf(values).reaches(box)) {
      stride /= 2;
      continue;
    }
    const region = regionAround(field, box);
    const isAir = evaluateIn(field, region, QUICK_BOUND, Float32Array.of(...box.min, ...box.max))[0][0] > 0;
    if (!isAir && stride > STRETCH) {
      stride /= 2;
      continue;
    }
    if (isAir) stride *= 2;
    else yield { from, to, region };
    from = to;
  } while (from < ray.maxDistance);
}

export function hitAt(field: Field, region: Box, distance: number, position: Vector3): CaveHit {
  const [normal, , [material]] = evaluateIn(field, region, SHADE, Float32Array.from(position));
  return { distance, position, normal: vectorAt(normal, 0), material: CAVE_MATERIALS[material] };
}
