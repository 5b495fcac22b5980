/** Finds a box that holds all of a field's solid, by proving that everything else is air. */
import type { Field } from '../../field/field.ts';
import { QUICK_BOUND } from '../../field/program/kernel-specs.ts';
import type { Span, Work } from '../../field/program/work.ts';
import { InputError } from '../../input/error.ts';
import type { Box, Vector3 } from '../../math/vector.ts';

/** Half the width of the space that is searched. */
const WORLD = 1 << 29;
const PARTS = 12;
const MOST_ROUNDS = 48;
/** The search ends once no side shrinks below this share. */
const SETTLED = 0.97;

const mapAxes = (make: (axis: number) => number): Vector3 => [make(0), make(1), make(2)];

/** The boxes between some cuts along each axis, x varying fastest, each as its least corner and then its greatest. */
export function boxesBetween([xs, ys, zs]: readonly ArrayLike<number>[]): Float32Array {
  const boxes = new Float32Array(6 * (xs.length - 1) * (ys.length - 1) * (zs.length - 1));
  for (let z = 1, at = 0; z < zs.length; z++) {
    for (let y = 1; y < ys.length; y++) {
      for (let x = 1; x < xs.length; x++) {
        boxes[at++] = xs[x - 1];
        boxes[at++] = ys[y - 1];
        boxes[at++] = zs[z - 1];
        boxes[at++] = xs[x];
        boxes[at++] = ys[y];
        boxes[at++] = zs[z];
      }
    }
  }
  return boxes;
}

/** The box around those parts of `box` that are not proven to be air. */
function* shrink(field: Field, { min, max }: Box, parts: number, span: Span): Work<Box> {
  const cuts = min.map((low, axis) =>
    Array.from({ length: parts + 1 }, (_, cut) => low + ((max[axis] - low) * cut) / parts),
  );
  const boxes = boxesBetween(cuts);
  const [ranges] = yield { field, spec: QUICK_BOUND, footprint: 0, inputs: [boxes], span };
  const [least, greatest] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  for (let part = 0; part < boxes.length / 6; part++) {
    for (let axis = 0; axis < 3 && ranges[2 * part] <= 0; axis++) {
      least[axis] = Math.min(least[axis], boxes[6 * part + axis]);
      greatest[axis] = Math.max(greatest[axis], boxes[6 * part + 3 + axis]);
    }
  }
  if (least[0] === Infinity) throw new InputError('the field is positive everywhere, so it has no solid to mesh');
  return { min: mapAxes((axis) => least[axis]), max: mapAxes((axis) => greatest[axis]) };
}

export function longestSide({ min, max }: Box): number {
  return Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
}

export function* enclose(field: Field, span: Span): Work<Box> {
  let box: Box = { min: [-WORLD, -WORLD, -WORLD], max: [WORLD, WORLD, WORLD] };
  for (let round = 0, settled = false; !settled && round < MOST_ROUNDS; round++) {
    const smaller: Box = yield* shrink(field, box, PARTS, span);
    const { min, max } = box;
    settled = min.every((low, axis) => smaller.max[axis] - smaller.min[axis] >= SETTLED * (max[axis] - low));
    box = smaller;
  }
  if ([...box.min, ...box.max].some((coordinate) => Math.abs(coordinate) === WORLD)) {
    throw new InputError('the field is not closed, or cannot be proven so; give `bounds`, or intersect it with a box');
  }
  return yield* shrink(field, box, 2 * PARTS, span);
}
