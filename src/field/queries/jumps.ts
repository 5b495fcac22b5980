/** A field can jump from air to solid, as stairs made with `floor` do. Its gradient says nothing of such a wall. */
import { cos, sin } from '../../math/portable.ts';
import { addScaled, boxAround, length, normalized, type Vector3 } from '../../math/vector.ts';
import { GRADIENT, VALUE } from '../program/kernel-specs.ts';
import type { Program } from '../program/program.ts';
import { slopeAt } from './clearance.ts';
import { probeIn } from './probe.ts';

/** The gradient at a point, and then the value. */
export function sampleAt(program: Program, point: Vector3): Float32Array {
  return probeIn(program, { min: point, max: point })(GRADIENT, Float32Array.from(point))[0];
}

/** For a point within `reach` of the air: whether its value is too far below zero for its gradient to have led there. */
export function isJump(program: Program, point: Vector3, reach: number): boolean {
  const sample = sampleAt(program, point);
  return -sample[3] > reach * slopeAt(sample, 0);
}

const SAMPLES = 1024;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** The mean direction of the air on a small sphere around a point of a wall, if there is any. */
export function normalOfJump(program: Program, point: Vector3, radius: number): Vector3 | undefined {
  const directions = Array.from({ length: SAMPLES }, (_, index): Vector3 => {
    const y = (2 * index + 1) / SAMPLES - 1;
    const width = Math.sqrt(1 - y * y);
    return [width * cos(index * GOLDEN_ANGLE), y, width * sin(index * GOLDEN_ANGLE)];
  });
  const points = Float32Array.from(directions.flatMap((direction) => addScaled(point, direction, radius)));
  const [values] = probeIn(program, boxAround(point, [radius, radius, radius]))(VALUE, points);
  const sum = directions.reduce(
    (total, direction, index) => addScaled(total, direction, +(values[index] > 0)),
    [0, 0, 0],
  );
  return length(sum) > 0 ? normalized(sum) : undefined;
}
