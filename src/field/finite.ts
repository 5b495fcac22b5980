/** A field that gives NaN has no surface to find there, so whatever meets one says where. */
import { InputError } from '../input/error.ts';
import { normalized, vectorAt } from '../math/vector.ts';

export function notFinite(value: number, point: ArrayLike<number>): InputError {
  return new InputError(
    `the field is ${value} at [${Array.from(point).join(', ')}]; it must be finite to be meshed or queried`,
  );
}

/** `points` holds `stride` numbers for each value, of which the first three are its x, y and z. */
export function checkFinite(values: Float32Array, points: Float32Array, stride = 3): Float32Array {
  for (let index = 0; index < values.length; index++) {
    if (!Number.isFinite(values[index]))
      throw notFinite(values[index], points.subarray(stride * index, stride * index + 3));
  }
  return values;
}

/** A NaN in any channel of a colour reaches all three, so only red is looked at. */
export function checkColors(colors: Float32Array, points: Float32Array): Float32Array {
  for (let at = 0; at < colors.length; at += 3) {
    if (!Number.isNaN(colors[at])) continue;
    throw new InputError(
      `the colour is NaN at [${vectorAt(points, at / 3).join(', ')}]; a paint's where, or a ramp's field, gives NaN there`,
    );
  }
  return colors;
}

/** `positions` are what a radial body gave for some directions. */
export function checkRadii(positions: Float32Array, directions: Float32Array): void {
  for (let at = 0; at < positions.length; at += 3) {
    if (!Number.isFinite(positions[at])) throw notFinite(positions[at], normalized(vectorAt(directions, at / 3)));
  }
}
