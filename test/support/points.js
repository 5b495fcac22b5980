// Repeatable test data and vector sums that share no code with the product.
import { createHash } from 'node:crypto';

export function stream(state = 1) {
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

export const dot = (a, b) => a.reduce((sum, part, axis) => sum + part * b[axis], 0);
export const norm = (a) => Math.hypot(...a);
export const times = (a, factor) => a.map((part) => part * factor);
export const plus = (a, b, factor = 1) => a.map((part, axis) => part + factor * b[axis]);
export const minus = (a, b) => plus(a, b, -1);
export const unit = (a) => times(a, 1 / norm(a));
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
export const degreesBetween = (a, b) => (Math.atan2(norm(cross(a, b)), dot(a, b)) * 180) / Math.PI;
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const largest = (values) => values.reduce((most, value) => Math.max(most, value), -Infinity);
export const least = (values) => values.reduce((most, value) => Math.min(most, value), Infinity);
export const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

export function correlation(a, b) {
  const [x, y] = [a, b].map((values) =>
    Array.from(
      values,
      (
        (middle) => (value) =>
          value - middle
      )(mean(values)),
    ),
  );
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** Points within ±reach, each exactly a float32. */
export function scattered(count, reach, seed = 1) {
  const random = stream(seed);
  return Array.from({ length: count }, () => [0, 1, 2].map(() => Math.fround(reach * (2 * random() - 1))));
}

export function directions(count, seed = 1) {
  return scattered(3 * count + 20, 1, seed)
    .filter((point) => norm(point) < 1)
    .slice(0, count)
    .map((point) => unit(point).map(Math.fround));
}

export function chunks(values, width) {
  return Array.from({ length: values.length / width }, (_, i) =>
    Array.from(values.subarray(width * i, width * (i + 1))),
  );
}

/** Bit patterns, with every NaN made the same, since machines disagree on those. */
export function bitsOf(floats) {
  return new Uint32Array(floats.buffer, floats.byteOffset, floats.length).map((word, at) =>
    Number.isNaN(floats[at]) ? 0x7fc00000 : word,
  );
}

export function sameBits(a, b) {
  return a.length === b.length && Buffer.from(bitsOf(a).buffer).equals(Buffer.from(bitsOf(b).buffer));
}

export function hashOf(...arrays) {
  return arrays
    .reduce((hash, array) => hash.update(array), createHash('sha256'))
    .digest('hex')
    .slice(0, 16);
}
